//! The one look forward from each position. All that the solver knows of the rules, it learns here.

use ettu_core::{Bitboard, Color, Move, MoveList, Position, Sink, Square, cpu};

use super::agenda::Agenda;
use super::counts::Counts;
use crate::Error;
use crate::layout::Layout;
use crate::lookup::Reader;
use crate::slice::SliceId;
use crate::value::Value;

/// One block, row by row.
pub struct Survey {
    pub legal: Vec<Bitboard>,
    /// The legal positions that are not drawn as they stand.
    pub open: Vec<Bitboard>,
    /// The moves that stay in the slice, and one more for the best way out of it, or for the end of the game.
    pub options: Vec<Counts>,
    pub to_end: Agenda,
    pub to_reset: Agenda,
}

pub fn block(id: SliceId, layout: &Layout, block: usize, reader: &mut Reader) -> Result<Survey, Error> {
    cpu::tuned(
        #[inline(always)]
        || match layout.describe(block).0 {
            Color::White => survey(Color::White, id, layout, block, reader),
            Color::Black => survey(Color::Black, id, layout, block, reader),
        },
    )
}

#[inline(always)]
fn survey(us: Color, id: SliceId, layout: &Layout, block: usize, reader: &mut Reader) -> Result<Survey, Error> {
    let none = vec![Bitboard::EMPTY; layout.rows()];
    let (options, to_end, to_reset) = (vec![Counts::default(); layout.rows()], Agenda::default(), Agenda::default());
    let mut survey = Survey { legal: none.clone(), open: none, options, to_end, to_reset };
    let mut doubtful = MoveList::new();
    for (row, placement) in layout.placements(id, block) {
        for cell in placement.free_squares() {
            let Some(position) = &placement.with_black_king(cell) else { continue };
            survey.legal[row] |= cell.bitboard();
            doubtful.clear();
            let mut sorter = Sorter { position, us, staying: 0, doubtful: &mut doubtful };
            position.send_moves(us, &mut sorter);
            let (mut staying, mut way_out) = (sorter.staying, None);
            if staying == 0 && doubtful.is_empty() {
                way_out = Some(Value::without_a_move(position));
            } else if position.is_dead() {
                continue;
            }
            for &mv in &doubtful {
                let next = position.play_inline(us, mv);
                let resets_clock = next.halfmove_clock() == 0;
                if !resets_clock && [next.may_leap(Color::White), next.may_leap(Color::Black)] == id.rights {
                    staying += 1;
                } else {
                    way_out = Some(way_out.unwrap_or(Value::LOST).or(reader.value(&next)?.before(&next)));
                }
            }
            survey.open[row] |= cell.bitboard();
            survey.options[row].set(cell, staying + usize::from(way_out.is_some()));
            if let Some(value) = way_out {
                survey.to_end.add(row, cell, value.to_end);
                survey.to_reset.add(row, cell, value.to_reset);
            }
        }
    }
    Ok(survey)
}

/// Counts the moves that surely stay in the slice, and lists the rest.
struct Sorter<'a> {
    position: &'a Position,
    us: Color,
    staying: usize,
    doubtful: &'a mut MoveList,
}

impl Sink for Sorter<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.doubtful.push(mv);
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        let doubtful = targets & self.position.irreversible_targets(self.us, from);
        self.staying += (targets ^ doubtful).len();
        for to in doubtful {
            self.one(Move::plain(from, to));
        }
    }
}

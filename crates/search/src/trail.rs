//! The positions of the game and of the line being searched, as far as repetitions need them.

use ettu_core::{Bitboard, Game, Move, Position};

use crate::value::MAX_PLY;

#[derive(Clone, Copy)]
struct Footprint {
    key: u64,
    occupied: Bitboard,
    /// How far back a repetition can lie: none reaches across a capture, a pawn move or a pass.
    reach: u32,
    /// Whether the game so far makes its next occurrence a draw.
    would_draw: bool,
}

pub struct Trail {
    footprints: Vec<Footprint>,
    /// The root's place among them.
    root: usize,
}

impl Footprint {
    #[inline(always)]
    fn new(position: &Position, reach: u32) -> Self {
        let reach = reach.min(position.halfmove_clock());
        Self { key: position.key(), occupied: position.occupied(), reach, would_draw: false }
    }
}

impl Trail {
    pub fn new(game: &Game) -> Self {
        let footprint = |(position, earlier)| Footprint {
            would_draw: game.would_draw(position),
            ..Footprint::new(position, earlier)
        };
        let mut footprints: Vec<_> = game.recent().iter().zip(0..).map(footprint).collect();
        let root = footprints.len() - 1;
        footprints.resize(root + MAX_PLY + 1, footprints[root]);
        Self { footprints, root }
    }

    /// Notes the position that follows the one at `ply`.
    #[inline(always)]
    pub fn extend(&mut self, ply: usize, child: &Position, is_pass: bool) {
        let [here, next] = &mut self.footprints[self.root + ply..][..2] else { unreachable!() };
        *next = Footprint::new(child, if is_pass { 0 } else { here.reach + 1 });
    }

    /// The earlier positions that could come again, from `nearest` plies back, with the same side to move.
    #[inline(always)]
    fn earlier(&self, ply: usize, nearest: usize) -> impl Iterator<Item = (usize, &Footprint)> {
        let here = self.root + ply;
        (nearest..self.footprints[here].reach as usize + 1)
            .step_by(2)
            .map(move |back| (back, &self.footprints[here - back]))
    }

    /// A position that repeats within the search can be repeated again, so once is enough. One from the game so far
    /// needs its third occurrence.
    #[inline(always)]
    pub fn is_repetition(&self, position: &Position, ply: usize) -> bool {
        let latest = self.earlier(ply, 4).find(|(_, old)| old.key == position.key());
        latest.is_some_and(|(back, old)| back < ply || old.would_draw)
    }

    /// Whether one move would repeat a position of the line. The squares only suggest the move, and the rules check it,
    /// so leaps and lost rights need no case of their own.
    #[inline(always)]
    pub fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        self.earlier(ply, 3).take_while(|&(back, _)| back < ply).any(|(_, old)| {
            let changed = position.occupied() ^ old.occupied;
            changed.len() == 2 && leads_to(position, changed, old.key)
        })
    }
}

#[inline(never)]
fn leads_to(position: &Position, ends: Bitboard, key: u64) -> bool {
    let (from, to) = (ends & position.by_color(position.turn()), ends & !position.occupied());
    let mv = from.into_iter().zip(to).map(|(from, to)| Move::plain(from, to)).next();
    mv.is_some_and(|mv| position.is_legal(mv) && position.play(mv).key() == key)
}

#[cfg(test)]
mod tests {
    use ettu_core::Variant;

    use super::*;

    /// Whether the position after a line of the search repeats, and whether a move could make it.
    fn after(variant: Variant, fen: &str, moves: &str) -> (bool, bool) {
        let mut position = Position::from_fen(variant.into(), fen).unwrap();
        let mut trail = Trail::new(&Game::new(position));
        for (ply, text) in moves.split(' ').enumerate() {
            position = position.play(position.legal_moves().into_iter().find(|&mv| position.uci(mv) == text).unwrap());
            trail.extend(ply, &position, false);
        }
        let plies = moves.split(' ').count();
        (trail.is_repetition(&position, plies), trail.can_repeat(&position, plies))
    }

    #[test]
    fn a_repetition_is_seen_one_move_ahead_unless_a_right_was_lost() {
        let (fen, there_and_back) = ("r3k3/8/8/8/8/8/P7/4K2R w Kk - 0 1", "a2a3 a8a7 e1f3 a7a8");
        assert_eq!(after(Variant::Shatren, fen, there_and_back), (false, true));
        assert_eq!(after(Variant::Shatren, fen, &format!("{there_and_back} f3e1")), (true, true));
        assert_eq!(after(Variant::Chadarangam, fen, there_and_back), (false, false));
        assert_eq!(after(Variant::Shatren, fen, "a2a3 a8a7 e1f3 a7a6"), (false, false));
    }
}

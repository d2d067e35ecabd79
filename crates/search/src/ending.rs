//! The search stops where a line reaches a table. A win is shown to its end all the same.

use std::collections::HashMap;

use ettu_core::Move;
use ettu_tables::Verdict;

use crate::request::Request;
use crate::{Line, Score};

/// The rest of the game after each line that has been completed, so that it is read only once.
#[derive(Default)]
pub struct Endings(HashMap<Vec<Move>, Vec<Move>>);

impl Endings {
    pub fn complete(&mut self, request: &Request, line: &mut Line) {
        if let Score::Mate(moves) = line.score
            && !line.is_solved
            && request.limits.uses_tables()
        {
            let rest =
                self.0.entry(line.moves.clone()).or_insert_with(|| rest(request, &line.moves).unwrap_or_default());
            // A line that the hash table has cut or crossed may lead to another result than its score.
            if (line.moves.len() + rest.len()).div_ceil(2) == moves.unsigned_abs() as usize {
                line.moves.extend(&*rest);
            }
        }
    }
}

fn rest(request: &Request, moves: &[Move]) -> Option<Vec<Move>> {
    let (tables, root) = (request.tables, request.game.position());
    let end = moves.iter().fold(*root, |position, &mv| position.play(mv));
    if end.occupied().len() > tables.max_men_without_syzygy(root.rules()) {
        return None;
    }
    let mut game = request.game.clone();
    moves.iter().try_for_each(|&mv| game.play(mv)).ok()?;
    let give_up = || request.is_over();
    let best = tables.rank(&game, &give_up)?.into_iter().next()?;
    (best.verdict != Verdict::Draw).then(|| tables.line(&game, best.mv, &give_up))
}

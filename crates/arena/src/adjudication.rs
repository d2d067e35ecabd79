//! Ends a game early, by the engines' scores or by its length, as Cute Chess does.

use ettu_core::{Color, Game};
use ettu_search::Score;

/// Both engines score within `score` of level for `moves` moves, once `after_moves` have been played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRule {
    pub after_moves: u32,
    pub moves: u32,
    pub score: u32,
}

/// An engine scores itself `score` or more behind for `moves` moves, and if `two_sided` its opponent agrees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResignRule {
    pub moves: u32,
    pub score: u32,
    pub two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Adjudication {
    pub draw: Option<DrawRule>,
    pub resign: Option<ResignRule>,
    /// Zero for no limit.
    pub max_moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ruling {
    Level,
    TooLong,
    Resigns(Color),
}

/// One game's runs of scores.
#[derive(Default)]
pub(crate) struct Adjudicator {
    rules: Adjudication,
    level_plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Judges the game after a move that came with this score. A move without one breaks every run.
    pub fn judge(&mut self, game: &Game, score: Option<Score>) -> Option<Ruling> {
        let (score, moves_played) = (score.map(centipawns), (game.moves().len() / 2) as u32);
        if let Some(rule) = self.rules.draw {
            let is_level = score.is_some_and(|score| score.abs() <= rule.score.into());
            extend(&mut self.level_plies, is_level && game.position().halfmove_clock() > 0);
            if moves_played >= rule.after_moves && self.level_plies / 2 >= rule.moves {
                return Some(Ruling::Level);
            }
        }
        if let Some(rule) = self.rules.resign {
            let (mover, margin) = (!game.position().turn(), i64::from(rule.score));
            extend(&mut self.losing_moves[mover.index()], score.is_some_and(|score| score <= -margin));
            extend(&mut self.winning_moves[mover.index()], score.is_some_and(|score| score >= margin));
            let is_agreed = !rule.two_sided || self.winning_moves[(!mover).index()] >= rule.moves;
            if self.losing_moves[mover.index()] >= rule.moves && is_agreed {
                return Some(Ruling::Resigns(mover));
            }
        }
        (1..=moves_played).contains(&self.rules.max_moves).then_some(Ruling::TooLong)
    }
}

/// A score on one scale, with mates beyond every threshold.
fn centipawns(score: Score) -> i64 {
    match score {
        Score::Centipawns(score) => score.into(),
        Score::Mate(1..) => i64::MAX,
        Score::Mate(_) => -i64::MAX,
    }
}

fn extend(run: &mut u32, holds: bool) {
    *run = if holds { *run + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use ettu_core::{Position, Rules};

    use super::*;

    /// The ply at which a ruling comes, and the ruling, if White and Black always give these scores.
    fn ruling(rules: Adjudication, scores: [Option<Score>; 2]) -> Option<(usize, Ruling)> {
        let (mut game, mut adjudicator) = (Game::new(Position::start(Rules::default())), Adjudicator::new(rules));
        "Nf3 Nf6 e4 Nc6 Nc3 Rb8 Rb1 Rg8 Rg1 Ra8".split(' ').enumerate().find_map(|(ply, san)| {
            game.play(game.position().parse_san(san).unwrap()).unwrap();
            Some((ply + 1, adjudicator.judge(&game, scores[ply % 2])?))
        })
    }

    fn scores(white: i32, black: i32) -> [Option<Score>; 2] {
        [white, black].map(|score| Some(Score::Centipawns(score)))
    }

    #[test]
    fn a_draw_needs_a_quiet_run_of_level_scores() {
        let draw = |after_moves| {
            let rule = DrawRule { after_moves, moves: 2, score: 10 };
            Adjudication { draw: Some(rule), ..Adjudication::default() }
        };
        assert_eq!(ruling(draw(0), scores(10, -10)), Some((7, Ruling::Level)));
        assert_eq!(ruling(draw(5), scores(0, 0)), Some((10, Ruling::Level)));
        assert_eq!(ruling(draw(0), scores(0, 11)), None);
        assert_eq!(ruling(draw(0), [Some(Score::Centipawns(0)), None]), None);
    }

    #[test]
    fn a_two_sided_resignation_needs_the_winner_to_agree() {
        let resign = |two_sided| {
            let rule = ResignRule { moves: 3, score: 400, two_sided };
            Adjudication { resign: Some(rule), ..Adjudication::default() }
        };
        assert_eq!(ruling(resign(false), scores(-400, 0)), Some((5, Ruling::Resigns(Color::White))));
        assert_eq!(ruling(resign(true), scores(0, -400)), None);
        let mates = [Some(Score::Mate(9)), Some(Score::Mate(-8))];
        assert_eq!(ruling(resign(true), mates), Some((6, Ruling::Resigns(Color::Black))));
    }

    #[test]
    fn the_limit_on_length_counts_full_moves() {
        let limit = |max_moves| Adjudication { max_moves, ..Adjudication::default() };
        assert_eq!(ruling(limit(4), [None; 2]), Some((8, Ruling::TooLong)));
        assert_eq!(ruling(limit(0), [None; 2]), None);
    }
}

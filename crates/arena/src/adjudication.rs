//! Ends a game early, by the engines' scores or by its length, as Cute Chess does.

use ettu_core::{Color, Game};
use ettu_search::Score;

/// In moves. A longer mate is an estimate, to Cute Chess.
const MAX_TRUSTED_MATE: i32 = 100;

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
pub struct Ruling {
    pub winner: Option<Color>,
    /// What decided, if not the scores.
    pub ground: Option<&'static str>,
}

/// One game's runs of scores.
#[derive(Default)]
pub(crate) struct Adjudicator {
    rules: Adjudication,
    /// Whether White and Black have `trust`.
    is_trusted: [bool; 2],
    level_plies: u32,
    losing_moves: [u32; 2],
    winning_moves: [u32; 2],
}

impl Adjudicator {
    pub fn new(rules: Adjudication, is_trusted: [bool; 2]) -> Self {
        Self { rules, is_trusted, ..Self::default() }
    }

    /// Judges the game after a move that came with this score. A move without one breaks every run.
    pub fn judge(&mut self, game: &Game, score: Option<Score>) -> Option<Ruling> {
        let (mover, moves_played) = (!game.position().turn(), (game.moves().len() / 2) as u32);
        let (winner, ground) = if self.is_level(game, score.map(centipawns)) {
            (None, None)
        } else if self.resigns(mover, score.map(centipawns)) {
            (Some(!mover), None)
        } else if self.is_trusted[mover.index()] && matches!(score, Some(Score::Mate(1..=MAX_TRUSTED_MATE))) {
            (Some(mover), Some("trusted mate score"))
        } else if (1..=moves_played).contains(&self.rules.max_moves) {
            (None, Some("maximal game length"))
        } else {
            return None;
        };
        Some(Ruling { winner, ground })
    }

    fn is_level(&mut self, game: &Game, score: Option<i64>) -> bool {
        let Some(rule) = self.rules.draw else { return false };
        // A capture or a pawn move is the first of a new run.
        if game.position().halfmove_clock() == 0 {
            self.level_plies = 0;
        }
        extend(&mut self.level_plies, score.is_some_and(|score| score.abs() <= rule.score.into()));
        (game.moves().len() / 2) as u32 >= rule.after_moves && self.level_plies / 2 >= rule.moves
    }

    fn resigns(&mut self, mover: Color, score: Option<i64>) -> bool {
        let Some(rule) = self.rules.resign else { return false };
        let margin = i64::from(rule.score);
        extend(&mut self.losing_moves[mover.index()], score.is_some_and(|score| score <= -margin));
        extend(&mut self.winning_moves[mover.index()], score.is_some_and(|score| score >= margin));
        let is_agreed = !rule.two_sided || self.winning_moves[(!mover).index()] >= rule.moves;
        self.losing_moves[mover.index()] >= rule.moves && is_agreed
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

    /// The ply at which a ruling comes, and the winner, if White and Black always give these scores. White has `trust`.
    fn ruling(rules: Adjudication, scores: [Option<Score>; 2]) -> Option<(usize, Option<Color>)> {
        let mut game = Game::new(Position::start(Rules::default()));
        let mut adjudicator = Adjudicator::new(rules, [true, false]);
        "Nf3 Nf6 e4 Nc6 Nc3 Rb8 Rb1 Rg8 Rg1 Ra8".split(' ').enumerate().find_map(|(ply, san)| {
            game.play(game.position().parse_san(san).unwrap()).unwrap();
            Some((ply + 1, adjudicator.judge(&game, scores[ply % 2])?.winner))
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
        assert_eq!(ruling(draw(0), scores(10, -10)), Some((6, None)));
        assert_eq!(ruling(draw(5), scores(0, 0)), Some((10, None)));
        assert_eq!(ruling(draw(0), scores(0, 11)), None);
        assert_eq!(ruling(draw(0), [Some(Score::Centipawns(0)), None]), None);
    }

    #[test]
    fn a_two_sided_resignation_needs_the_winner_to_agree() {
        let resign = |two_sided| {
            let rule = ResignRule { moves: 3, score: 400, two_sided };
            Adjudication { resign: Some(rule), ..Adjudication::default() }
        };
        assert_eq!(ruling(resign(false), scores(-400, 0)), Some((5, Some(Color::Black))));
        assert_eq!(ruling(resign(true), scores(0, -400)), None);
        let mates = [Some(Score::Mate(109)), Some(Score::Mate(-8))];
        assert_eq!(ruling(resign(true), mates), Some((6, Some(Color::White))));
    }

    #[test]
    fn only_a_trusted_engine_s_own_mate_ends_the_game() {
        let mates = |white, black| ruling(Adjudication::default(), [white, black].map(|it| Some(Score::Mate(it))));
        assert_eq!([mates(9, -8), mates(-8, 9), mates(101, -8)], [Some((1, Some(Color::White))), None, None]);
    }

    #[test]
    fn the_limit_on_length_counts_full_moves() {
        let limit = |max_moves| Adjudication { max_moves, ..Adjudication::default() };
        assert_eq!(ruling(limit(4), [None; 2]), Some((8, None)));
        assert_eq!(ruling(limit(0), [None; 2]), None);
    }
}

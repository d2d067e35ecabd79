//! Hands out the games that a run has yet to play.

use ettu_records::pgn::GameResult;
use ettu_stats::Stamp;

use crate::Tournament;
use crate::knockout::Bracket;
use crate::numbers::Numbers;
use crate::schedule::{Fixture, Format};

pub(crate) enum Dealer<'a> {
    InOrder { tournament: &'a Tournament, next: u64, done: Numbers },
    Knockout { bracket: Bracket<'a>, engines: u64 },
}

impl<'a> Dealer<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let (schedule, engines) = (&tournament.schedule, tournament.engines.len() as u64);
        match schedule.format {
            Format::Knockout => Self::Knockout { bracket: Bracket::new(schedule), engines },
            _ => Self::InOrder { tournament, next: 0, done: Numbers::default() },
        }
    }

    /// The place of a stored game, if it is in the schedule and has no result yet.
    pub fn unplayed(&self, stamp: &Stamp) -> Option<Fixture> {
        match self {
            Self::InOrder { tournament, done, .. } => {
                let is_open = stamp.game < tournament.schedule.len() && !done.contains(stamp.game);
                is_open.then(|| tournament.schedule.fixture(stamp.game))
            }
            Self::Knockout { bracket, engines } => {
                let [white, black] = stamp.engines;
                let players =
                    (white != black && white.max(black) < *engines).then_some([white as usize, black as usize]);
                bracket.unplayed(stamp.game, players?)
            }
        }
    }

    pub fn record(&mut self, fixture: &Fixture, result: GameResult) {
        match self {
            Self::InOrder { done, .. } => _ = done.insert(fixture.number),
            Self::Knockout { bracket, .. } => bracket.record(fixture, white_half_points(result)),
        }
    }

    /// A knockout may have more games once those in progress have ended.
    pub fn next(&mut self) -> Option<Fixture> {
        match self {
            Self::InOrder { tournament, next, done } => {
                let mut rest = (*next..tournament.schedule.len()).inspect(|number| *next = number + 1);
                let fixture = |number| Some(tournament.schedule.fixture(number)).filter(|_| !done.contains(number));
                rest.find_map(|number| fixture(number).filter(|it| tournament.shard().holds(it)))
            }
            Self::Knockout { bracket, .. } => bracket.next(),
        }
    }

    pub fn bracket(&self) -> Option<&Bracket<'a>> {
        if let Self::Knockout { bracket, .. } = self { Some(bracket) } else { None }
    }
}

fn white_half_points(result: GameResult) -> u64 {
    match result {
        GameResult::WhiteWins => 2,
        GameResult::BlackWins => 0,
        _ => 1,
    }
}

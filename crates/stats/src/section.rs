//! All that is counted of the games under one rule set.

use ettu_command::{Error, usage};
use ettu_core::{Game, KingLeap, Rules};
use ettu_records::pgn::Entry;

use crate::finished::{FinishedGame, printable};
use crate::openings::Openings;
use crate::play::{Leaps, Lengths, is_won_by_stalemate};
use crate::report::Report;
use crate::sprt::Sprt;
use crate::stamp::Stamp;
use crate::standings::Standings;

pub(crate) struct Section {
    pub rules: Rules,
    pub standings: Standings,
    pub openings: Openings,
    pub lengths: Lengths,
    /// `None` where kings do not leap.
    pub leaps: Option<Leaps>,
    /// `None` where stalemate is a draw.
    pub stalemate_wins: Option<u64>,
    /// The engine that came first on the command line, where a game tells.
    first: Option<usize>,
}

impl Section {
    pub fn new(rules: Rules, opening_plies: Option<usize>) -> Self {
        Self {
            rules,
            standings: Standings::default(),
            openings: Openings::new(opening_plies),
            lengths: Lengths::default(),
            leaps: (rules.king_leap() != KingLeap::None).then(Leaps::default),
            stalemate_wins: rules.stalemate_wins().then_some(0),
            first: None,
        }
    }

    pub fn add(&mut self, entry: &Entry, game: &Game, stamp: Option<Stamp>) {
        // XBoard writes no such tag, and says why the game ended in its last comment.
        let termination = entry.tags().get("Termination").map(str::to_owned).or_else(|| entry.comments().next_back());
        let finished = FinishedGame::new(entry.tags(), game, entry.result(), termination.as_deref());
        self.openings.add(entry, game, finished.half_points);
        self.lengths.add(game);
        self.leaps.iter_mut().for_each(|leaps| leaps.add(game, finished.half_points));
        self.stalemate_wins.iter_mut().for_each(|wins| *wins += u64::from(is_won_by_stalemate(game)));
        let places = self.standings.add(finished);
        let first = stamp.map(|Stamp { engines: [white, black], .. }| places[usize::from(black < white)]);
        self.first = self.first.or(first);
    }

    pub fn report(&self, first: Option<&str>, sprt: Option<Sprt>) -> Result<Report<'_>, Error> {
        let Self { rules, standings, .. } = self;
        if sprt.is_some() && standings.players.len() != 2 {
            return usage(format!("an SPRT compares two players, and {rules} has {}", standings.players.len()));
        }
        let first = match first
            .map(|name| (name, standings.players.iter().position(|player| player.name == printable(name))))
        {
            Some((name, None)) => return usage(format!("no game of {rules} has the player '{name}'")),
            Some((_, place)) => place,
            None => self.first,
        };
        Ok(Report::new(*rules, standings, first.unwrap_or(0), sprt))
    }
}

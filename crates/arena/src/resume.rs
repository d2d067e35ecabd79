//! `-resume`: finds which games a PGN file already holds.

use ettu_command::{Error, usage, warn};
use ettu_core::Game;
use ettu_records::pgn::{Entry, GameResult};
use ettu_stats::Stamp;

use crate::Tournament;
use crate::fingerprint::Identity;
use crate::journal::Journal;
use crate::terms::Terms;

const OTHER_TOURNAMENT: &str = "-resume found only games of another tournament: the rules, engine names, options, \
    limits, schedule or openings differ";
const ADVICE: &str = "Use the first command's flags, or leave out -resume to add a new tournament";

impl Tournament {
    /// Shows `visit` each game of the tournament `id` in the file. It may ask for the moves, which it gets if the game
    /// is sound and finished.
    pub(crate) fn read_earlier_games(
        &self,
        journal: &Journal,
        id: Identity,
        mut visit: impl FnMut(&Stamp, &Entry, &dyn Fn() -> Option<Game>),
    ) -> Result<(), Error> {
        let (mut has_ours, mut has_others) = (false, false);
        // Those of the last game that counts, and what was wrong with any others. The first releases wrote none.
        let (mut our_terms, mut difference) = (None, None);
        let aside = journal.recover(|entry| {
            let terms = entry.tags().get(Stamp::TERMS_TAG).and_then(Terms::parse);
            match (Stamp::read(entry.tags()), terms.and_then(|terms| id.terms.difference(terms))) {
                (None, _) => {}
                (Some(stamp), _) if stamp.tournament != id.fingerprint => has_others = true,
                (Some(_), Some(what)) => difference = Some(what),
                (Some(stamp), None) => {
                    (has_ours, our_terms) = (true, terms.or(our_terms));
                    visit(&stamp, entry, &|| self.finished_game(entry));
                }
            }
        })?;
        if let Some(aside) = aside {
            warn(format_args!("the PGN ended in half a game, which is now in {}", aside.display()));
        }
        match (our_terms, difference) {
            (Some(earlier), _) => id.terms.warn_of_changes(earlier),
            (None, Some(what)) => return usage(format!("-resume found games with another {what}. {ADVICE}")),
            (None, None) if has_others && !has_ours => return usage(format!("{OTHER_TOURNAMENT}. {ADVICE}")),
            (None, None) => {}
        }
        Ok(())
    }

    fn finished_game(&self, entry: &Entry) -> Option<Game> {
        let game = entry.game(Some(self.options.rules));
        let game = game.inspect_err(|error| warn(format_args!("{error}; this game does not count"))).ok()?;
        (entry.is_whole() && entry.result() != GameResult::Unknown).then_some(game)
    }
}

//! `-resume`: finds which games a PGN file already holds.

use ettu_command::{Error, usage, warn};
use ettu_core::Game;
use ettu_records::pgn::{Entry, GameResult};
use ettu_stats::Stamp;

use crate::Tournament;
use crate::journal::Journal;

const OTHER_TOURNAMENT: &str = "-resume found only games of another tournament: the rules, engine names, options, \
    limits, schedule or openings differ. Use the first command's flags, or leave out -resume to add a new tournament";

impl Tournament {
    /// Shows `visit` each game of the tournament `id` in the file. It may ask for the moves, which it gets if the game
    /// is sound and finished.
    pub(crate) fn read_earlier_games(
        &self,
        journal: &Journal,
        id: u64,
        mut visit: impl FnMut(&Stamp, &Entry, &dyn Fn() -> Option<Game>),
    ) -> Result<(), Error> {
        let (mut has_ours, mut has_others) = (false, false);
        let aside = journal.recover(|entry| match Stamp::read(entry.tags()) {
            Some(stamp) if stamp.tournament == id => {
                has_ours = true;
                visit(&stamp, entry, &|| self.finished_game(entry));
            }
            Some(_) => has_others = true,
            None => {}
        })?;
        if let Some(aside) = aside {
            warn(format_args!("the PGN ended in half a game, which is now in {}", aside.display()));
        }
        if has_others && !has_ours { usage(OTHER_TOURNAMENT) } else { Ok(()) }
    }

    fn finished_game(&self, entry: &Entry) -> Option<Game> {
        let game = entry.game(Some(self.options.rules));
        let game = game.inspect_err(|error| warn(format_args!("{error}; this game does not count"))).ok()?;
        (entry.is_whole() && entry.result() != GameResult::Unknown).then_some(game)
    }
}

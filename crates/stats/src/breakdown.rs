//! The tables that `ettu stats` adds to those of a match, as text.

use std::fmt;

use crate::play::Spread;
use crate::section::Section;
use crate::standings::{Player, Tally};
use crate::text::{count, percent, wins_draws_losses, write_columns};

pub(crate) struct Breakdown<'a> {
    pub section: &'a Section,
    /// How many openings get a row of their own.
    pub openings: usize,
}

impl Breakdown<'_> {
    fn colours(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standings = &self.section.standings;
        let white = standings.results_of_white();
        let [results, score] = results_and_score(white);
        let draws = percent(white[1] as f64 / standings.game_count() as f64, 1);
        writeln!(f, "\nBy colour: White has {results} and scores {score}, and {draws} are drawn")?;
        let mut rows = vec![["Name", "As White", "Score", "As Black", "Score", "Time losses"].map(String::from).into()];
        for player @ Player { name, time_losses, time_draws, .. } in &standings.players {
            let drawn = if *time_draws > 0 { format!(", and {time_draws} drawn") } else { String::new() };
            let cells = [player.as_white, player.as_black()].into_iter().flat_map(results_and_score);
            rows.push([name.clone()].into_iter().chain(cells).chain([format!("{time_losses}{drawn}")]).collect());
        }
        write_columns(f, &rows, 0)
    }

    fn openings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranked = self.section.openings.ranked();
        let (shown, hidden) = ranked.split_at(self.openings.min(ranked.len()));
        let add = |sum: [u64; 3], games: [u64; 3]| [0, 1, 2].map(|result| sum[result] + games[result]);
        let others = hidden.iter().map(|opening| opening.games).fold(self.section.openings.unlisted, add);
        let lines = shown.iter().map(|opening| (opening.games, opening.name.as_str()));
        let mut rows = vec![["Games", "White", "Score", "Opening"].map(String::from).into()];
        for (games, name) in lines.chain((others != [0; 3]).then_some((others, "all others"))) {
            let [results, score] = results_and_score(games);
            rows.push(vec![games.iter().sum::<u64>().to_string(), results, score, name.to_owned()]);
        }
        writeln!(f, "\nBy opening:")?;
        write_columns(f, &rows, 3)
    }

    fn play(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Section { standings, lengths, leaps, stalemate_wins, .. } = self.section;
        let Spread { mean, shortest, lower_quartile, median, upper_quartile, longest } = lengths.spread();
        write!(f, "\nPlies: mean {mean:.1}, median {median}, middle half {lower_quartile} to {upper_quartile}, ")?;
        writeln!(f, "all {shortest} to {longest}")?;
        let share = |games: u64| percent(games as f64 / standings.game_count() as f64, 1);
        let games = |games: u64| format!("{} ({})", count(games, "game"), share(games));
        if let Some(leaps) = leaps {
            let [played, won, saved] = [leaps.played, leaps.won, leaps.saved].map(games);
            writeln!(f, "The leap: played in {played}, won {won}, saved {saved}")?;
        }
        stalemate_wins.iter().try_for_each(|&wins| writeln!(f, "Stalemate: won {}", games(wins)))
    }
}

impl fmt::Display for Breakdown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.play(f)?;
        self.colours(f)?;
        if self.openings > 0 { self.openings(f) } else { Ok(()) }
    }
}

fn results_and_score(games: [u64; 3]) -> [String; 2] {
    let tally = Tally { games, ..Tally::default() };
    [wins_draws_losses(games), percent(tally.points() / tally.game_count() as f64, 1)]
}

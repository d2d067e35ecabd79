//! The tables as text.

use std::fmt;

use ettu_core::Rules;

use super::elo::{Bounded, Estimate, Sample};
use super::sprt::{Sprt, SprtState};
use super::standings::{Entry, Standings, Tally};

/// With more players than this the cross-table's columns are left out.
const MAX_COLUMNS: usize = 24;

pub(crate) struct Report<'a> {
    pub rules: Rules,
    pub standings: &'a Standings,
    /// Of two players, the one whose Elo and SPRT are given.
    pub first: usize,
    pub sprt: Option<SprtState>,
}

impl<'a> Report<'a> {
    pub fn new(rules: Rules, standings: &'a Standings, first: usize, sprt: Option<Sprt>) -> Self {
        let sprt = sprt.map(|test| test.state(standings.players[first].total.sample()));
        Self { rules, standings, first, sprt }
    }

    fn cross_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ranked: Vec<_> = self.standings.players.iter().enumerate().collect();
        ranked.sort_by(|(_, a), (_, b)| b.total.share().total_cmp(&a.total.share()));
        let columns = if ranked.len() <= MAX_COLUMNS { &ranked[..] } else { &[] };
        let heads = ["Rank", "Name", "Elo", "+/-", "LOS", "Games", "Points", "Score"].map(String::from);
        let mut rows = vec![heads.into_iter().chain((1..=columns.len()).map(|rank| format!("vs {rank}"))).collect()];
        for (rank, (_, player)) in ranked.iter().enumerate() {
            let cells = columns.iter().map(|(opponent, _)| match player.against.get(opponent) {
                Some(Tally { games: [losses, draws, wins], .. }) => format!("+{wins} ={draws} -{losses}"),
                None => ".".to_owned(),
            });
            rows.push(row(rank + 1, player).into_iter().chain(cells).collect());
        }
        write_columns(f, &rows)
    }

    fn duel(&self, f: &mut fmt::Formatter<'_>, first: &Entry, second: &Entry) -> fmt::Result {
        let (tally, [losses, draws, wins]) = (first.total, first.total.games);
        let Estimate { elo, normalized, superiority } = Estimate::of(tally.sample());
        let bounded = |Bounded { value, margin }| format!("{} +/- {}", figure(value, 2), figure(margin, 2));
        writeln!(f, "\nResults of {} vs {}:", first.name, second.name)?;
        writeln!(f, "Games: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}", tally.game_count())?;
        match (tally.sample(), tally.unpaired()) {
            (Sample::Pairs(pairs), 0) => writeln!(f, "Ptnml(0-2): {pairs:?}")?,
            (Sample::Pairs(pairs), odd) => writeln!(f, "Ptnml(0-2): {pairs:?}, leaving out {odd} without a pair")?,
            (Sample::Games(_), odd) => writeln!(f, "Elo is from single games, with {odd} lacking a pair")?,
        }
        writeln!(f, "Elo: {}, nElo: {}, LOS: {}", bounded(elo), bounded(normalized), percent(superiority, 2))?;
        self.sprt.iter().try_for_each(|state| writeln!(f, "{state}"))
    }

    fn endings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut endings: Vec<_> = self.standings.endings.iter().collect();
        endings.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        writeln!(f, "\nHow games ended:")?;
        endings.iter().try_for_each(|(ending, count)| writeln!(f, "{count:>8}  {ending}"))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} of {}\n", count(self.standings.game_count(), "game"), self.rules)?;
        self.cross_table(f)?;
        if let players @ [_, _] = &self.standings.players[..] {
            self.duel(f, &players[self.first], &players[1 - self.first])?;
        }
        self.endings(f)
    }
}

/// A number with its noun: `1 game`, `2 games`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn row(rank: usize, Entry { name, total, .. }: &Entry) -> [String; 8] {
    let Estimate { elo, superiority, .. } = Estimate::of(total.sample());
    [
        rank.to_string(),
        name.clone(),
        figure(elo.value, 1),
        figure(elo.margin, 1),
        percent(superiority, 1),
        total.game_count().to_string(),
        figure(total.points(), 1),
        percent(total.share(), 1),
    ]
}

fn figure(value: f64, decimals: usize) -> String {
    if value.is_nan() { "n/a".to_owned() } else { format!("{value:.decimals$}") }
}

fn percent(share: f64, decimals: usize) -> String {
    figure(share * 100.0, decimals) + if share.is_nan() { "" } else { "%" }
}

/// Aligns the second column, the names, to the left and all others to the right.
fn write_columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>]) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            match column {
                0 => write!(f, "{cell:>width$}")?,
                1 => write!(f, "  {cell:<width$}")?,
                _ => write!(f, "  {cell:>width$}")?,
            }
        }
        writeln!(f)?;
    }
    Ok(())
}

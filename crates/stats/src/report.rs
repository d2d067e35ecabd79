//! A match's tables as text.

use std::fmt;

use ettu_core::Rules;

use crate::elo::{Bounded, Estimate, Sample};
use crate::ratings::{self, MAX_FITTED, Rating};
use crate::sprt::{Sprt, SprtState};
use crate::standings::{Player, Standings};
use crate::text::{count, figure, percent, wins_draws_losses, write_columns};

/// With more players than this the cross-table's columns are left out.
const MAX_COLUMNS: usize = 24;

pub struct Report<'a> {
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

    /// The two players, if there are just two.
    pub fn rivals(&self) -> Option<[&'a Player; 2]> {
        let players = &self.standings.players;
        (players.len() == 2).then(|| [&players[self.first], &players[1 - self.first]])
    }

    fn cross_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (players, ranked) = (&self.standings.players, ratings::rank(&self.standings.players));
        let columns = if ranked.len() <= MAX_COLUMNS { &ranked[..] } else { &[] };
        let has_groups = ranked.iter().any(|rating| rating.group > Some(1));
        let heads = ["Rank", "Name", "Elo", "+/-", "LOS", "Games", "Points", "Score"].into_iter();
        let heads = heads.chain(has_groups.then_some("Group")).map(String::from);
        let mut rows = vec![heads.chain((1..=columns.len()).map(|rank| format!("vs {rank}"))).collect()];
        for (rank, rating) in (1..).zip(&ranked) {
            let player = &players[rating.place];
            let group = has_groups.then(|| rating.group.map_or(".".to_owned(), |group| group.to_string()));
            let cells = columns.iter().map(|opponent| player.against.get(&opponent.place));
            let cells = cells.map(|tally| tally.map_or(".".to_owned(), |tally| wins_draws_losses(tally.games)));
            rows.push(row(rank, player, rating).into_iter().chain(group).chain(cells).collect());
        }
        write_columns(f, &rows, 1)?;
        match players.len() {
            ..=2 => Ok(()),
            3..=MAX_FITTED if has_groups => {
                writeln!(f, "\nElo compares only within a group, where it averages 0. LOS is over the next in rank.")
            }
            3..=MAX_FITTED => {
                writeln!(f, "\nElo is one fit of all results, and averages 0. LOS is over the next in rank.")
            }
            _ => writeln!(f, "\nWith over {MAX_FITTED} players, each one's Elo is against its opponents as a whole."),
        }
    }

    fn duel(&self, f: &mut fmt::Formatter<'_>, first: &Player, second: &Player) -> fmt::Result {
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
        if let Some([first, second]) = self.rivals() {
            self.duel(f, first, second)?;
        }
        self.endings(f)
    }
}

fn row(rank: usize, Player { name, total, .. }: &Player, Rating { elo, superiority, .. }: &Rating) -> [String; 8] {
    [
        rank.to_string(),
        name.clone(),
        figure(elo.value, 1),
        figure(elo.margin, 1),
        percent(*superiority, 1),
        total.game_count().to_string(),
        figure(total.points(), 1),
        percent(total.share(), 1),
    ]
}

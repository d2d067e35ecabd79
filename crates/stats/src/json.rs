//! The tables as JSON. A figure that is not finite is `null`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::elo::{Bounded, Estimate, Sample};
use crate::play::{Leaps, Spread};
use crate::ratings::{self, Rating};
use crate::report::Report;
use crate::section::Section;
use crate::sprt::SprtState;
use crate::standings;

const VERSION: u32 = 1;

/// The games that were not counted.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct LeftOut {
    pub unfinished: u64,
    pub repeated: u64,
    pub faulty: u64,
}

#[derive(Serialize)]
pub(crate) struct Document<'a> {
    version: u32,
    tables: Vec<Table<'a>>,
    left_out: LeftOut,
    lookalikes: u64,
}

#[derive(Serialize)]
struct Table<'a> {
    rules: String,
    games: u64,
    white: Results,
    joint_fit: bool,
    players: Vec<Player<'a>>,
    duel: Option<Duel<'a>>,
    endings: &'a BTreeMap<String, u64>,
    plies: Spread,
    leap: &'a Option<Leaps>,
    stalemate_wins: Option<u64>,
    openings: Vec<Named<'a>>,
    other_openings: Results,
}

#[derive(Serialize)]
struct Results {
    wins: u64,
    draws: u64,
    losses: u64,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
}

#[derive(Serialize)]
struct Player<'a> {
    #[serde(flatten)]
    total: Named<'a>,
    points: f64,
    elo: Bounded,
    los: f64,
    group: Option<usize>,
    as_white: Results,
    as_black: Results,
    time_losses: u64,
    time_draws: u64,
    against: Vec<Named<'a>>,
}

#[derive(Serialize)]
struct Duel<'a> {
    first: &'a str,
    second: &'a str,
    pentanomial: Option<[u64; 5]>,
    unpaired: u64,
    elo: Bounded,
    nelo: Bounded,
    los: f64,
    sprt: Option<Sprt>,
}

#[derive(Serialize)]
struct Sprt {
    elo0: f64,
    elo1: f64,
    model: &'static str,
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<&'static str>,
}

impl<'a> Document<'a> {
    pub fn new(sections: &'a [Section], reports: &[Report<'a>], left_out: LeftOut, lookalikes: u64) -> Self {
        Self { version: VERSION, tables: sections.iter().zip(reports).map(table).collect(), left_out, lookalikes }
    }
}

impl From<[u64; 3]> for Results {
    fn from([losses, draws, wins]: [u64; 3]) -> Self {
        Self { wins, draws, losses }
    }
}

fn table<'a>((section, report): (&'a Section, &Report<'a>)) -> Table<'a> {
    let players = &section.standings.players;
    Table {
        rules: section.rules.to_string(),
        games: section.standings.game_count(),
        white: section.standings.results_of_white().into(),
        joint_fit: ratings::is_joint(players),
        players: ratings::rank(players).into_iter().map(|rating| player(players, rating)).collect(),
        duel: report.rivals().map(|[first, second]| duel(first, second, report.sprt.as_ref())),
        endings: &section.standings.endings,
        plies: section.lengths.spread(),
        leap: &section.leaps,
        stalemate_wins: section.stalemate_wins,
        openings: section.openings.ranked().into_iter().map(|opening| named(&opening.name, opening.games)).collect(),
        other_openings: section.openings.unlisted.into(),
    }
}

fn named(name: &str, games: [u64; 3]) -> Named<'_> {
    Named { name, results: games.into() }
}

fn player(players: &[standings::Player], Rating { place, elo, superiority, group }: Rating) -> Player<'_> {
    let player = &players[place];
    let mut against: Vec<_> = player.against.iter().map(|(&it, tally)| named(&players[it].name, tally.games)).collect();
    against.sort_by_key(|opponent| opponent.name);
    Player {
        total: named(&player.name, player.total.games),
        points: player.total.points(),
        elo,
        los: superiority,
        group,
        as_white: player.as_white.into(),
        as_black: player.as_black().into(),
        time_losses: player.time_losses,
        time_draws: player.time_draws,
        against,
    }
}

fn duel<'a>(first: &'a standings::Player, second: &'a standings::Player, state: Option<&SprtState>) -> Duel<'a> {
    let sample = first.total.sample();
    let Estimate { elo, normalized, superiority } = Estimate::of(sample);
    Duel {
        first: &first.name,
        second: &second.name,
        pentanomial: if let Sample::Pairs(pairs) = sample { Some(pairs) } else { None },
        unpaired: first.total.unpaired(),
        elo,
        nelo: normalized,
        los: superiority,
        sprt: state.map(sprt),
    }
}

fn sprt(state: &SprtState) -> Sprt {
    let ([elo0, elo1], (lower, upper)) = (state.test.elo, state.test.bounds());
    Sprt { elo0, elo1, model: state.test.model.name(), llr: state.llr, lower, upper, accepted: state.accepted() }
}

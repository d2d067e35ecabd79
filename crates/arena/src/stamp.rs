//! The `Schedule` tag, by which a game in a file is traced to its place in a tournament.

use std::fmt;
use std::hash::Hasher;

use ettu_records::pgn::Tags;
use fnv::FnvHasher;

use crate::Tournament;
use crate::engine::Entrant;
use crate::schedule::{Fixture, Format, Policy};

/// Written as `v1 9c1f2e0b7a64d358 game 17 pair 9 engines 2 1`, with numbers that count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub tournament: u64,
    pub game: u64,
    pub pair: u64,
    /// White's and Black's places on the command line.
    pub engines: [u64; 2],
}

impl Stamp {
    pub const TAG: &str = "Schedule";

    pub fn new(tournament: u64, fixture: &Fixture) -> Self {
        Self { tournament, game: fixture.number, pair: fixture.pair, engines: fixture.engines.map(|it| it as u64) }
    }

    pub fn read(tags: &Tags) -> Option<Self> {
        let words: Vec<_> = tags.get(Self::TAG)?.split_whitespace().collect();
        let ["v1", id, "game", game, "pair", pair, "engines", white, black] = words[..] else { return None };
        let [game, pair, white, black] = [game, pair, white, black].map(|it| it.parse::<u64>().ok()?.checked_sub(1));
        Some(Self {
            tournament: u64::from_str_radix(id, 16).ok()?,
            game: game?,
            pair: pair?,
            engines: [white?, black?],
        })
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [game, pair, white, black] = [self.game, self.pair, self.engines[0], self.engines[1]].map(|it| it + 1);
        write!(f, "v1 {:016x} game {game} pair {pair} engines {white} {black}", self.tournament)
    }
}

/// A hash of all that decides what game a number stands for. It leaves out the number of rounds, so that a tournament
/// can be made longer, and paths, which differ between machines. Stored games depend on it: it must never change.
pub(crate) fn fingerprint(
    tournament: &Tournament,
    entrants: &[Entrant],
    openings: impl Iterator<Item = String>,
) -> u64 {
    let Tournament { options, schedule, .. } = tournament;
    let policy = match schedule.policy {
        Policy::Repeat(times) => times.to_string(),
        Policy::Encounter => "encounter".to_owned(),
        Policy::Round => "round".to_owned(),
    };
    let head = format!("{} {} {policy} {} {}", options.rules, schedule.games, schedule.swap, schedule.reverse);
    let head = if schedule.format == Format::Knockout { head + " knockout" } else { head };
    let pairings = schedule.pairings.iter().map(|[first, second]| format!("{first} {second}"));
    let engines = entrants.iter().map(|Entrant { name, config, .. }| {
        let options: String = config.options.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        let pondering = if config.ponder { " ponder" } else { "" };
        format!("{name} {}{}{options}{pondering}", config.time_control(), config.limit_words())
    });
    let mut hasher = FnvHasher::default();
    for line in [head].into_iter().chain(pairings).chain(engines).chain(openings) {
        hasher.write(line.as_bytes());
        hasher.write_u8(b'\n');
    }
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_of_the_tag_is_still_read() {
        let (mut tags, text) = (Tags::default(), "v1 00000000000000ff game 17 pair 9 engines 2 1");
        tags.set("Schedule", text);
        let stamp = Stamp { tournament: 255, game: 16, pair: 8, engines: [1, 0] };
        assert_eq!((Stamp::read(&tags), stamp.to_string().as_str()), (Some(stamp), text));
    }

    #[test]
    fn the_fingerprint_is_that_of_the_first_release() {
        let words = shlex::split("-variant shatren -each tc=1+0.01 nodes=9 option.Hash=1").unwrap();
        let tournament = Tournament::from_args(&words).unwrap();
        let entrant = |config| Entrant::new(config, "Ettu".into());
        let entrants: Vec<_> = tournament.engines.iter().map(entrant).collect();
        assert_eq!(fingerprint(&tournament, &entrants, ["seed 0".to_owned()].into_iter()), 0xab11_aa37_211d_222b);
    }
}

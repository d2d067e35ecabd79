//! What tells one tournament from another.

use std::hash::Hasher;

use ettu_clients::Entrant;
use fnv::FnvHasher;

use crate::Tournament;
use crate::schedule::{Format, Policy};
use crate::terms::Terms;

/// All that a run writes into its games, by which a later run knows them.
#[derive(Clone, Copy)]
pub struct Identity {
    pub fingerprint: u64,
    pub terms: Terms,
}

/// A hash of all that decides what game a number stands for. It leaves out the number of rounds, so that a tournament
/// can be made longer, and paths, which differ between machines. Stored games depend on it: it must never change.
pub fn fingerprint(tournament: &Tournament, entrants: &[Entrant], openings: impl Iterator<Item = String>) -> u64 {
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
    fn the_fingerprint_is_that_of_the_first_release() {
        let words = shlex::split("-variant shatren -each tc=1+0.01 nodes=9 option.Hash=1").unwrap();
        let tournament = Tournament::from_args(&words).unwrap();
        let entrant = |config| Entrant::new(config, "Ettu".into());
        let entrants: Vec<_> = tournament.engines.iter().map(entrant).collect();
        assert_eq!(fingerprint(&tournament, &entrants, ["seed 0".to_owned()].into_iter()), 0xab11_aa37_211d_222b);
    }
}

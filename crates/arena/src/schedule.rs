//! Who plays whom, with which colours and opening. Each game follows from its number alone, so that a shard or a
//! resumed run needs no state.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    RoundRobin,
    /// The first `seeds` engines meet each of the others.
    Gauntlet {
        seeds: usize,
    },
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// After two engines have played it this many times.
    Repeat(u64),
    Encounter,
    Round,
}

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };

    pub fn parse(text: &str) -> Option<Self> {
        let (index, count) = text.split_once('/')?;
        let (index, count): (u32, u32) = (index.parse().ok()?, count.parse().ok()?);
        (1..=count).contains(&index).then_some(Self { index: index.into(), count: count.into() })
    }

    /// Shards take whole pairs in turn, so each one's statistics stand on their own.
    pub fn holds(self, fixture: &Fixture) -> bool {
        fixture.pair % self.count == self.index - 1
    }
}

/// One game of the schedule. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub number: u64,
    pub round: u64,
    /// Shared by two successive games between the same engines.
    pub pair: u64,
    pub opening: u64,
    /// White's and Black's places on the command line.
    pub engines: [usize; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    pub rounds: u64,
    /// Games in each encounter.
    pub games: u64,
    pub policy: Policy,
    pub swap: bool,
    pub reverse: bool,
}

impl Format {
    pub fn pairings(self, engines: usize) -> Vec<[usize; 2]> {
        let all = (0..engines).flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        match self {
            Self::RoundRobin => all.collect(),
            Self::Gauntlet { seeds } => all.filter(|&[first, second]| first < seeds && second >= seeds).collect(),
        }
    }
}

impl Schedule {
    pub fn len(&self) -> u64 {
        self.rounds.saturating_mul(self.games).saturating_mul(self.pairings.len() as u64)
    }

    /// How many games a shard holds.
    pub fn share(&self, shard: Shard) -> u64 {
        let (meetings, pairings) = (self.rounds * self.games, self.pairings.len() as u64);
        let held_among = |pairs: u64| (pairs + shard.count - shard.index) / shard.count;
        held_among(meetings.div_ceil(2) * pairings) + held_among(meetings / 2 * pairings)
    }

    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        (0..self.len()).map(|number| self.fixture(number))
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let pairings = self.pairings.len() as u64;
        let encounter = number / self.games;
        let (round, pairing) = (encounter / pairings, encounter % pairings);
        let meetings = round * self.games + number % self.games;
        let opening = match self.policy {
            Policy::Repeat(times) => meetings / times * pairings + pairing,
            Policy::Encounter => encounter,
            Policy::Round => round,
        };
        let mut engines = self.pairings[pairing as usize];
        if (self.swap && meetings % 2 == 1) != self.reverse {
            engines.reverse();
        }
        Fixture { number, round, pair: meetings / 2 * pairings + pairing, opening, engines }
    }

    /// How far behind the furthest opening so far a later game's opening can lie.
    pub fn opening_window(&self) -> usize {
        self.pairings.len() * (self.games as usize + 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn schedule(engines: usize, rounds: u64, games: u64, times: u64) -> Schedule {
        let pairings = Format::RoundRobin.pairings(engines);
        Schedule { pairings, rounds, games, policy: Policy::Repeat(times), swap: true, reverse: false }
    }

    #[test]
    fn a_pair_is_one_opening_with_the_colours_changed() {
        for (engines, rounds, games) in [(2, 3, 2), (2, 6, 1), (4, 2, 1), (3, 2, 3), (5, 1, 4)] {
            let mut pairs: HashMap<u64, Vec<Fixture>> = HashMap::new();
            for fixture in schedule(engines, rounds, games, 2).fixtures() {
                pairs.entry(fixture.pair).or_default().push(fixture);
            }
            for (pair, games) in pairs {
                let [first, second] = games[..] else { panic!("pair {pair} has {} games", games.len()) };
                assert_eq!([first.opening, second.opening], [pair; 2]);
                assert_eq!(first.engines, [second.engines[1], second.engines[0]]);
            }
        }
    }

    #[test]
    fn no_opening_lies_behind_the_window() {
        for (engines, games, times) in [(2, 1, 1), (4, 1, 2), (4, 6, 1), (3, 5, 3), (5, 2, 7)] {
            let schedule = schedule(engines, 9, games, times);
            let mut furthest = 0;
            for fixture in schedule.fixtures() {
                furthest = furthest.max(fixture.opening);
                assert!(furthest - fixture.opening < schedule.opening_window() as u64);
            }
        }
    }

    #[test]
    fn a_gauntlet_sets_the_seeds_against_the_rest() {
        assert_eq!(Format::Gauntlet { seeds: 1 }.pairings(3), [[0, 1], [0, 2]]);
        assert_eq!(Format::Gauntlet { seeds: 2 }.pairings(4), [[0, 2], [0, 3], [1, 2], [1, 3]]);
    }

    #[test]
    fn every_game_is_in_exactly_one_shard() {
        let shards = [1, 2, 3, 4].map(|index| Shard { index, count: 4 });
        for schedule in [schedule(3, 7, 2, 2), schedule(3, 7, 1, 2), schedule(2, 1, 3, 1)] {
            assert!(schedule.fixtures().all(|game| shards.iter().filter(|shard| shard.holds(&game)).count() == 1));
            for shard in shards {
                assert_eq!(schedule.fixtures().filter(|game| shard.holds(game)).count() as u64, schedule.share(shard));
            }
        }
        assert_eq!([Shard::parse("0/4"), Shard::parse("5/4"), Shard::parse("1/0"), Shard::parse("2")], [None; 4]);
    }
}

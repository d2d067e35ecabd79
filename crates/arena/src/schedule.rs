//! Who plays whom, with which colours and opening. Outside a knockout each game follows from its number alone, so that
//! a shard or a resumed run needs no state.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    RoundRobin,
    /// The seeds meet each of the others.
    Gauntlet,
    /// Each engine in turn meets all those before it.
    Pyramid,
    Knockout,
}

/// When the next opening is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// After two engines have played it this many times.
    Repeat(u64),
    Encounter,
    Round,
}

/// Share `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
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

    /// Whether two shards of a long enough tournament have a game in common.
    pub fn overlaps(self, other: Self) -> bool {
        let (mut divisor, mut rest) = (self.count, other.count);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.index % divisor == other.index % divisor
    }
}

/// One game of the schedule. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    pub number: u64,
    pub round: u64,
    /// Shared by two successive games between the same engines.
    pub pair: u64,
    pub opening: u64,
    /// White's and Black's places on the command line.
    pub engines: [usize; 2],
    /// Whether the colours are the reverse of those in the first game of its pair.
    pub is_return: bool,
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pub format: Format,
    /// In a knockout these are the first round, and an engine with a bye is paired with itself.
    pub pairings: Vec<[usize; 2]>,
    pub rounds: u64,
    /// Games in each encounter.
    pub games: u64,
    pub policy: Policy,
    pub swap: bool,
    pub reverse: bool,
}

impl Format {
    pub const NAMES: [(&str, Self); 5] = [
        ("round-robin", Self::RoundRobin),
        ("roundrobin", Self::RoundRobin),
        ("gauntlet", Self::Gauntlet),
        ("pyramid", Self::Pyramid),
        ("knockout", Self::Knockout),
    ];

    /// The first `seeds` engines are seeded. In a knockout, `seed` draws the places of the rest.
    pub fn pairings(self, engines: usize, seeds: usize, seed: u64) -> Vec<[usize; 2]> {
        let all = (0..engines).flat_map(|first| (first + 1..engines).map(move |second| [first, second]));
        match self {
            Self::RoundRobin => all.collect(),
            Self::Gauntlet => all.filter(|&[first, second]| (first + 1..=second).contains(&seeds.max(1))).collect(),
            Self::Pyramid => (1..engines).flat_map(|first| (0..first).map(move |second| [first, second])).collect(),
            Self::Knockout => first_round(engines, seeds, seed),
        }
    }
}

/// The upper half meets the lower, the best have the byes, and the better two engines are the later they can meet.
fn first_round(engines: usize, seeds: usize, seed: u64) -> Vec<[usize; 2]> {
    let mut ranked: Vec<_> = (0..engines).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut ranked[seeds.min(engines)..]);
    let ties = engines.next_power_of_two() / 2;
    let byes = 2 * ties - engines;
    let mut ranks: Vec<_> = (0..ties).collect();
    ranks.sort_by_key(|rank| rank.reverse_bits());
    ranks.into_iter().map(|rank| [ranked[rank], ranked[if rank < byes { rank } else { rank + ties - byes }]]).collect()
}

impl Schedule {
    /// The games that are planned. A knockout may need more, or fewer.
    pub(crate) fn len(&self) -> u64 {
        let encounters = match self.format {
            Format::Knockout => self.slots() - self.pairings.iter().filter(|[one, other]| one == other).count() as u64,
            _ => self.slots(),
        };
        self.rounds.saturating_mul(self.games).saturating_mul(encounters)
    }

    /// The encounters of one round, or the ties of a whole knockout.
    fn slots(&self) -> u64 {
        let pairings = self.pairings.len() as u64;
        if self.format == Format::Knockout { 2 * pairings - 1 } else { pairings }
    }

    /// How many games a shard holds.
    pub fn share(&self, shard: Shard) -> u64 {
        let meetings = self.rounds * self.games;
        let held_among = |pairs: u64| (pairs + shard.count - shard.index) / shard.count;
        let encounters = self.len() / meetings;
        held_among(meetings.div_ceil(2) * encounters) + held_among(meetings / 2 * encounters)
    }

    /// A game of any format but a knockout.
    pub fn fixture(&self, number: u64) -> Fixture {
        let encounter = number / self.games;
        let (cycle, slot) = (encounter / self.slots(), encounter % self.slots());
        let engines = self.pairings[slot as usize];
        let round = match (self.format, self.pairings.last()) {
            // Each newcomer's games are a round.
            (Format::Pyramid, Some(&[last, _])) => cycle * last as u64 + engines[0] as u64 - 1,
            _ => cycle,
        };
        self.meeting(number, round, encounter, cycle * self.games + number % self.games, engines)
    }

    /// A game of a knockout, after `earlier` games in the same tie.
    pub fn tie_fixture(&self, tie: u64, round: u64, earlier: u64, engines: [usize; 2]) -> Fixture {
        self.meeting(earlier * self.slots() + tie, round, tie, earlier, engines)
    }

    fn meeting(&self, number: u64, round: u64, encounter: u64, earlier: u64, mut engines: [usize; 2]) -> Fixture {
        let in_groups_of = |games: u64| earlier / games * self.slots() + encounter % self.slots();
        let opening = match self.policy {
            Policy::Repeat(times) => in_groups_of(times),
            Policy::Encounter => encounter,
            Policy::Round => round,
        };
        let is_return = self.swap && earlier % 2 == 1;
        if is_return != self.reverse {
            engines.reverse();
        }
        Fixture { number, round, pair: in_groups_of(2), opening, engines, is_return }
    }

    /// How many openings the planned games take.
    pub fn opening_count(&self) -> u64 {
        let last = match self.format {
            Format::Knockout => self.tie_fixture(self.slots() - 1, self.slots().ilog2().into(), self.games - 1, [0, 1]),
            _ => self.fixture(self.len() - 1),
        };
        last.opening + 1
    }

    /// How far behind the furthest opening so far a later game's opening can lie.
    pub fn opening_window(&self) -> usize {
        if self.format == Format::Knockout { usize::MAX } else { self.pairings.len() * (self.games as usize + 1) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    fn schedule(engines: usize, rounds: u64, games: u64, times: u64) -> Schedule {
        let (format, policy) = (Format::RoundRobin, Policy::Repeat(times));
        Schedule { format, pairings: format.pairings(engines, 0, 0), rounds, games, policy, swap: true, reverse: false }
    }

    impl Schedule {
        fn fixtures(&self) -> impl Iterator<Item = Fixture> {
            (0..self.len()).map(|number| self.fixture(number))
        }
    }

    #[test]
    fn in_a_pyramid_each_newcomer_has_a_round() {
        let format = Format::Pyramid;
        let schedule = Schedule { format, pairings: format.pairings(3, 0, 0), ..schedule(3, 2, 1, 1) };
        let games: Vec<_> = schedule.fixtures().map(|game| (game.round, game.engines)).collect();
        assert_eq!(games, [(0, [1, 0]), (1, [2, 0]), (1, [2, 1]), (2, [0, 1]), (3, [0, 2]), (3, [1, 2])]);
    }

    #[test]
    fn shards_overlap_where_they_share_a_game() {
        let shards = || (1..=6).flat_map(|count| (1..=count).map(move |index| Shard { index, count }));
        for (one, other) in shards().flat_map(|one| shards().map(move |other| (one, other))) {
            let is_shared = schedule(2, 40, 2, 2).fixtures().any(|game| one.holds(&game) && other.holds(&game));
            assert_eq!(one.overlaps(other), is_shared, "{one:?} {other:?}");
        }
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
        assert_eq!(Format::Gauntlet.pairings(3, 0, 0), [[0, 1], [0, 2]]);
        assert_eq!(Format::Gauntlet.pairings(4, 2, 0), [[0, 2], [0, 3], [1, 2], [1, 3]]);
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

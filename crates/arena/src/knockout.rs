//! A knockout, in which the results decide who plays and how often.

use std::collections::HashMap;
use std::fmt::Write;

use crate::schedule::{Fixture, Schedule};

/// Two engines that always play alike would never part, so after this many more games the first listed goes through.
const MAX_EXTRA_GAMES: u64 = 100;

pub(crate) struct Bracket<'a> {
    schedule: &'a Schedule,
    /// Round after round. The winners of each two in turn meet in the next that has no players yet.
    ties: Vec<Tie>,
    /// White's half points, by the game's number and players.
    results: HashMap<(u64, [usize; 2]), u64>,
}

#[derive(Clone, Copy, Default)]
struct Tie {
    round: u64,
    engines: Option<[usize; 2]>,
    /// Games that are finished or being played.
    dealt: u64,
    half_points: [u64; 2],
    winner: Option<usize>,
}

impl Tie {
    /// Whether another game is needed however those in progress end. As in Cute Chess, it takes over half the points
    /// of `games` to win; and where `games` is even, a lead of one point counts only after as many Whites as Blacks.
    fn needs_a_game(&self, games: u64) -> bool {
        let [first, second] = self.half_points;
        let open = 2 * self.dealt - first - second;
        let (most, lead) = (first.max(second) + open, first.abs_diff(second) + open);
        let is_owed = lead == 2 && games.is_multiple_of(2) && !self.dealt.is_multiple_of(2);
        (most <= games || lead == 0 || is_owed) && self.dealt < games + MAX_EXTRA_GAMES
    }

    fn score(&mut self, fixture: &Fixture, white: u64) {
        let is_in_order = self.engines == Some(fixture.engines);
        let first = if is_in_order { white } else { 2 - white };
        self.half_points = [self.half_points[0] + first, self.half_points[1] + 2 - first];
    }
}

impl<'a> Bracket<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        let first_round = schedule.pairings.iter().map(|&engines @ [first, second]| Tie {
            engines: Some(engines),
            winner: (first == second).then_some(first),
            ..Tie::default()
        });
        let mut ties: Vec<_> = first_round.collect();
        for later in 0..ties.len() - 1 {
            ties.push(Tie { round: ties[2 * later].round + 1, ..Tie::default() });
        }
        Self { schedule, ties, results: HashMap::new() }
    }

    /// The game with this number between White and Black, unless it has been played.
    pub fn unplayed(&self, number: u64, engines: [usize; 2]) -> Option<Fixture> {
        let (tie, meeting) = self.place(number);
        let is_open = meeting < self.schedule.games + MAX_EXTRA_GAMES && !self.results.contains_key(&(number, engines));
        is_open.then(|| Fixture { engines, ..self.fixture(tie, meeting, engines) })
    }

    /// Takes a result, also one of an earlier run whose turn has not come yet.
    pub fn record(&mut self, fixture: &Fixture, white_half_points: u64) {
        self.results.insert((fixture.number, fixture.engines), white_half_points);
        let (tie, meeting) = self.place(fixture.number);
        if meeting < self.ties[tie].dealt {
            self.ties[tie].score(fixture, white_half_points);
        }
    }

    /// A game that is sure to be needed. There may be more once those in progress have ended.
    pub fn next(&mut self) -> Option<Fixture> {
        for index in 0..self.ties.len() {
            let Some(engines) = self.engines(index).filter(|_| self.ties[index].winner.is_none()) else { continue };
            self.ties[index].engines = Some(engines);
            while self.ties[index].needs_a_game(self.schedule.games) {
                let fixture = self.fixture(index, self.ties[index].dealt, engines);
                self.ties[index].dealt += 1;
                match self.results.get(&(fixture.number, fixture.engines)) {
                    Some(&white) => self.ties[index].score(&fixture, white),
                    None => return Some(fixture),
                }
            }
            let Tie { dealt, half_points: [first, second], winner, .. } = &mut self.ties[index];
            if *first + *second == 2 * *dealt {
                let better_seed = engines[0].min(engines[1]);
                *winner = Some(if first == second { better_seed } else { engines[usize::from(second > first)] });
            }
        }
        None
    }

    /// A line for each tie that has begun, and one for the winner.
    pub fn summary(&self, names: &[&str]) -> String {
        let mut text = String::new();
        for tie in &self.ties {
            let (Some([first, second]), round) = (tie.engines, tie.round + 1) else { continue };
            let [ours, theirs] = tie.half_points.map(|half_points| half_points as f64 / 2.0);
            let _ = match tie.winner {
                _ if first == second => writeln!(text, "Round {round}: {} has a bye", names[first]),
                Some(winner) if ours == theirs => writeln!(
                    text,
                    "Round {round}: {} {ours} - {theirs} {}, and {} goes through as the first listed",
                    names[first], names[second], names[winner]
                ),
                _ => writeln!(text, "Round {round}: {} {ours} - {theirs} {}", names[first], names[second]),
            };
        }
        let winner = self.ties.last().and_then(|tie| tie.winner);
        text + &winner.map(|winner| format!("Winner: {}\n", names[winner])).unwrap_or_default()
    }

    fn engines(&self, tie: usize) -> Option<[usize; 2]> {
        let Some(later) = tie.checked_sub(self.schedule.pairings.len()) else { return self.ties[tie].engines };
        Some([self.ties[2 * later].winner?, self.ties[2 * later + 1].winner?])
    }

    /// The tie of a game's number, and how many of its games come before.
    fn place(&self, number: u64) -> (usize, u64) {
        let ties = self.ties.len() as u64;
        ((number % ties) as usize, number / ties)
    }

    fn fixture(&self, tie: usize, meeting: u64, engines: [usize; 2]) -> Fixture {
        self.schedule.tie_fixture(tie as u64, self.ties[tie].round, meeting, engines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::{Format, Policy};

    fn schedule(engines: usize, games: u64) -> Schedule {
        let (format, policy) = (Format::Knockout, Policy::Repeat(2));
        let pairings = format.pairings(engines, engines, 0);
        Schedule { format, pairings, rounds: 1, games, policy, swap: true, reverse: false }
    }

    /// Plays with so many games at a time, which end in a random order. Gives the games' numbers and the summary.
    fn play(mut bracket: Bracket, tables: usize, result: impl Fn(&Fixture) -> u64) -> (Vec<u64>, String) {
        let (mut rng, mut playing, mut numbers) = (fastrand::Rng::with_seed(1), Vec::new(), Vec::new());
        loop {
            let free = tables - playing.len();
            playing.extend(std::iter::from_fn(|| bracket.next()).take(free));
            let Some(index) = rng.choice(0..playing.len()) else { break };
            let fixture = playing.swap_remove(index);
            bracket.record(&fixture, result(&fixture));
            numbers.push(fixture.number);
        }
        numbers.sort_unstable();
        (numbers, bracket.summary(&["a", "b", "c", "d", "e", "f", "g", "h", "i"]))
    }

    #[test]
    fn a_tie_lasts_until_it_is_won() {
        for (games, first_scores, length) in [
            (1, "112", 3),
            (2, "21", 2),
            (2, "20211", 4),
            (2, "112021", 6),
            (3, "222", 2),
            (4, "2212", 3),
            (4, "2111", 4),
        ] {
            let white = |game: &Fixture| {
                let first = u64::from(first_scores.as_bytes()[game.number as usize] - b'0');
                if game.engines[0] == 0 { first } else { 2 - first }
            };
            let (numbers, summary) = play(Bracket::new(&schedule(2, games)), 1, white);
            assert_eq!(numbers.len(), length, "{games} {first_scores}");
            assert!(summary.ends_with("Winner: a\n"));
        }
        let (numbers, summary) = play(Bracket::new(&schedule(2, 2)), 1, |_| 2);
        assert_eq!(numbers.len(), 102);
        assert_eq!(summary, "Round 1: a 51 - 51 b, and a goes through as the first listed\nWinner: a\n");
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_last() {
        let better_wins = |game: &Fixture| if game.engines[0] < game.engines[1] { 2 } else { 0 };
        assert_eq!(
            play(Bracket::new(&schedule(3, 1)), 1, better_wins).1,
            "Round 1: a has a bye\nRound 1: b 1 - 0 c\nRound 2: a 1 - 0 b\nWinner: a\n"
        );
        assert_eq!(schedule(8, 1).pairings, [[0, 4], [2, 6], [1, 5], [3, 7]]);
    }

    #[test]
    fn neither_concurrency_nor_resuming_changes_the_games() {
        for (engines, games) in (2..=9).flat_map(|engines| (1..=4).map(move |games| (engines, games))) {
            let schedule = schedule(engines, games);
            let result = |game: &Fixture| fastrand::Rng::with_seed(game.number + 99 * games).u64(..3);
            let whole = play(Bracket::new(&schedule), 1, result);
            assert_eq!(play(Bracket::new(&schedule), 5, result), whole);

            let (mut first_run, mut resumed, mut stored) = (Bracket::new(&schedule), Bracket::new(&schedule), vec![]);
            while let Some(game) = first_run.next() {
                first_run.record(&game, result(&game));
                if game.pair % 2 == 0 {
                    assert_eq!(resumed.unplayed(game.number, game.engines), Some(game));
                    resumed.record(&game, result(&game));
                    stored.push(game.number);
                }
            }
            let (rest, summary) = play(resumed, 3, result);
            stored.extend(rest);
            stored.sort_unstable();
            assert_eq!((stored, summary), whole);
        }
    }
}

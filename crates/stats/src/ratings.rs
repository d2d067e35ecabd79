//! Ratings from one fit of all results, as Ordo makes them: each player's expected points equal the points scored.

use std::f64::consts::LN_10;

use crate::elo::{Bounded, Estimate, Z_95, chance_of_being_positive};
use crate::laplacian::Laplacian;
use crate::standings::{Player, Tally};

/// The fit's time grows with the cube of the players.
pub(crate) const MAX_FITTED: usize = 1000;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
/// The games at which a meeting's own scatter counts as much as that of all meetings.
const SHORT_MEETING: f64 = 20.0;
const MAX_STEPS: usize = 100;
/// In logits. Each step squares the error, so what is left after one so short is far less.
const TOLERANCE: f64 = 1e-7;

pub(crate) struct Rating {
    /// The player's place in the standings.
    pub place: usize,
    /// Against the average of the group.
    pub elo: Bounded,
    /// The likelihood of superiority over the next in rank, or of two players over each other.
    pub superiority: f64,
    /// Counted from 1. A player whom the results tie to no other has none.
    pub group: Option<usize>,
}

/// Whether [`rank`] makes one fit, rather than rating each player against the opponents as a whole.
pub(crate) fn is_joint(players: &[Player]) -> bool {
    (3..=MAX_FITTED).contains(&players.len())
}

/// Every player's rating, best first.
pub(crate) fn rank(players: &[Player]) -> Vec<Rating> {
    let mut ratings = Vec::new();
    if !is_joint(players) {
        ratings.extend(players.iter().enumerate().map(|(place, player)| {
            let Estimate { elo, superiority, .. } = Estimate::of(player.total.sample());
            Rating { place, elo, superiority, group: None }
        }));
        ratings.sort_by(|a, b| players[b.place].total.share().total_cmp(&players[a.place].total.share()));
        return ratings;
    }
    let mut fitted = 0;
    for members in groups(players) {
        if let [place] = members[..] {
            ratings.push(unrated(place, &players[place].total));
        } else if let Some(fit) = Fit::new(players, &members) {
            fitted += 1;
            ratings.extend(fit.ratings(&members, fitted));
        } else {
            ratings.extend(members.iter().map(|&place| unrated(place, &players[place].total)));
        }
    }
    ratings.sort_by_key(|rating| {
        i8::from(rating.elo.value == f64::NEG_INFINITY) - i8::from(rating.elo.value == f64::INFINITY)
    });
    ratings
}

fn unrated(place: usize, total: &Tally) -> Rating {
    let value = match total.games {
        [0, 0, wins] if wins > 0 => f64::INFINITY,
        [losses, 0, 0] if losses > 0 => f64::NEG_INFINITY,
        _ => f64::NAN,
    };
    Rating { place, elo: Bounded { value, margin: f64::NAN }, superiority: f64::NAN, group: None }
}

/// Two players can be compared only if each took points from the other, directly or through others: else no finite
/// difference fits. A group comes before any that it has beaten.
fn groups(players: &[Player]) -> Vec<Vec<usize>> {
    let reach = |start: usize, leads_on: fn(&Tally) -> bool| {
        let (mut reached, mut queue) = (vec![false; players.len()], vec![start]);
        reached[start] = true;
        while let Some(place) = queue.pop() {
            let opponents = players[place].against.iter().filter(|(_, tally)| leads_on(tally));
            queue.extend(opponents.map(|(&it, _)| it).filter(|&it| !std::mem::replace(&mut reached[it], true)));
        }
        reached
    };
    let (mut groups, mut is_placed) = (Vec::new(), vec![false; players.len()]);
    while let Some(start) = is_placed.iter().position(|&is_placed| !is_placed) {
        let (below, above) = (reach(start, |tally| tally.share() > 0.0), reach(start, |tally| tally.share() < 1.0));
        let members: Vec<_> = (0..players.len()).filter(|&place| below[place] && above[place]).collect();
        members.iter().for_each(|&place| is_placed[place] = true);
        groups.push((below.iter().filter(|&&is_below| is_below).count(), members));
    }
    groups.sort_by_key(|&(below, _)| std::cmp::Reverse(below));
    groups.into_iter().map(|(_, members)| members).collect()
}

/// The fit of one group, whose members are numbered from 0.
struct Fit<'a> {
    /// Two members, the higher number first, and that one's results.
    meetings: Vec<([usize; 2], &'a Tally)>,
    /// In logits, and zero on average.
    strengths: Vec<f64>,
}

impl<'a> Fit<'a> {
    /// Finds the likeliest strengths by Newton's method. There is no fit if they do not settle.
    fn new(players: &'a [Player], members: &[usize]) -> Option<Self> {
        let pairs = (0..members.len()).flat_map(|high| (0..high).map(move |low| [high, low]));
        let meetings = pairs.filter_map(|it| Some((it, players[members[it[0]]].against.get(&members[it[1]])?)));
        let mut fit = Self { meetings: meetings.collect(), strengths: vec![0.0; members.len()] };
        for _ in 0..MAX_STEPS {
            let step = fit.curvature().solve(fit.surplus_points());
            if !step.iter().all(|step| step.is_finite()) {
                break;
            }
            if fit.advance(&step) < TOLERANCE {
                return Some(fit);
            }
        }
        None
    }

    /// Takes as much of a step as does not overshoot. Returns the most by which all of it would change a meeting.
    fn advance(&mut self, step: &[f64]) -> f64 {
        let changes = self.meetings.iter().map(|&([first, second], _)| (step[first] - step[second]).abs());
        let (largest, start, mut share) = (changes.fold(0.0, f64::max), self.strengths.clone(), 1.0);
        loop {
            self.strengths = start.iter().zip(step).map(|(strength, step)| strength + share * step).collect();
            let slope = || self.surplus_points().iter().zip(step).map(|(surplus, step)| surplus * step).sum::<f64>();
            // A step that changes no meeting by over a logit always makes the results likelier.
            if share * largest <= 1.0 || slope() >= 0.0 {
                return largest;
            }
            share /= 2.0;
        }
    }

    fn expected(&self, [first, second]: [usize; 2]) -> f64 {
        1.0 / (1.0 + (self.strengths[second] - self.strengths[first]).exp())
    }

    fn surplus_points(&self) -> Vec<f64> {
        let mut surpluses = vec![0.0; self.strengths.len()];
        for &(pair, tally) in &self.meetings {
            let surplus = tally.points() - tally.game_count() as f64 * self.expected(pair);
            surpluses[pair[0]] += surplus;
            surpluses[pair[1]] -= surplus;
        }
        surpluses
    }

    /// The variance of a meeting's points if it had no draws and no pairs.
    fn weight(&self, pair: [usize; 2], tally: &Tally) -> f64 {
        tally.game_count() as f64 * self.expected(pair) * (1.0 - self.expected(pair))
    }

    fn curvature(&self) -> Laplacian {
        Laplacian::new(
            self.strengths.len(),
            self.meetings.iter().map(|&(pair, tally)| (pair, self.weight(pair, tally))),
        )
    }

    /// The variance of each meeting's points. A short meeting shows little of its own, and takes after the others.
    fn variances(&self) -> Vec<f64> {
        let total =
            |of: &dyn Fn([usize; 2], &Tally) -> f64| self.meetings.iter().map(|&(pair, it)| of(pair, it)).sum::<f64>();
        let seen = |pair, tally: &Tally| tally.variance(self.expected(pair));
        // Results scatter less around their own fit than around the truth.
        let trials = total(&|_, tally| tally.game_count() as f64 / tally.sample().games_per_trial());
        let freedom = (trials + 1.0 - self.strengths.len() as f64) / trials;
        let scatter = total(&seen) / total(&|pair, tally| self.weight(pair, tally)) / freedom;
        let blend = |&(pair, tally): &([usize; 2], &Tally)| {
            let own = tally.game_count() as f64 / (tally.game_count() as f64 + SHORT_MEETING);
            own * seen(pair, tally) + (1.0 - own) * scatter * self.weight(pair, tally)
        };
        self.meetings.iter().map(blend).collect()
    }

    /// The bounds follow from how far each meeting's points scatter, and how far a point there moves each rating. The
    /// scatter is the one that was seen, so draws and paired openings narrow the bounds as they should.
    fn ratings(&self, members: &[usize], group: usize) -> Vec<Rating> {
        let (curvature, count) = (self.curvature(), members.len());
        let variances = self.variances();
        let influence =
            |member| curvature.solve((0..count).map(|it| f64::from(it == member) - 1.0 / count as f64).collect());
        let error = |influence: &dyn Fn(usize) -> f64| {
            let moves = self.meetings.iter().map(|&([first, second], _)| influence(first) - influence(second));
            let variance: f64 = moves.zip(&variances).map(|(moved, variance)| moved * moved * variance).sum();
            // Results that are all alike say nothing about their spread.
            if variance.is_finite() && variance > 1e-15 { variance.sqrt() } else { f64::NAN }
        };
        let mut order: Vec<_> = (0..count).collect();
        order.sort_by_key(|&member| std::cmp::Reverse(rounded(self.strengths[member])));
        let mut ranked = order.into_iter().map(|member| (member, influence(member))).peekable();
        let mut ratings = Vec::new();
        while let Some((member, own)) = ranked.next() {
            let superiority = ranked.peek().map_or(f64::NAN, |(next, theirs)| {
                let lead = self.strengths[member] - self.strengths[*next];
                chance_of_being_positive(lead, error(&|it| own[it] - theirs[it]))
            });
            let value = rounded(self.strengths[member]) as f64 / 1e6;
            let elo = Bounded { value, margin: Z_95 * error(&|it| own[it]) * ELO_PER_LOGIT };
            ratings.push(Rating { place: members[member], elo, superiority, group: Some(group) });
        }
        ratings
    }
}

/// In millionths of an Elo point, so that equals are equal and keep their order.
fn rounded(strength: f64) -> i64 {
    (strength * ELO_PER_LOGIT * 1e6).round() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::elo::score_of_elo;
    use crate::standings::Standings;

    /// Each match is two players, and the first one's losses, draws and wins.
    fn table(matches: &[(&str, &str, [usize; 3])]) -> Vec<String> {
        let mut standings = Standings::default();
        for &(white, black, games) in matches {
            (0..3)
                .flat_map(|points| vec![points; games[points]])
                .for_each(|it| standings.add_bare([white, black], it, ""));
        }
        let row = |Rating { place, elo, group, .. }| {
            format!("{} {:.1} {:.1} {}", standings.players[place].name, elo.value, elo.margin, group.unwrap_or(0))
        };
        rank(&standings.players).into_iter().map(row).collect()
    }

    /// With no cycle among the meetings the fit is exact: 75% is 190.8 Elo, with a standard error of 40.1 from 100
    /// decisive games, and 50% from 400 has one of 17.4.
    #[test]
    fn a_gauntlet_is_rated_on_one_scale() {
        let rows = table(&[("seed", "weak", [25, 0, 75]), ("seed", "equal", [200, 0, 200])]);
        assert_eq!(rows, ["seed 63.6 28.6 1", "equal 63.6 34.7 1", "weak -127.2 53.7 1"]);
    }

    #[test]
    fn only_players_whom_results_tie_together_share_a_scale() {
        let rows = table(&[
            ("none", "c", [2, 0, 0]),
            ("c", "d", [0, 2, 0]),
            ("a", "b", [1, 0, 1]),
            ("b", "c", [0, 0, 3]),
            ("all", "d", [0, 0, 1]),
        ]);
        assert_eq!(
            rows,
            ["all inf NaN 0", "a 0.0 332.7 1", "b 0.0 332.7 1", "c 0.0 NaN 2", "d 0.0 NaN 2", "none -inf NaN 0"]
        );
    }

    #[test]
    fn a_long_ladder_of_lopsided_matches_converges() {
        let names: Vec<_> = (0..201).map(|rung| rung.to_string()).collect();
        let ladder = |games| -> Vec<_> { names.windows(2).map(|pair| (&*pair[0], &*pair[1], games)).collect() };
        assert!(table(&ladder([1, 0, 100]))[0].starts_with("0 80000.0 "));
        // An upset of the first by the last takes a point from each rung, which leaves 2 to 1, or 120.4 Elo.
        let ring = [ladder([1, 0, 5]), vec![("200", "0", [0, 0, 1])]].concat();
        assert!(table(&ring)[0].starts_with("0 12041.2 "));
    }

    /// The share of ratings, over many tournaments of these meetings, whose bounds miss the truth.
    fn misses(truth: &[f64], meetings: &[[usize; 2]]) -> f64 {
        let (mut random, mut missed) = (fastrand::Rng::with_seed(5), Vec::new());
        for _ in 0..1000 / truth.len() {
            let mut standings = Standings::default();
            (0..truth.len()).for_each(|player| _ = standings.enter(&player.to_string()));
            for &[white, black] in meetings {
                let half_points = (0..2).filter(|_| random.f64() < score_of_elo(truth[white] - truth[black])).count();
                standings.add_bare([&white.to_string(), &black.to_string()], half_points, "");
            }
            let is_missed = |it: Rating| (it.elo.value - truth[it.place]).abs() > it.elo.margin;
            missed.extend(rank(&standings.players).into_iter().map(is_missed).map(f64::from));
        }
        missed.iter().sum::<f64>() / missed.len() as f64
    }

    #[test]
    fn the_bounds_hold_the_true_rating_19_times_in_20() {
        let long = misses(&[150.0, 20.0, -50.0, -120.0], &[[0, 1], [0, 2], [1, 2], [2, 3], [0, 3]].repeat(50));
        let single_round: Vec<_> = (0..11).flat_map(|white| (0..white).map(move |black| [white, black])).collect();
        let short = misses(&Vec::from_iter((-5..=5).map(|step| f64::from(step) * 20.0)), &single_round);
        assert!((0.03..0.075).contains(&long) && (0.03..0.075).contains(&short), "{long} {short}");
    }
}

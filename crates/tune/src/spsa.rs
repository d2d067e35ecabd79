//! Simultaneous perturbation: every number is varied at once, up or down at random, and moves towards the winner.
//!
//! The values are the start plus a sum over pairs of games, so the order in which results come in does not matter.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// Spall's exponents, by which the variations and the gains shrink.
const STEP_DECAY: f64 = 0.101;
const GAIN_DECAY: f64 = 0.602;
/// The gains start as if this share of the run had already been played.
const HEAD_START: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pace {
    pub pairs: u64,
    /// The last variation, as a share of a number's range.
    pub step: f64,
    /// The last gain for one point, as a share of that variation.
    pub rate: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    pub name: String,
    pub start: i64,
    pub min: i64,
    pub max: i64,
}

/// What one pair of games showed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub pair: u64,
    /// For each number, whether the first side had it raised, and so the second lowered.
    pub raised: Vec<bool>,
    /// The first side's wins minus its losses.
    pub lead: i8,
}

pub struct Spsa {
    numbers: Vec<Number>,
    pace: Pace,
    /// How far each number has gone from its start, in last variations.
    moved: Vec<f64>,
}

impl Spsa {
    pub fn new(numbers: Vec<Number>, pace: Pace) -> Self {
        Self { moved: vec![0.0; numbers.len()], numbers, pace }
    }

    pub fn values(&self) -> impl Iterator<Item = (&Number, f64)> {
        self.numbers.iter().zip(&self.moved).map(|(number, moved)| {
            (number, number.within_range(number.start as f64 + moved * self.last_variation(number)))
        })
    }

    /// The directions for a pair, and the values that its two sides play with.
    pub fn vary(&self, pair: u64, rng: &mut Rng) -> (Vec<bool>, [Vec<i64>; 2]) {
        let raised: Vec<_> = self.numbers.iter().map(|_| rng.bool()).collect();
        let sides = [true, false].map(|is_first| {
            let varied = |((number, value), &raised): ((&Number, f64), &bool)| {
                let variation = sign(raised == is_first) * self.widening(pair) * self.last_variation(number);
                // Rounding at random lets a fraction count.
                (number.within_range(value + variation) + rng.f64()).floor() as i64
            };
            self.values().zip(&raised).map(varied).collect()
        });
        (raised, sides)
    }

    pub fn learn(&mut self, trial: &Trial) {
        let (pairs, played) = (self.pace.pairs as f64, trial.pair as f64 + 1.0);
        let gain = self.pace.rate * ((HEAD_START + 1.0) * pairs / (HEAD_START * pairs + played)).powf(GAIN_DECAY);
        let distance = gain * f64::from(trial.lead) / self.widening(trial.pair);
        self.moved.iter_mut().zip(&trial.raised).for_each(|(moved, &raised)| *moved += sign(raised) * distance);
    }

    /// Under a half, the two sides would mostly play with the same whole number.
    fn last_variation(&self, number: &Number) -> f64 {
        (self.pace.step * (number.max as f64 - number.min as f64)).max(0.5)
    }

    fn widening(&self, pair: u64) -> f64 {
        (self.pace.pairs as f64 / (pair as f64 + 1.0)).powf(STEP_DECAY)
    }
}

impl Number {
    fn within_range(&self, value: f64) -> f64 {
        value.clamp(self.min as f64, self.max as f64)
    }
}

fn sign(is_up: bool) -> f64 {
    if is_up { 1.0 } else { -1.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games in which a side loses 300 Elo at the far end of a range from the best values.
    #[test]
    fn noisy_games_lead_to_the_best_values_and_never_out_of_range() {
        let (best, rng) = ([20.0, 850.0, 0.0], &mut Rng::with_seed(1));
        let number = |start, max| Number { name: String::new(), start, min: 0, max };
        let numbers = vec![number(70, 100), number(300, 1000), number(3, 4)];
        let mut spsa = Spsa::new(numbers.clone(), Pace { pairs: 20_000, step: 0.08, rate: 0.002 });
        for pair in 0..20_000 {
            let (raised, sides) = spsa.vary(pair, rng);
            let [first, second] = sides.map(|values| {
                assert!(values.iter().zip(&numbers).all(|(value, number)| (0..=number.max).contains(value)));
                (0..3).map(|at| -300.0 * ((values[at] as f64 - best[at]) / numbers[at].max as f64).powi(2)).sum::<f64>()
            });
            let wins = 1.0 / (1.0 + 10_f64.powf((second - first) / 400.0));
            let lead = (0..2).map(|_| if rng.f64() < wins { 1 } else { -1 }).sum();
            spsa.learn(&Trial { pair, raised, lead });
        }
        for ((number, value), best) in spsa.values().zip(best) {
            assert!((value - best).abs() < 0.12 * number.max as f64, "{value} is far from {best}");
        }
    }
}

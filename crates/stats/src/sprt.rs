//! The generalized sequential probability ratio test, after Michel Van den Bergh's notes for Fishtest: the likelihood
//! of the results is compared under the best-fitting distribution that each hypothesis allows.

use std::fmt;
use std::str::FromStr;

use ettu_command::{Error, Flag, usage};

use crate::elo::{Distribution, NELO_PER_DEVIATION, Sample, score_of_elo};

/// Stands in for a count of zero, so that every score stays possible.
const UNSEEN: f64 = 1e-3;
const FIT_STEPS: usize = 20;
const BISECTIONS: usize = 60;

/// The unit of `elo0` and `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    Logistic,
    Normalized,
}

impl Model {
    pub fn name(self) -> &'static str {
        if self == Self::Logistic { "logistic" } else { "normalized" }
    }

    /// The furthest hypothesis that can be fitted, with room to spare.
    pub fn max_elo(self) -> f64 {
        if self == Self::Logistic { 1000.0 } else { 200.0 }
    }
}

/// A test of "the first engine is `elo1` stronger" against "it is `elo0` stronger".
///
/// It is read from text such as `elo0=0 elo1=5 alpha=0.05 beta=0.05`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub(crate) elo: [f64; 2],
    pub(crate) alpha: f64,
    pub(crate) beta: f64,
    pub(crate) model: Model,
}

/// Where a test stands.
#[doc(hidden)]
pub struct SprtState {
    pub test: Sprt,
    pub llr: f64,
}

#[doc(hidden)]
impl Sprt {
    pub fn from_flag(flag: Flag) -> Result<Self, Error> {
        let [elo0, elo1, alpha, beta, model] = flag.pick(["elo0", "elo1", "alpha", "beta", "model"])?;
        let model = model.or("logistic").choice(&[("logistic", Model::Logistic), ("normalized", Model::Normalized)])?;
        let [elo0, elo1] = [elo0, elo1].map(|elo| elo.required()?.number(-model.max_elo()..=model.max_elo()));
        let is_risk = |risk: &f64| *risk > 0.0 && *risk < 0.5;
        let [alpha, beta] = [alpha, beta]
            .map(|risk| risk.or("0.05").read("a number between 0 and 0.5", |text| text.parse().ok().filter(is_risk)));
        let test = Self { elo: [elo0?, elo1?], alpha: alpha?, beta: beta?, model };
        if test.elo[0] < test.elo[1] { Ok(test) } else { usage(format!("{}: elo0 must be less than elo1", flag.name)) }
    }

    pub fn state(self, sample: Sample) -> SprtState {
        let weights = sample.counts().iter().map(|&count| (count as f64).max(UNSEEN));
        let seen = Distribution::from_weights(weights.clone());
        let [null, alternative] = self.elo.map(|elo| match self.model {
            Model::Logistic => fit_mean(&seen, score_of_elo(elo)),
            Model::Normalized => fit_t_value(&seen, elo / NELO_PER_DEVIATION * sample.games_per_trial().sqrt()),
        });
        let llr = weights.zip(null.0).zip(alternative.0).map(|((count, p0), p1)| count * (p1 / p0).ln()).sum();
        SprtState { test: self, llr }
    }

    pub(crate) fn bounds(self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words: Vec<_> = text.replace(',', " ").split_whitespace().map(str::to_owned).collect();
        Self::from_flag(Flag { name: "the SPRT", words: &words })
    }
}

impl SprtState {
    /// The name of the hypothesis that the test accepts, once it does.
    pub fn accepted(&self) -> Option<&'static str> {
        let (lower, upper) = self.test.bounds();
        (self.llr >= upper).then_some("H1").or((self.llr <= lower).then_some("H0"))
    }
}

impl fmt::Display for SprtState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((lower, upper), [elo0, elo1]) = (self.test.bounds(), self.test.elo);
        let model = self.test.model.name();
        write!(f, "LLR: {:.2} ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}] {model}, ", self.llr)?;
        match self.accepted() {
            Some(hypothesis) => write!(f, "{hypothesis} was accepted"),
            None => f.write_str("undecided"),
        }
    }
}

fn fit_mean(seen: &Distribution, mean: f64) -> Distribution {
    fit(seen, &seen.scores().map(|score| score - mean).collect::<Vec<_>>())
}

/// Fits `(mean - ½) / deviation = t`. That constraint is not linear, so it is made linear around each guess in turn.
fn fit_t_value(seen: &Distribution, t: f64) -> Distribution {
    let uniform = Distribution::from_weights(seen.0.iter().map(|_| 1.0));
    (0..FIT_STEPS).fold(uniform, |guess, _| {
        let (mean, deviation) = guess.mean_and_deviation();
        let excess = |score: f64| score - 0.5 - t * (deviation + (score - mean).powi(2) / deviation) / 2.0;
        fit(seen, &seen.scores().map(excess).collect::<Vec<_>>())
    })
}

/// The likeliest distribution under which `excess` averages zero, found by bisecting for its Lagrange multiplier.
fn fit(seen: &Distribution, excess: &[f64]) -> Distribution {
    let tilted = |multiplier: f64| seen.0.iter().zip(excess).map(move |(chance, x)| chance / (1.0 + multiplier * x));
    let mut low = -1.0 / excess.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / excess.iter().copied().fold(f64::MAX, f64::min);
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        let average: f64 = tilted(middle).zip(excess).map(|(chance, x)| chance * x).sum();
        if average > 0.0 { low = middle } else { high = middle }
    }
    Distribution::from_weights(tilted(low.midpoint(high)))
}

#[cfg(test)]
mod tests {
    use super::Model::{Logistic, Normalized};
    use super::Sample::{Games, Pairs};
    use super::*;

    fn state(model: Model, elo: [f64; 2], sample: Sample) -> SprtState {
        Sprt { elo, alpha: 0.05, beta: 0.05, model }.state(sample)
    }

    #[test]
    fn the_ratios_are_those_of_fishtest() {
        for (model, elo, sample, llr) in [
            (Normalized, [0.0, 2.0], Pairs([365, 16618, 36229, 16974, 390]), 2.2504),
            (Normalized, [0.0, 5.0], Pairs([0, 0, 0, 0, 5550]), 111.7976),
            (Normalized, [0.0, 100.0], Pairs([1, 4, 9, 12, 3]), 2.2620),
            (Normalized, [0.0, 2.0], Games([36027, 68692, 36433]), 0.9233),
            (Logistic, [0.5, 2.5], Pairs([223, 9863, 21279, 10037, 246]), -3.0741),
            (Logistic, [0.0, 10.0], Pairs([0, 3, 20, 9, 0]), 0.7937),
            (Logistic, [-5.0, 50.0], Pairs([0, 0, 30, 0, 0]), -4.1902),
            (Logistic, [0.0, 2.0], Games([57030, 106593, 57433]), -2.5930),
        ] {
            let state = state(model, elo, sample);
            assert!((state.llr - llr).abs() < 1e-3, "{sample:?}: {} is not {llr}", state.llr);
        }
    }

    #[test]
    fn every_allowed_test_has_a_ratio_for_any_results() {
        let mut rng = fastrand::Rng::with_seed(1);
        for model in [Logistic, Normalized].repeat(50) {
            let mut count = || [0, 1, rng.u64(..100), rng.u64(..1_000_000)][rng.usize(..4)];
            for sample in [Games([(); 3].map(|()| count())), Pairs([(); 5].map(|()| count()))] {
                let llr = state(model, [-model.max_elo(), model.max_elo()], sample).llr;
                assert!(llr.is_finite(), "{model:?} {sample:?}");
            }
        }
    }

    #[test]
    fn a_bound_decides() {
        let text = |elo, counts| state(Normalized, elo, Pairs(counts)).to_string();
        let passed = text([-1.75, 0.25], [127, 4883, 10712, 5150, 104]);
        assert_eq!(passed, "LLR: 3.01 (-2.94, 2.94) [-1.75, 0.25] normalized, H1 was accepted");
        assert!(text([0.0, 2.0], [365, 16618, 36229, 16974, 390]).ends_with("undecided"));
        assert!(text([0.0, 5.0], [100, 900, 1000, 700, 50]).ends_with("H0 was accepted"));
        assert!(text([0.0, 5.0], [0; 5]).ends_with("undecided"));
    }
}

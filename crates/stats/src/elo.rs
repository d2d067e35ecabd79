//! Elo and its uncertainty, from counts of results.

use std::f64::consts::{LN_10, SQRT_2};

/// The normal distribution holds 95% within this many standard deviations.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
/// Normalized Elo for one standard deviation of a game's score.
pub const NELO_PER_DEVIATION: f64 = 800.0 / LN_10;

/// How often each score came up, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// Losses, draws and wins.
    Games([u64; 3]),
    /// Pairs of games that scored 0, ½, 1, 1½ and 2.
    Pairs([u64; 5]),
}

impl Sample {
    pub fn counts(&self) -> &[u64] {
        match self {
            Self::Games(counts) => counts,
            Self::Pairs(counts) => counts,
        }
    }

    pub fn games_per_trial(&self) -> f64 {
        (self.counts().len() / 2) as f64
    }
}

/// Probabilities of scores that are evenly spaced from 0 to 1.
pub struct Distribution(pub Vec<f64>);

impl Distribution {
    pub fn from_weights(weights: impl Iterator<Item = f64> + Clone) -> Self {
        let total: f64 = weights.clone().sum();
        Self(weights.map(|weight| weight / total).collect())
    }

    pub fn scores(&self) -> impl Iterator<Item = f64> {
        (0..self.0.len()).map(|step| step as f64 / (self.0.len() - 1) as f64)
    }

    pub fn mean_and_deviation(&self) -> (f64, f64) {
        let mean: f64 = self.scores().zip(&self.0).map(|(score, chance)| score * chance).sum();
        let variance: f64 = self.scores().zip(&self.0).map(|(score, chance)| (score - mean).powi(2) * chance).sum();
        (mean, variance.sqrt())
    }
}

/// A figure and half the width of its 95% interval. Either is not finite where the sample cannot tell.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Bounded {
    pub value: f64,
    pub margin: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: Bounded,
    pub normalized: Bounded,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
}

impl Estimate {
    pub fn of(sample: Sample) -> Self {
        let counts = sample.counts().iter().map(|&count| count as f64);
        let trials: f64 = counts.clone().sum();
        let (mean, deviation) = Distribution::from_weights(counts).mean_and_deviation();
        // Results that are all alike say nothing about their spread.
        let deviation = if deviation > 0.0 { deviation } else { f64::NAN };
        let error = deviation / trials.sqrt();
        let on_scale = |scale: &dyn Fn(f64) -> f64| Bounded {
            value: scale(mean),
            margin: (scale(mean + Z_95 * error) - scale(mean - Z_95 * error)) / 2.0,
        };
        let game_deviation = deviation * sample.games_per_trial().sqrt();
        Self {
            elo: on_scale(&elo_of_score),
            normalized: on_scale(&|score| (score - 0.5) / game_deviation * NELO_PER_DEVIATION),
            superiority: chance_of_being_positive(mean - 0.5, error),
        }
    }
}

pub(crate) fn chance_of_being_positive(estimate: f64, standard_error: f64) -> f64 {
    0.5 + 0.5 * libm::erf(estimate / (standard_error * SQRT_2))
}

fn elo_of_score(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(sample: Sample) -> String {
        let Estimate { elo, normalized, superiority } = Estimate::of(sample);
        let figures = [elo.value, elo.margin, normalized.value, normalized.margin, superiority * 100.0];
        figures.map(|figure| format!("{figure:.2}")).join(" ")
    }

    #[test]
    fn the_figures_are_those_of_fastchess() {
        assert_eq!(figures(Sample::Pairs([34, 54, 63, 64, 75])), "55.58 27.65 57.94 28.28 100.00");
        assert_eq!(figures(Sample::Pairs([332, 433, 498, 333, 334])), "-8.64 10.33 -9.17 10.96 5.05");
        assert_eq!(figures(Sample::Pairs([7895, 8757, 5685, 568, 9999])), "-21.04 2.95 -19.01 2.65 0.00");
        assert_eq!(figures(Sample::Games([96, 111, 136])), "40.70 30.43 49.77 36.77 99.60");
    }

    #[test]
    fn results_that_are_all_alike_claim_no_certainty() {
        assert_eq!(figures(Sample::Pairs([0, 0, 4, 0, 0])), "0.00 NaN NaN NaN NaN");
        assert_eq!(figures(Sample::Pairs([0, 0, 0, 0, 4])), "inf NaN NaN NaN NaN");
    }
}

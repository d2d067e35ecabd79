//! The model of win, draw and loss that makes the games' results most likely.

use std::collections::BTreeMap;

use ettu_eval::ChancesModel;

use crate::game::{ScoredGame, half_points};

const SCORE_STEP: f64 = 10.0;
const STAGE_STEPS: f64 = 12.0;
const MAX_SCORE: i16 = 800;
/// The least score of each band of a calibration.
const BANDS: [i16; 6] = [0, 30, 80, 150, 250, 400];

/// Losses, draws and wins, by the rounded score and stage.
#[derive(Default)]
pub struct Results(BTreeMap<(i16, u8), [f64; 3]>);

impl Results {
    pub fn add(&mut self, game: &ScoredGame, result: u8) {
        for (position, _, score) in game.plies().filter(|ply| (-MAX_SCORE..=MAX_SCORE).contains(&ply.2)) {
            let cell = (
                (f64::from(score) / SCORE_STEP).round() as i16,
                (ChancesModel::stage(&position) * STAGE_STEPS).round() as u8,
            );
            self.0.entry(cell).or_default()[usize::from(half_points(result, position.turn()))] += 1.0;
        }
    }

    fn log_likelihood(&self, model: &ChancesModel) -> f64 {
        let results = self.0.iter().flat_map(|(&cell, counts)| counts.iter().zip(chances(model, cell)));
        results.map(|(count, chance)| count * chance.max(1e-9).ln()).sum()
    }

    /// For each band of scores, how the leader fared, and what the fitted and the built-in model expect.
    pub fn calibration(&self, models: [ChancesModel; 2]) -> String {
        let mut bands = [[[0.0; 3]; 3]; BANDS.len()];
        for (&(score, stage), &counts) in &self.0 {
            let band = BANDS.iter().rposition(|&least| score.abs() * SCORE_STEP as i16 >= least).unwrap_or(0);
            let positions: f64 = counts.iter().sum();
            let [fitted, built_in] = models.map(|model| chances(&model, (score, stage)).map(|it| it * positions));
            for (sums, mut shares) in bands[band].iter_mut().zip([counts, fitted, built_in]) {
                if score >= 0 {
                    shares.reverse();
                }
                sums.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
            }
        }
        let mut text = "  per cent won, drawn and lost in held-out games\n".to_owned();
        text +=
            &format!("  {:>10}{:>11}{:>14}{:>14}{:>14}\n", "score from", "positions", "found", "fitted", "built in");
        for (least, columns) in BANDS.into_iter().zip(bands) {
            let positions: f64 = columns[0].iter().sum();
            let percents = columns.map(|sums| sums.map(|sum| format!("{:4.0}", 100.0 * sum / positions)).concat());
            if positions > 0.0 {
                text += &format!("  {least:>10}{positions:>11}  {}\n", percents.join("  "));
            }
        }
        text
    }

    /// Climbs one coefficient at a time, in ever smaller steps.
    pub fn fit(&self) -> ChancesModel {
        let model =
            |[a, b, c, d, percent]: [f64; 5]| ChancesModel { midpoint: [a, b], spread: [c, d], power: percent / 100.0 };
        let mut best = [100.0; 5];
        for step in [32.0, 8.0, 2.0, 0.5, 0.125] {
            loop {
                let moved = |(index, by): (usize, f64)| {
                    std::array::from_fn(|i| (best[i] + by * f64::from(i == index)).clamp(1.0, 5000.0))
                };
                let neighbours = (0..best.len()).flat_map(|index| [(index, step), (index, -step)]).map(moved);
                let here = self.log_likelihood(&model(best));
                let Some(better) = neighbours.into_iter().find(|&other| self.log_likelihood(&model(other)) > here)
                else {
                    break;
                };
                best = better;
            }
        }
        model(best)
    }
}

/// Of a loss, a draw and a win.
fn chances(model: &ChancesModel, (score, stage): (i16, u8)) -> [f64; 3] {
    let (score, stage) = (f64::from(score) * SCORE_STEP, f64::from(stage) / STAGE_STEPS);
    let (loss, win) = (model.win(-score, stage), model.win(score, stage));
    [loss, 1.0 - loss - win, win]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_calibration_takes_the_leaders_side() {
        let results = Results([((10, 0), [0.0, 2.0, 3.0]), ((-10, 0), [3.0, 1.0, 1.0])].into());
        let model = |midpoint| ChancesModel { midpoint: [midpoint; 2], spread: [5.0; 2], power: 1.0 };
        let table = results.calibration([model(100.0), model(300.0)]);
        let rows: Vec<_> = table.lines().skip(2).flat_map(str::split_whitespace).collect();
        assert_eq!(rows.join(" "), "80 10 60 30 10 50 50 0 0 100 0");
    }

    #[test]
    fn the_model_behind_the_results_is_found() {
        let truth = ChancesModel { midpoint: [210.0, 90.0], spread: [60.0, 110.0], power: 0.7 };
        let mut results = Results::default();
        for (score, stage) in (-50..=50).flat_map(|score| (0..=12).map(move |stage| (score, stage))) {
            let win = |sign: f64| truth.win(sign * f64::from(score) * SCORE_STEP, f64::from(stage) / STAGE_STEPS);
            results.0.insert((score, stage), [win(-1.0), 1.0 - win(-1.0) - win(1.0), win(1.0)]);
        }
        let found = results.fit();
        assert!((found.power - truth.power).abs() < 0.01, "{found:?}");
        for (found, truth) in
            [found.midpoint, found.spread].concat().into_iter().zip([truth.midpoint, truth.spread].concat())
        {
            assert!((found - truth).abs() < 2.0, "{found} is not {truth}");
        }
    }
}

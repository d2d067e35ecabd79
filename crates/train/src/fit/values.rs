//! Piece values by logistic regression: a side's expected points against what it has more of than the other side.

use std::collections::BTreeMap;

use ettu_core::{Bitboard, Color, Kind, PieceSet, Position};

use crate::game::{ScoredGame, is_quiet};

/// A pawn on each file, the four pieces, and the leap right.
const TERMS: usize = 13;
/// The games are dealt into this many groups, and the scatter of the groups' fits gives the error bars.
const GROUPS: usize = 10;
/// Student's t for 95% with nine degrees of freedom.
const T_95: f64 = 2.262;
/// A balance counts once it has lasted this many plies, so that no exchange is half done.
const SETTLED_PLIES: usize = 4;

type Balance = [i8; TERMS];

/// For each balance of White's, how often it stood, and White's points from those games.
#[derive(Default)]
struct Group(BTreeMap<Balance, (f64, f64)>);

#[derive(Default)]
pub struct Material([Group; GROUPS]);

fn balance(position: &Position) -> Balance {
    let count = |color: Color, term: usize| match term {
        ..8 => (position.pieces(color, Kind::Pawn) & Bitboard::file(term as u8) & !Bitboard::rank(color, 7)).len(),
        8..12 => position.pieces(color, Kind::ALL[term - 7]).len(),
        _ => position.may_leap(color).into(),
    };
    std::array::from_fn(|term| count(Color::White, term) as i8 - count(Color::Black, term) as i8)
}

impl Material {
    pub fn add(&mut self, game: &ScoredGame, result: u8, serial: usize) {
        let (mut standing, mut plies) = (balance(&game.start), 0);
        for (position, best, score) in game.plies() {
            let now = balance(&position);
            plies = if std::mem::replace(&mut standing, now) == now { plies + 1 } else { 0 };
            if plies >= SETTLED_PLIES && is_quiet(&position, best, score) {
                let (count, points) = self.0[serial % GROUPS].0.entry(now).or_default();
                (*count, *points) = (*count + 1.0, *points + f64::from(result) / 2.0);
            }
        }
    }

    /// Each value in average pawns, with its 95% bounds.
    pub fn table(&self, pieces: PieceSet) -> String {
        let fits = self.0.each_ref().map(Group::fit);
        let line = |term: usize| {
            let name = match term {
                ..8 => format!("{}-pawn", char::from(b'a' + term as u8)),
                8..12 => pieces.name_of(Kind::ALL[term - 7]).to_owned(),
                _ => "leap right".to_owned(),
            };
            let values = fits.map(|logits| 8.0 * logits[term] / logits[..8].iter().sum::<f64>());
            let mean = values.iter().sum::<f64>() / GROUPS as f64;
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (GROUPS - 1) as f64;
            (variance > 0.0)
                .then(|| format!("  {name:<10} {mean:5.2} ± {:.2}", T_95 * (variance / GROUPS as f64).sqrt()))
        };
        (0..TERMS).filter_map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Group {
    /// Newton's method. The faint ridge keeps a term that never varies at zero.
    fn fit(&self) -> [f64; TERMS] {
        let mut logits = [0.0; TERMS];
        for _ in 0..12 {
            // Each row is the Hessian's, followed by the gradient's entry.
            let mut system: [[f64; TERMS + 1]; TERMS] =
                std::array::from_fn(|row| std::array::from_fn(|column| 1e-3 * f64::from(row == column)));
            for (balance, (count, points)) in &self.0 {
                let x = balance.map(f64::from);
                let expected = 1.0 / (1.0 + (-x.iter().zip(logits).map(|(x, logit)| x * logit).sum::<f64>()).exp());
                for (row, x_row) in system.iter_mut().zip(x) {
                    (0..TERMS)
                        .for_each(|column| row[column] += count * expected * (1.0 - expected) * x_row * x[column]);
                    row[TERMS] += (points - count * expected) * x_row;
                }
            }
            logits.iter_mut().zip(solve(system)).for_each(|(logit, change)| *logit += change);
        }
        logits
    }
}

/// Gauss-Jordan elimination. A positive definite system needs no pivoting.
fn solve(mut system: [[f64; TERMS + 1]; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        let unit = system[pivot].map(|value| value / system[pivot][pivot]);
        system = system.map(|row| std::array::from_fn(|column| row[column] - row[pivot] * unit[column]));
        system[pivot] = unit;
    }
    system.map(|row| row[TERMS])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_values_behind_the_results_are_found() {
        let truth = [0.3, 0.2, 0.2, 0.5, 0.1, 0.2, 0.2, 0.3, 0.9, 1.0, 1.5, 2.7, 0.0];
        let (mut group, mut rng) = (Group::default(), fastrand::Rng::with_seed(1));
        for _ in 0..500 {
            let balance: Balance = std::array::from_fn(|term| if term < 12 { rng.i8(-1..=1) } else { 0 });
            let logit: f64 = balance.iter().zip(truth).map(|(&count, value)| f64::from(count) * value).sum();
            group.0.insert(balance, (100.0, 100.0 / (1.0 + (-logit).exp())));
        }
        for (found, truth) in group.fit().into_iter().zip(truth) {
            assert!((found - truth).abs() < 1e-3, "{found} is not {truth}");
        }
    }
}

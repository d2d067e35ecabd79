//! The lines that scripts read from Cute Chess and from fastchess, for a match of two engines.

use std::f64::consts::SQRT_2;

use crate::elo::{Estimate, Sample};
use crate::sprt::SprtState;
use crate::standings::Tally;

/// How the first engine stands against the second.
pub struct Duel<'a> {
    pub names: [&'a str; 2],
    pub tally: Tally,
    /// Losses, draws and wins, as White and as Black.
    pub by_colour: [[u64; 3]; 2],
    pub sprt: Option<SprtState>,
}

impl Duel<'_> {
    pub fn score(&self) -> String {
        format!("Score of {} vs {}: {}\n", self.names[0], self.names[1], record(self.tally.games))
    }

    /// The Elo is Cute Chess's, from single games. The SPRT is the one that decides the match.
    pub fn as_cute_chess(&self) -> String {
        let ([white, black], name) = (self.by_colour, self.names[0]);
        let sides = [
            (format!("{name} playing White"), white),
            (format!("{name} playing Black"), black),
            ("White vs Black".to_owned(), [0, 1, 2].map(|index| white[index] + black[2 - index])),
        ];
        let sides = sides.into_iter().filter(|(_, games)| *games != [0; 3]);
        let mut text: String = sides.map(|(title, games)| format!("...      {title}: {}\n", record(games))).collect();

        let [losses, draws, wins] = self.tally.games.map(|count| count as f64);
        let elo = Estimate::of(Sample::Games(self.tally.games)).elo;
        let margin = if wins + losses > 0.0 { elo.margin } else { 0.0 };
        let superiority = 50.0 + 50.0 * libm::erf((wins - losses) / (wins + losses).sqrt() / SQRT_2);
        let [elo, margin, superiority, drawn] =
            [elo.value, margin, superiority, 100.0 * draws / (losses + draws + wins)].map(|it| fixed(it, 1));
        text += &format!("Elo difference: {elo} +/- {margin}, LOS: {superiority} %, DrawRatio: {drawn} %\n");

        if let Some(state) = &self.sprt {
            let (lower, upper) = state.test.bounds();
            let verdict = state.accepted().map(|name| format!(" - {name} was accepted")).unwrap_or_default();
            let [llr, lbound, ubound] = [state.llr, lower, upper].map(three_digits);
            let share = fixed(100.0 * state.llr / upper, 1);
            text += &format!("SPRT: llr {llr} ({share}%), lbound {lbound}, ubound {ubound}{verdict}\n");
        }
        text
    }

    pub fn as_fastchess(&self, time_control: &str) -> String {
        let (tally @ Tally { games: [losses, draws, wins], pairs, .. }, [first, second]) = (self.tally, self.names);
        let Estimate { elo, normalized, superiority, .. } = Estimate::of(tally.sample());
        let [elo, normalized] =
            [elo, normalized].map(|it| format!("{} +/- {}", fixed(it.value, 2), fixed(it.margin, 2)));
        let (sample, games) = (tally.sample(), tally.game_count());
        let counts = sample.counts();
        let drawn = fixed(100.0 * counts[counts.len() / 2] as f64 / counts.iter().sum::<u64>() as f64, 2);
        let mut lines = vec![
            format!("Results of {first} vs {second} ({time_control}):"),
            format!("Elo: {elo}, nElo: {normalized}"),
            format!("LOS: {} %, DrawRatio: {drawn} %", fixed(100.0 * superiority, 2)),
            format!(
                "Games: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {:.1} ({:.2} %)",
                tally.points(),
                100.0 * tally.share()
            ),
        ];
        if matches!(sample, Sample::Pairs(_)) {
            let ratio = (pairs[3] + pairs[4]) as f64 / (pairs[0] + pairs[1]) as f64;
            lines[2] += &format!(", PairsRatio: {}", fixed(ratio, 2));
            // A level pair is two draws or a win and a loss, and every draw that is in no other pair is of the first.
            let two_draws = (draws.saturating_sub(pairs[1] + pairs[3]) / 2).min(pairs[2]);
            let ratio = (pairs[2] - two_draws) as f64 / two_draws as f64;
            lines.push(format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {}", fixed(ratio, 2)));
        }
        lines.extend(self.sprt.as_ref().map(|SprtState { llr, test, .. }| {
            let ((lower, upper), [elo0, elo1]) = (test.bounds(), test.elo);
            let share = 100.0 * llr / if *llr < 0.0 { -lower } else { upper };
            format!("LLR: {llr:.2} ({share:.1}%) ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}]")
        }));
        let verdict = self.sprt.as_ref().and_then(|state| {
            let [elo0, elo1] = state.test.elo;
            Some(format!("SPRT ([{elo0:.2}, {elo1:.2}]) completed - {} was accepted\n", state.accepted()?))
        });
        format!("{0}\n{1}\n{0}\n{2}", "-".repeat(50), lines.join("\n"), verdict.unwrap_or_default())
    }
}

/// Wins, losses, draws, the share of the points and the games.
fn record([losses, draws, wins]: [u64; 3]) -> String {
    let games = losses + draws + wins;
    format!("{wins} - {losses} - {draws}  [{:.3}] {games}", (2 * wins + draws) as f64 / (2 * games) as f64)
}

fn fixed(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").to_lowercase()
}

fn three_digits(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sprt;

    fn duel() -> Duel<'static> {
        let mut tally = Tally::default();
        (tally.games, tally.pairs) = ([15, 17, 28], [1, 3, 12, 10, 4]);
        let sprt = "elo0=0 elo1=20".parse::<Sprt>().unwrap().state(tally.sample());
        Duel { names: ["new", "old"], tally, by_colour: [[5, 8, 17], [10, 9, 11]], sprt: Some(sprt) }
    }

    #[test]
    fn cute_chess_s_lines() {
        assert_eq!(
            duel().score() + &duel().as_cute_chess(),
            "Score of new vs old: 28 - 15 - 17  [0.608] 60\n\
             ...      new playing White: 17 - 5 - 8  [0.700] 30\n\
             ...      new playing Black: 11 - 10 - 9  [0.517] 30\n\
             ...      White vs Black: 27 - 16 - 17  [0.592] 60\n\
             Elo difference: 76.5 +/- 76.9, LOS: 97.6 %, DrawRatio: 28.3 %\n\
             SPRT: llr 1.13 (38.5%), lbound -2.94, ubound 2.94\n"
        );
    }

    #[test]
    fn fastchess_s_lines() {
        assert_eq!(
            duel().as_fastchess("10+0.1").trim_matches(['-', '\n']),
            "Results of new vs old (10+0.1):\n\
             Elo: 76.49 +/- 63.08, nElo: 111.46 +/- 87.91\n\
             LOS: 99.35 %, DrawRatio: 40.00 %, PairsRatio: 3.50\n\
             Games: 60, Wins: 28, Losses: 15, Draws: 17, Points: 36.5 (60.83 %)\n\
             Ptnml(0-2): [1, 3, 12, 10, 4], WL/DD Ratio: 5.00\n\
             LLR: 1.13 (38.5%) (-2.94, 2.94) [0.00, 20.00]"
        );
    }
}

//! Figures and columns as text.

use std::fmt;

/// A number with its noun: `1 game`, `2 games`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn figure(value: f64, decimals: usize) -> String {
    if value.is_nan() { "n/a".to_owned() } else { format!("{value:.decimals$}") }
}

pub(crate) fn percent(share: f64, decimals: usize) -> String {
    figure(share * 100.0, decimals) + if share.is_nan() { "" } else { "%" }
}

pub(crate) fn wins_draws_losses([losses, draws, wins]: [u64; 3]) -> String {
    format!("+{wins} ={draws} -{losses}")
}

/// Aligns the column of `names` to the left and all others to the right.
pub(crate) fn write_columns(f: &mut fmt::Formatter<'_>, rows: &[Vec<String>], names: usize) -> fmt::Result {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(80);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in rows {
        let cells = row.iter().zip(&widths).enumerate();
        let align = |(column, (cell, &width))| {
            if column == names { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        };
        writeln!(f, "{}", cells.map(align).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

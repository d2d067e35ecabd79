//! The figures of many endings as one table, in Markdown that also reads well in a terminal.

use ettu_core::Color;

use super::summary::{Summary, Tally};
use crate::Material;

const RIGHTS: [([bool; 2], &str); 4] = [
    ([false, false], "no leap"),
    ([true, false], "White leaps"),
    ([false, true], "Black leaps"),
    ([true, true], "both leap"),
];

/// For White to move: the shares of wins, draws and losses by leap rights, and the longest win.
pub fn report(endings: &[(Material, Summary)]) -> String {
    let exists = |rights| endings.iter().any(|(_, summary)| summary.tally(rights, Color::White).positions() > 0);
    let columns: Vec<_> = RIGHTS.into_iter().filter(|&(rights, _)| exists(rights)).collect();
    let titles = columns.iter().map(|&(_, title)| if columns.len() > 1 { title } else { "shares" });
    let titles = ["ending"].into_iter().chain(titles).chain(["moves", "longest win"]);
    let mut rows = vec![titles.map(str::to_owned).collect::<Vec<_>>()];
    for (material, summary) in endings {
        let tallies = columns.iter().flat_map(|&(rights, _)| Color::ALL.map(|turn| summary.tally(rights, turn)));
        let longest = tallies.filter_map(|tally| tally.longest_win.as_ref()).max();
        let longest =
            longest.map(|(plies, fen)| [plies.div_ceil(2).to_string(), format!("`{}`", fen.trim_end_matches(" 0 1"))]);
        let shares = columns.iter().map(|&(rights, _)| shares(summary.tally(rights, Color::White)));
        rows.push([material.to_string()].into_iter().chain(shares).chain(longest.unwrap_or_default()).collect());
    }

    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells: String = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} ")).collect();
        cells + "|\n"
    };
    rows.iter().map(line).collect()
}

/// A star marks wins of which the move limit spoils some.
fn shares(tally: &Tally) -> String {
    let share = |count: u64| match 100.0 * count as f64 / tally.positions() as f64 {
        _ if count == 0 => "0".to_owned(),
        _ if count == tally.positions() => "100".to_owned(),
        ..0.5 => "<1".to_owned(),
        99.5.. => ">99".to_owned(),
        percent => format!("{percent:.0}"),
    };
    let star = if tally.late_wins > 0 { "*" } else { "" };
    format!("{}{star} / {} / {}", share(tally.wins), share(tally.draws), share(tally.losses))
}

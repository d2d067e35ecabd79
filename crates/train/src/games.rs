//! Games from either kind of file: data, or PGN with the scores that `ettu match` and `ettu tune` put in its comments.

use std::path::Path;

use ettu_core::Color;
use ettu_records::pgn::{GameResult, Node, Reader, Record};

use crate::data;
use crate::error::Error;
use crate::game::{ScoredGame, WIN, result_for};

pub fn is_pgn(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
}

pub fn for_each_game(path: &Path, mut visit: impl FnMut(&ScoredGame)) -> Result<(), Error> {
    if !is_pgn(path) {
        return data::for_each_game(path, visit);
    }
    let unreadable = |error: ettu_records::Error| Error::Request(error.to_string());
    for (number, entry) in (0..).zip(Reader::open(path).map_err(unreadable)?) {
        let record = entry.and_then(|entry| entry.record(None)).map_err(unreadable)?;
        let moves = record.line.moves.iter().map_while(|node| Some((node.mv?, score(node).unwrap_or(WIN)))).collect();
        visit(&ScoredGame { number, start: *record.start(), moves, result: result(&record) });
    }
    Ok(())
}

/// A book move and a mate have none.
fn score(node: &Node) -> Option<i16> {
    let pawns: f64 = node.comments.first()?.split_once('/')?.0.trim().parse().ok()?;
    Some((100.0 * pawns).round().clamp(f64::from(-WIN), f64::from(WIN)) as i16)
}

/// A forfeit says nothing about the scores before it.
fn result(record: &Record) -> Option<u8> {
    let is_earned = |reason: &str| ["normal", "adjudication"].iter().any(|it| it.eq_ignore_ascii_case(reason));
    let winners = [Some(Color::White), Some(Color::Black), None];
    let winner = winners.into_iter().find(|&winner| GameResult::from_winner(winner) == record.result)?;
    record.tags.get("Termination").is_none_or(is_earned).then(|| result_for(winner))
}

#[cfg(test)]
mod tests {
    use super::*;

    type ScoresAndResult = (Vec<i16>, Option<u8>);

    fn read(text: &str) -> Result<Vec<ScoresAndResult>, Error> {
        let (file, mut games) = (tempfile::NamedTempFile::with_suffix(".PGN").unwrap(), Vec::new());
        std::fs::write(&file, text).unwrap();
        for_each_game(file.path(), |game| {
            games.extend(game.has_scores().then(|| (game.moves.iter().map(|it| it.1).collect(), game.result)));
        })?;
        Ok(games)
    }

    #[test]
    fn scores_come_from_comments_and_a_forfeit_is_no_result() {
        let moves = "1. e4 {book} e5 {-0.29/12 0.1s} 2. Nf3 {+M9/20 0.1s}";
        let text = format!("{moves} 0-1\n\n[Termination \"time forfeit\"]\n\n{moves} 0-1\n\n{moves} *\n\n1. d4 1-0");
        assert_eq!(read(&text).unwrap(), [Some(0), None, None].map(|result| (vec![WIN, -29, WIN], result)));
    }
}

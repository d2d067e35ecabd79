//! Pyramids and knockouts.

use crate::support::{Arena, assert_has, tag};

fn pairings(arena: &Arena, file: &str) -> String {
    let players = |game| format!("{}{}{}", tag(game, "Round"), tag(game, "White"), tag(game, "Black"));
    arena.games(file).iter().map(players).collect::<Vec<_>>().join(" ")
}

#[test]
fn in_a_pyramid_each_engine_meets_those_before_it() {
    let arena = Arena::new();
    arena.output(
        "match MOCK name=a MOCK name=b MOCK name=c MOCK name=d -each depth=1 -tournament pyramid -maxmoves 1 \
         -pgnout a.pgn",
    );
    assert_eq!(pairings(&arena, "a.pgn"), "1ba 2ca 2cb 3da 3db 3dc");
}

/// `a` resigns at once, `b` only to `c`, which announces mate.
const KNOCKOUT: &str = "match MOCK name=a initstr=score~-900 MOCK name=b MOCK name=c initstr=mate~1 trust \
    -each depth=1 -resign movecount=1 score=500 -tournament knockout -games 2 -seeds 3";

#[test]
fn a_knockout_is_played_to_its_winner() {
    let arena = Arena::new();
    let out = arena.output(&format!("{KNOCKOUT} -pgnout a.pgn"));
    assert_eq!(pairings(&arena, "a.pgn"), "1bc 1cb 2ac 2ca");
    assert_has(&out, "Started game 4 of 4 (c vs a)");
    assert_has(&out, "Round 1: a has a bye\nRound 1: b 0 - 2 c\nRound 2: a 0 - 2 c\nWinner: c\n");
}

#[test]
fn a_knockout_resumes_from_any_of_its_games() {
    let arena = Arena::new();
    arena.output(&format!("{KNOCKOUT} -pgnout whole.pgn"));
    let games: Vec<_> = arena.games("whole.pgn").iter().map(|game| game.text().into_owned()).collect();
    for kept in [&[0][..], &[1, 3], &[0, 1, 2, 3]] {
        arena.write("a.pgn", kept.iter().map(|&index| games[index].as_str()).collect::<String>());
        let out = arena.output(&format!("{KNOCKOUT} -pgnout a.pgn -resume -concurrency 3"));
        assert_eq!(out.matches("Finished game").count(), 4 - kept.len());
        assert_has(&out, "Winner: c\n");
        assert_eq!(arena.contents(&["a.pgn"]), arena.contents(&["whole.pgn"]));
    }
}

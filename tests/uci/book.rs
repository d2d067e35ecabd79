//! `OwnBook` and `BookFile`.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::engine::{Engine, Output, run};

const ON: &str = "setoption name OwnBook value true";

fn book_file(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    fs::write(folder.path().join(name), bytes).unwrap();
    format!("setoption name BookFile value {}", folder.path().join(name).display())
}

fn is_from_book(output: &Output) -> bool {
    output.0.iter().any(|line| line == "info string book move")
}

#[test]
fn it_is_off_by_default_and_varies_the_games_once_it_is_on() {
    for variant in ["shatren", "chadarangam", "shatranj"] {
        let mut engine = Engine::start();
        assert!(!is_from_book(&engine.search(&format!("setoption name UCI_Variant value {variant}\ngo depth 1"))));
        engine.send(ON);
        // The engine's randomness has no seed, so there are enough games that chance cannot fail this.
        let mut play = |_| {
            let mut moves = Vec::new();
            for _ in 0..7 {
                let output = engine.search(&format!("position startpos moves {}\ngo depth 1", moves.join(" ")));
                assert!(output.errors().is_empty() && (is_from_book(&output) || !moves.is_empty()));
                moves.push(output.best_moves()[0].to_owned());
            }
            moves
        };
        let games: HashSet<_> = (0..60).map(&mut play).collect();
        assert!(games.len() >= 10 && games.iter().map(|game| &game[0]).collect::<HashSet<_>>().len() >= 3);
    }
}

#[test]
fn house_rules_never_get_another_game_s_book() {
    let folder = tempfile::tempdir().unwrap();
    let house = "setoption name UCI_Variant value shatren\nsetoption name Stalemate value win\ngo depth 1";
    let output = run(format!("{ON}\n{house}"));
    assert!(!is_from_book(&output) && output.errors().is_empty());

    let file = book_file(&folder, "b.pgn", "[Variant \"shatren\"]\n1. a3 *");
    let output = run(format!("{ON}\n{file}\n{house}"));
    output.assert_one_error("for other rules than shatren,Stalemate=win, so no book is used");
    assert!(!is_from_book(&output));
    let output = run(format!("{ON}\n{file}\nsetoption name UCI_Variant value shatranj\ngo depth 1"));
    output.assert_one_error("so the built-in one is used");
    assert!(is_from_book(&output));
}

#[test]
fn a_file_is_pgn_or_polyglot_and_a_bad_one_leaves_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = book_file(&folder, "నా book.pgn", "1. a4 {[%eval -0.12]} h5 {[%eval -0.12]} *");
    let output = run(format!("{ON}\n{pgn}\nposition startpos moves a2a4\ngo wtime 900000 btime 900000"));
    assert_eq!(output.0, ["info string book move", "info depth 0 score cp 12 pv h7h5", "bestmove h7h5"]);

    let h4 = (0x463b_9618_1691_fc9c_u128 << 64 | (15 << 6 | 31) << 48 | 1 << 32).to_be_bytes();
    let polyglot = book_file(&folder, "b.bin", h4);
    assert_eq!(run(format!("{polyglot}\n{ON}\ngo depth 99")).0, ["info string book move", "bestmove h2h4"]);
    assert!(!is_from_book(&run(format!("{polyglot}\ngo depth 1"))));
    assert!(!is_from_book(&run(format!("{polyglot}\n{ON}\nsetoption name BookFile value <empty>\ngo depth 1"))));

    for (bad, cause) in [
        (book_file(&folder, "bad.pgn", "1. e4 *\n\n1. Kf3 *"), "bad.pgn:3: move 1. Kf3"),
        (book_file(&folder, "bad.bin", "1. e4 *"), "not a Polyglot book"),
        ("setoption name BookFile value missing.pgn".to_owned(), "missing.pgn"),
    ] {
        let output = run(format!("{ON}\n{pgn}\n{bad}\ngo depth 1"));
        output.assert_one_error(cause);
        assert_eq!(output.best_moves(), ["a2a4"]);
    }
}

#[test]
fn analysis_is_never_answered_from_the_book_and_pondering_waits() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = Engine::start();
    engine.send(format!("{ON}\n{}", book_file(&folder, "b.pgn", "1. a4 *")));
    for go in ["go infinite\nstop", "go\nstop", "go mate 1", "go depth 1 searchmoves h2h3"] {
        assert!(!is_from_book(&engine.search(go)), "{go}");
    }
    engine.send("go ponder movetime 900000").until("info string book move");
    assert_eq!(engine.send("isready").until("readyok").0, ["readyok"]);
    assert_eq!(engine.search("ponderhit").0, ["bestmove a2a4"]);
}

//! `go mate`.

use crate::engine::{Engine, run};

/// The key, Ra6, is quiet and gives up the rook.
const TWO_MOVER: &str = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -";

#[test]
fn the_shortest_win_is_found_however_many_moves_are_allowed() {
    for moves in [2, 5, 999] {
        let output = run(format!("{TWO_MOVER} 0 1\ngo mate {moves}"));
        assert_eq!((output.score().as_str(), output.best_moves()), ("mate 2", vec!["a1a6"]));
        assert_eq!((output.last("pv", 9).len(), output.after("info string").len()), ("a1a6 b7a6 b6b7".len(), 0));
    }
}

#[test]
fn where_there_is_none_it_says_so_and_still_moves() {
    for (position, go) in [
        (format!("{TWO_MOVER} 0 1"), "1"),
        (format!("{TWO_MOVER} 99 1"), "2"),
        (format!("{TWO_MOVER} 0 1"), "2 searchmoves a1a2 a1a3"),
        ("position fen k7/8/8/8/8/8/8/K7 w - -".to_owned(), "255"),
    ] {
        let output = run(format!("{position}\ngo mate {go}"));
        assert_eq!(output.after("info string no mate in "), go.split(' ').take(1).collect::<Vec<_>>(), "{position}");
        assert_eq!(output.best_moves()[0].len(), 4);
    }
}

#[test]
fn a_search_cut_short_claims_nothing() {
    let mut engine = Engine::start();
    for limit in ["nodes 3000", "depth 3", "movetime 30", "wtime 50 btime 50", "\nstop"] {
        let output = engine.search(&format!("go mate 20 {limit}"));
        output.assert_legal_first_move();
        assert!(output.0.iter().all(|line| !line.contains("mate")), "{output:?}");
    }
}

#[test]
fn multipv_shows_further_keys() {
    let position = "position fen k7/P7/8/K7/8/8/8/8 w - -";
    let output = run(format!(
        "setoption name UCI_Variant value chadarangam\nsetoption name MultiPV value 9\n{position}\ngo mate 3"
    ));
    assert_eq!((output.after("info depth ").len(), output.score().as_str()), (2, "mate 1"));
}

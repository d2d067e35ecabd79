//! Input that is untidy or wrong.

use crate::engine::run;

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";

#[test]
fn a_refused_position_changes_nothing_and_leaves_nothing_to_search() {
    for (position, fault) in [
        ("fen 4k3/8/8/8/8/8/8/4R1K1 w - - 0 1", "Black is in check"),
        ("fen 8/8/8/8/8/8/8/4K3 w - - 0 1", "0 kings"),
        ("fen 3kk3/8/8/8/8/8/8/4K3 w - - 0 1", "2 kings"),
        ("fen 4k3/8/8/8/8/8/8/4K4 w - - 0 1", "rank 1 has 9 squares"),
        ("startpos moves d2d4 xyz e7e5", "move 2 of the position is refused: 'xyz'"),
        ("startpos moves d2d4 e7e5 e1e3", "move 3 of the position is refused: e1e3"),
        ("startpos d2d4", "'startpos d2d4'"),
        ("", "takes 'startpos'"),
        (&format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(60_000)), "1048576 bytes"),
    ] {
        let output = run(format!("position startpos moves e2e4\nposition {position}\nd\ngo depth 1"));
        assert!(
            matches!(output.errors()[..], [first, again] if first.contains(fault) && first == again),
            "{output:#?}"
        );
        assert_eq!((output.after("Fen: "), output.best_moves()), (vec![AFTER_E4], vec!["0000"]));
    }
    run("position fen x\nposition startpos\ngo depth 1").assert_legal_first_move();
}

#[test]
fn positions_are_read_whole() {
    let long_game = format!("startpos moves {}e2e4", "g1f3 g8f6 f3g1 f6g8 ".repeat(500));
    for (position, fen) in [
        ("fen 7k/8/8/8/8/8/8/KR6 w - - moves", "7k/8/8/8/8/8/8/KR6 w - - 0 1"),
        ("fen 7k/8/8/8/8/8/8/KR6 w - - 7 moves b1b2", "7k/8/8/8/8/8/1R6/K7 b - - 8 1"),
        ("fen 7k/8/8/8/8/8/8/KR6 w - - 3 10000", "7k/8/8/8/8/8/8/KR6 w - - 3 10000"),
        ("fen 4k3/8/8/8/8/8/8/4K3 w KQkq - 0 1", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"),
        ("fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"),
        ("\tStartPos  MOVES  \t E2E4 \r", AFTER_E4),
        (&long_game, &AFTER_E4.replace(" 0 1", " 0 1001")),
    ] {
        let output = run(format!("position {position}\nd"));
        assert_eq!((output.after("Fen: "), output.errors()), (vec![fen], vec![]));
    }
}

#[test]
fn untidy_lines_are_understood() {
    let output = run(b"\xEF\xBB\xBFuci\r\n\r\n  \tISREADY \r\njoho isready\r\xFF\xFE isready\ndebug on\ngo  depth\t5 ");
    assert_eq!((output.after("uciok").len(), output.after("readyok").len()), (1, 3));
    assert_eq!((output.last("depth", 1).as_str(), output.errors()), ("5", vec![]));
    run("go \nstop").assert_legal_first_move();
}

#[test]
fn what_is_not_understood_is_named_on_one_line() {
    run("isreadyx").assert_one_error("isreadyx");
    run(b"\xFF\xFE").assert_one_error("unknown command");
    run("setoption name a\x0Cbestmove\u{2028}a1a1 value 1").assert_one_error("'a bestmove a1a1'");
    run("setoption Hash 16").assert_one_error("setoption name NAME");
    assert!(run("x".repeat(100_000)).errors()[0].len() < 500);
}

#[test]
fn a_faulty_word_in_go_costs_only_itself() {
    let output = run("go joho depth 3");
    output.assert_one_error("joho");
    assert_eq!(output.last("depth", 1), "3");
    let output = run("go nodes depth 3");
    output.assert_one_error("nodes");
    assert_eq!(output.last("depth", 1), "3");
    crate::engine::Engine::start().search("go depth five").assert_legal_first_move();
}

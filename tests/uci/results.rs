//! What a search reports.

use crate::engine::{Engine, MATE_IN_ONE, run};

#[test]
fn mate_outranks_the_fifty_move_rule() {
    assert_eq!(run(format!("{MATE_IN_ONE}\ngo depth 3")).score(), "mate 1");
}

#[test]
fn the_hash_table_carries_no_result_across_the_fifty_move_clock() {
    let mut engine = Engine::start();
    for (clock, score) in [(0, "mate 2"), (98, "cp 0"), (97, "mate 2"), (0, "mate 2")] {
        assert_eq!(
            engine.search(&format!("position fen 7k/8/5K2/8/8/8/8/R7 w - - {clock} 80\ngo depth 8")).score(),
            score
        );
    }
}

#[test]
fn a_line_ends_where_a_repetition_ends_the_game() {
    let output = run("position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1\ngo depth 6 searchmoves f6g8");
    assert_eq!((output.score().as_str(), output.last("pv", 9).as_str()), ("cp 0", "f6g8"));
}

#[test]
fn multipv_gives_distinct_lines_best_first_and_no_more_than_there_are_moves() {
    let output = run("setoption name MultiPV value 5\ngo depth 4 searchmoves a2a3 h2h3");
    assert_eq!(output.after("info depth 4 ").len(), 2);

    let output = run("setoption name MultiPV value 5\ngo depth 7");
    let word_after = |line: &str, name| line.split(' ').skip_while(|&word| word != name).nth(1).unwrap().to_owned();
    let lines = output.after("info depth 7 ");
    let moves: std::collections::HashSet<String> = lines.iter().map(|line| word_after(line, "pv")).collect();
    assert_eq!((lines.len(), moves.len()), (5, 5));
    assert!(lines.is_sorted_by_key(|line| -word_after(line, "cp").parse::<i32>().unwrap()));
    assert_eq!(output.best_moves(), [word_after(lines[0], "pv")]);
}

#[test]
fn lines_that_are_shown_together_are_sorted_wherever_the_search_stops() {
    let mut engine = Engine::start();
    engine.send("setoption name MultiPV value 8\nposition startpos moves e2e4 c7c5 g1f3 d7d6 d2d4");
    for (nodes, skill) in (1..40).map(|step| (step * 611, if step % 4 == 0 { 3 } else { 20 })) {
        let output = engine.search(&format!("ucinewgame\nsetoption name Skill Level value {skill}\ngo nodes {nodes}"));
        let number = |line: &str, name| -> i32 {
            line.split(' ').skip_while(|&word| word != name).nth(1).unwrap().parse().unwrap()
        };
        for pair in output.after("info depth ").windows(2).filter(|pair| number(pair[1], "multipv") > 1) {
            assert!(number(pair[0], "cp") >= number(pair[1], "cp"), "{pair:#?}");
        }
    }
}

#[test]
fn a_pawn_that_no_game_could_have_left_unpromoted_gets_a_warning() {
    let output = run("setoption name UCI_Variant value chadarangam\nposition fen P7/8/8/7k/8/8/8/4K3 w - -");
    assert_eq!(output.0, ["info string warning: in a game the pawn on a8 would have become a rook"]);
}

#[test]
fn an_illegal_searchmove_is_named_and_passed_over() {
    let output = run("go depth 2 searchmoves e2e5");
    output.assert_one_error("e2e5");
    output.assert_legal_first_move();
    assert_eq!(run("go searchmoves e2e5 h2h4 depth 2").best_moves(), ["h2h4"]);
}

#[test]
fn with_no_legal_move_the_score_is_the_result() {
    for (variant, fen, score) in [
        ("chess", "R6k/8/6K1/8/8/8/8/8", "mate 0"),
        ("chess", "k7/P7/K7/8/8/8/8/8", "cp 0"),
        ("chadarangam", "k7/P7/K7/8/8/8/8/8", "mate 0"),
    ] {
        let output = run(format!("setoption name UCI_Variant value {variant}\nposition fen {fen} b - -\ngo depth 5"));
        assert_eq!((output.score().as_str(), output.best_moves()), (score, vec!["0000"]));
    }
}

#[test]
fn a_win_by_stalemate_is_reported_as_mate() {
    let output = run("setoption name UCI_Variant value chadarangam\nposition fen k7/P7/8/K7/8/8/8/8 w - -\ngo depth 5");
    assert_eq!(output.score(), "mate 1");
}

#[test]
fn moves_are_written_in_each_variants_form() {
    for (option, fen, mv, written) in [
        ("UCI_Variant value standard", "4k3/8/8/8/8/8/8/4K2R w K -", "e1h1", "e1g1"),
        ("UCI_Chess960 value true", "4k3/8/8/8/8/8/8/4K2R w H -", "e1h1", "e1h1"),
        ("UCI_Variant value chess960", "4k3/8/8/8/8/8/8/RK6 w A -", "b1a1", "b1a1"),
        ("UCI_Variant value shatren", "8/P3P2k/8/8/8/8/8/K7 w - -", "a7a8", "a7a8r"),
        ("UCI_Variant value shatren", "8/P3P2k/8/8/8/8/8/K7 w - -", "e7e8", "e7e8"),
    ] {
        let output = run(format!("setoption name {option}\nposition fen {fen}\ngo depth 2 searchmoves {mv}"));
        assert_eq!((output.best_moves(), output.errors()), (vec![written], vec![]));
    }
}

#[test]
fn chances_appear_only_when_asked_for() {
    assert_eq!(run("go depth 3").last("wdl", 3), "");
    let chances = run("setoption name UCI_ShowWDL value True\ngo depth 3").last("wdl", 3);
    assert_eq!(chances.split(' ').map(|share| share.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    assert_eq!(
        run(format!("setoption name UCI_ShowWDL value true\n{MATE_IN_ONE}\ngo depth 3")).last("wdl", 3),
        "1000 0 0"
    );
}

#[test]
fn a_board_crowded_with_queens_is_searched() {
    let fen = "kqqqqqqq/qqqqqqqq/qqqqqqqq/qq6/6QQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQK w - - 0 1";
    let output = run(format!("position fen {fen}\ngo movetime 100"));
    let position = ettu_core::Position::from_fen(ettu_core::Rules::default(), fen).unwrap();
    assert!(position.parse_uci(output.best_moves()[0]).is_ok());
}

#[test]
fn a_rating_holds_only_while_strength_is_limited_and_then_overrides_the_skill_level() {
    let depth = |options: &str| run(format!("{options}\ngo depth 9")).last("depth", 1).parse::<u32>().unwrap();
    let limited = "setoption name UCI_LimitStrength value true";
    assert_eq!(depth("setoption name UCI_Elo value 1000"), 9);
    assert!(depth(&format!("{limited}\nsetoption name UCI_Elo value 1000")) < 5);
    assert!(depth(&format!("{limited}\nsetoption name UCI_Elo value 2000\nsetoption name Skill Level value 0")) > 4);
}

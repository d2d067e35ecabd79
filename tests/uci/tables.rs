//! Solved endings.

use std::fs;
use std::path::Path;

use ettu_core::{Color, Game, Outcome};

use crate::engine::{Engine, Output, command, run};

/// In Chadarangam, White wins in 65 plies.
const LONG_WIN: &str = "8/8/8/8/8/2k5/7P/K7 w - - 0 1";
/// A queen against a rook, which takes a table of four men.
const FOUR_MEN: &str = "8/8/8/8/3r4/3k4/8/K1Q5 w - - 0 1";

fn set_up(rules: &str, fen: &str) -> String {
    format!("setoption name UCI_Variant value {rules}\nposition fen {fen}")
}

/// The score of each line of the last report, its length, and how it ends the game.
fn lines(rules: &str, fen: &str, output: &Output) -> Vec<(String, usize, Option<Outcome>)> {
    let all = output.after("info depth ");
    let last = &all[all.iter().rposition(|line| line.contains(" multipv 1 ")).unwrap()..];
    let describe = |line: &&str| {
        let (head, moves) = line.split_once(" pv ").unwrap();
        let game = Game::from_fen(rules.parse().unwrap(), &format!("{fen} moves {moves}")).unwrap();
        let score: Vec<&str> = head.split(' ').skip_while(|&word| word != "score").skip(1).take(2).collect();
        (score.join(" "), moves.split(' ').count(), game.outcome())
    };
    last.iter().map(describe).collect()
}

/// Every line runs to the end that its score promises.
#[track_caller]
fn assert_exact(rules: &str, fen: &str, output: &Output) {
    let mover = if fen.contains(" w ") { Color::White } else { Color::Black };
    for (score, plies, outcome) in lines(rules, fen, output) {
        let truth = match outcome.unwrap_or_else(|| panic!("a line does not end: {output:#?}")).winner {
            None => "cp 0".to_owned(),
            Some(winner) if winner == mover => format!("mate {}", plies.div_ceil(2)),
            Some(_) => format!("mate -{}", plies / 2),
        };
        assert_eq!(score, truth, "{output:#?}");
    }
}

fn build(folder: &Path, ending: &str) {
    let exit = command().arg("tables").arg(folder).args(["--variant", "chess", ending]).output().unwrap();
    assert!(exit.status.success(), "{exit:?}");
}

#[test]
fn three_men_need_no_set_up_and_every_line_is_exact_at_depth_one() {
    for (rules, fen, score) in [
        ("chadarangam", LONG_WIN, "mate 33"),
        ("chadarangam", "B7/8/8/8/8/3K4/8/1k6 b Kk - 0 1", "cp 0"),
        ("shatren", "8/8/8/8/6k1/8/4P3/K7 w Kk - 0 1", "cp 0"),
        ("shatren", "4Q3/8/8/8/8/8/1K6/4k3 b K - 0 1", "mate -4"),
        ("chess", "8/8/8/8/8/2k5/1R6/K7 w - - 0 1", "mate 16"),
    ] {
        let output = run(format!("{}\ngo depth 1", set_up(rules, fen)));
        assert_eq!(output.score(), score, "{fen}");
        assert_ne!(output.last("tbhits", 1), "0");

        let output = run(format!("setoption name MultiPV value 99\n{}\ngo depth 1", set_up(rules, fen)));
        let moves = Game::from_fen(rules.parse().unwrap(), fen).unwrap().position().legal_moves().len();
        assert_eq!(lines(rules, fen, &output).len(), moves);
        assert_exact(rules, fen, &output);
    }
}

#[test]
fn a_solved_draw_has_no_other_chances_and_searchmoves_still_holds() {
    let position = "setoption name UCI_ShowWDL value true\nposition fen 8/8/8/8/8/2k5/1R6/K7 w - -";
    let output = run(format!("{position}\ngo depth 3 searchmoves b2b3 b2c2"));
    assert_eq!((output.score().as_str(), output.last("wdl", 3).as_str()), ("cp 0", "0 1000 0"));
    assert!(["b2b3", "b2c2"].contains(&output.best_moves()[0]));
}

#[test]
fn a_win_that_comes_too_late_is_no_mate_unless_a_pawn_saves_it() {
    let score = |fen: &str| {
        let output = run(format!("position fen {fen} 90\ngo depth 1"));
        assert_exact("chess", &format!("{fen} 90"), &output);
        output.score()
    };
    assert_eq!([69, 70].map(|clock| score(&format!("8/8/8/8/8/2k5/1R6/K7 w - - {clock}"))), ["mate 16", "cp 0"]);
    assert!(score("7k/8/8/8/8/8/P7/K7 w - - 99").starts_with("mate "));
}

#[test]
fn the_search_finds_its_way_into_a_table_and_shows_the_whole_win() {
    let fen = "7k/8/8/8/8/8/r7/K5R1 w - - 0 1";
    let output = run(format!("position fen {fen}\ngo depth 1"));
    assert_eq!(output.best_moves(), ["a1a2"]);
    assert!(output.score().starts_with("mate ") && output.last("tbhits", 1) != "0");
    assert_exact("chess", fen, &output);
}

#[test]
fn a_long_mate_is_proved_from_the_tables() {
    let position = set_up("chadarangam", LONG_WIN);
    assert_eq!(run(format!("{position}\ngo mate 33")).score(), "mate 33");
    assert_eq!(run(format!("{position}\ngo mate 32")).after("info string "), ["no mate in 32"]);
}

#[test]
fn no_move_waits_for_a_solver_beyond_its_time() {
    let position = set_up("shatren", "N7/8/8/8/1kB5/8/8/1K6 w k - 0 1");
    for go in ["movetime 0", "wtime 1 btime 1", "infinite\nstop"] {
        let output = Engine::start().search(&format!("{position}\ngo {go}"));
        assert!(output.last("pv", 999).len() < 200 && output.best_moves()[0].len() == 4, "{output:#?}");
    }
}

#[test]
fn a_search_by_nodes_is_the_same_whatever_has_been_solved_before() {
    let (mut engine, search) =
        (Engine::start(), "ucinewgame\nposition fen 8/5k2/8/5p2/4P3/8/3K4/8 w - -\ngo nodes 9000");
    let first = engine.search(search);
    assert_ne!(first.last("tbhits", 1), "0");
    assert_eq!(engine.search(search).signature(), first.signature());
}

#[test]
fn a_weakened_engine_does_without_tables() {
    let output = run(format!("setoption name Skill Level value 5\n{}\ngo depth 3", set_up("chadarangam", LONG_WIN)));
    assert!(output.score().starts_with("cp ") && output.last("tbhits", 1) == "0");
}

#[test]
fn a_limited_strength_still_mates_a_bare_king() {
    for (rules, fen) in [
        ("chess", "8/5k2/8/8/1Q6/8/2K5/8 w - - 0 1"),
        ("chess", "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1"),
        ("chess", "8/8/3k4/8/8/8/8/RK5R w - - 0 1"),
        ("shatren", "8/8/8/3k4/8/8/8/RK6 w Kk - 0 1"),
        ("chadarangam", LONG_WIN),
    ] {
        let (mut engine, mut game) = (Engine::start(), Game::from_fen(rules.parse().unwrap(), fen).unwrap());
        let mut position = format!("setoption name UCI_Elo value 1400\n{} moves", set_up(rules, fen));
        while game.outcome().is_none() {
            let is_limited = game.position().turn() == Color::White;
            let output = engine
                .search(&format!("setoption name UCI_LimitStrength value {is_limited}\n{position}\ngo nodes 20000"));
            game.play(game.position().parse_uci(output.best_moves()[0]).unwrap()).unwrap();
            position += &format!(" {}", output.best_moves()[0]);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Color::White), "{position}");
    }
}

#[test]
fn a_repetition_that_can_be_forced_is_a_draw() {
    let fen = "8/8/8/Pk6/8/8/3K4/8 w K - 0 72 moves d2b1 b5a4 b1d2 a4b5 d2f1 b5c4 f1h2 c4d5";
    assert_eq!(run(format!("{}\ngo nodes 1", set_up("shatren", fen))).score(), "cp 0");
    assert_eq!(run(format!("{}\ngo mate 30", set_up("shatren", fen))).after("info string "), ["no mate in 30"]);
}

#[test]
fn one_syzygy_file_of_results_is_enough() {
    // A table that has one value for each side to move: short of a capture, the rook wins.
    let mut table = vec![0x71, 0xe8, 0x23, 0x5d, 0x41, 0x00, 0x66, 0x44, 0xee, 0xaa, 0x80, 4, 0x80, 0];
    table.resize(80, 0);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KRvKN.rtbw"), table).unwrap();
    let answer = |fen: &str| {
        let path = folder.path().display();
        let output = run(format!("setoption name SyzygyPath value {path}\nposition fen {fen} 90\ngo depth 8"));
        (output.score(), output.best_moves()[0].to_owned())
    };
    assert_eq!(answer("8/8/8/2K5/8/2n5/1k6/R7 w - - 0").0, "cp 20000");
    assert_eq!(answer("8/8/8/2K5/8/2n5/1k6/R7 w - - 97").0, "cp 0");
    assert_eq!(answer("8/8/8/2K5/8/2n5/1k6/R7 b - - 0"), ("cp 0".to_owned(), "b2a1".to_owned()));
}

#[test]
fn a_folder_that_is_missing_is_named() {
    for option in ["TablePath", "SyzygyPath"] {
        let output = run(format!("setoption name {option} value no/such folder\ngo depth 2"));
        output.assert_one_error("no/such folder");
        output.assert_legal_first_move();
    }
}

#[test]
fn tables_on_disk_serve_every_front_end_until_they_are_damaged() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().join("My Tables");
    build(&folder, "KQvKR");
    let (name, go) = (folder.to_str().unwrap(), format!("position fen {FOUR_MEN}\ngo depth 1"));

    let mut engine = Engine::start();
    let output = engine.search(&format!("setoption name TablePath value {name}\n{go}"));
    assert_exact("chess", FOUR_MEN, &output);
    let moves: i64 = output.score().strip_prefix("mate ").unwrap().parse().unwrap();
    let five_men = "8/8/8/8/3r4/3k4/1b6/K1Q5 w - - 0 1";
    assert_exact("chess", five_men, &engine.search(&format!("position fen {five_men}\ngo depth 3 searchmoves c1b2")));
    assert!(engine.search(&format!("setoption name TablePath value <empty>\n{go}")).score().starts_with("cp "));

    let thinking = run(format!("xboard\negtpath ettu {name}\nforce\nsetboard {FOUR_MEN}\npost\nsd 1\ngo"));
    assert!(thinking.0[0].starts_with(&format!("1 {} ", 100_000 + moves)), "{thinking:?}");

    let analyse = |more: &[&str]| {
        let exit = command().args(["analyse", FOUR_MEN, "--depth", "1", "--tables", name]).args(more).output().unwrap();
        String::from_utf8([exit.stdout, exit.stderr].concat()).unwrap()
    };
    assert!(analyse(&[]).contains("This ending is solved"));
    let line = &serde_json::from_str::<serde_json::Value>(&analyse(&["--json"])).unwrap()["lines"][0];
    assert_eq!((line["solved"].as_bool(), line["score"]["mate"].as_i64()), (Some(true), Some(moves)));
    assert!(analyse(&["--variant", "chadarangam"]).contains("holds no tables for chadarangam"));

    let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let file = files.find(|path| path.to_string_lossy().contains("KQvKR")).unwrap();
    let mut bytes = fs::read(&file).unwrap();
    let start = bytes.len() / 8;
    bytes[start..].iter_mut().step_by(64).for_each(|byte| *byte ^= 1);
    fs::write(&file, bytes).unwrap();
    let output = run(format!("setoption name TablePath value {name}\n{go}"));
    output.assert_one_error("KQvKR");
    assert_eq!(output.best_moves().len(), 1);
}

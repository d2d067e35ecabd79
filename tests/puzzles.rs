//! `ettu puzzles`, as users run it.

use std::fs;
use std::process::{Command, Output};

use ettu_records::pgn::{Reader, Record};
use tempfile::TempDir;

/// Black overlooks a mate in two, twice.
const MISSED_MATE: &str = "[White \"Lucky\"]\n[FEN \"3r2k1/3r1ppp/8/8/8/Q7/5PPP/2R3K1 b - - 0 1\"]\n\n\
    1... Kh8 2. Qa4 Kg8 3. Qa3 Kh8 *\n\n";
const FORK: &str = "[Variant \"chadarangam\"]\n[FEN \"q3k3/8/8/3N4/8/8/PP6/4K3 w - - 0 1\"]\n\n1. a3 *\n\n";

fn run(folder: &TempDir, games: &str, flags: &[&str]) -> Output {
    fs::write(folder.path().join("games.pgn"), games).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
    command.current_dir(folder).args(["puzzles", "games.pgn", "--nodes", "100000"]).args(flags).output().unwrap()
}

fn puzzles(pgn: &[u8]) -> Vec<Record> {
    Reader::new(pgn, "output").map(|entry| entry.unwrap().record(None).unwrap()).collect()
}

fn themes(output: &Output) -> Vec<String> {
    puzzles(&output.stdout).iter().map(|puzzle| puzzle.tags.get("Theme").unwrap().to_owned()).collect()
}

fn complaint(output: &Output) -> String {
    assert!(!output.status.success());
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_missed_win_is_written_once_with_its_tags_and_on_any_threads() {
    let (folder, games) = (tempfile::tempdir().unwrap(), [MISSED_MATE, FORK, MISSED_MATE].concat());
    let output = run(&folder, &games, &["--threads", "1"]);
    assert_eq!(themes(&output), ["mate in 2, sacrifice", "fork, ending, material"]);
    let mate = &puzzles(&output.stdout)[0];
    assert_eq!(["White", "Goal"].map(|tag| mate.tags.get(tag)), [Some("Lucky"), Some("win")]);
    assert!(matches!(mate.tags.get("Difficulty"), Some("2" | "3" | "4")) && mate.line.moves.len() == 3);

    assert!(run(&folder, &games, &["--threads", "3", "-o", "puzzles.pgn"]).status.success());
    assert_eq!(fs::read(folder.path().join("puzzles.pgn")).unwrap(), output.stdout);
}

#[test]
fn themes_choose_and_count_the_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let games = [MISSED_MATE, FORK, &FORK.replace("PP6", "P6P")].concat();
    assert_eq!(themes(&run(&folder, &games, &["--theme", "fork"])).len(), 2);
    assert_eq!(themes(&run(&folder, &games, &["--theme", "fork=1,leap"])), ["fork, ending, material"]);
    assert!(complaint(&run(&folder, &games, &["--theme", "pin"])).contains("the themes are stalemate, "));
    assert!(complaint(&run(&folder, &games, &["--theme", "fork=0"])).contains("1 or more"));
}

#[test]
fn a_bad_game_is_named_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let output = run(&folder, &format!("1. e4 Ke7 *\n\n{FORK}"), &[]);
    assert!(complaint(&output).contains("games.pgn:1: move 1... Ke7") && themes(&output).len() == 1);

    assert!(complaint(&run(&folder, FORK, &["-o", "games.pgn"])).contains("games.pgn"));
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn")).unwrap(), FORK);
    fs::write(folder.path().join("old.pgn"), FORK).unwrap();
    run(&folder, "1. e4 *", &["-o", "old.pgn"]);
    assert_eq!(fs::read_to_string(folder.path().join("old.pgn")).unwrap(), FORK);
}

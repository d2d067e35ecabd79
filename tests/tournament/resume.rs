//! However a tournament is cut up or cut short, its games come out the same.

use std::process::Stdio;

use crate::support::{Arena, assert_has, wait_until};

const MATCH: &str = "match -variant chadarangam MOCK name=a MOCK name=b -each depth=1 -rounds 6 -games 2 -maxmoves 20";

/// An arena with the uninterrupted tournament in `whole.pgn`, and that run's tables.
fn played_whole() -> (Arena, String) {
    let arena = Arena::new();
    let out = arena.output(&format!("{MATCH} -pgnout whole.pgn"));
    (arena, tables(&out).to_owned())
}

fn tables(out: &str) -> &str {
    let tables = out.split_once("\n\n").unwrap().1;
    tables.split_once("\n...      ").unwrap().0
}

#[test]
fn after_a_kill_resuming_plays_exactly_the_missing_games() {
    let (arena, whole_tables) = played_whole();
    // The pause holds each table after its first game.
    let mut command = arena.command(&format!("{MATCH} -pgnout a.pgn -concurrency 3 -wait 100000"));
    let mut referee = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| arena.read("a.pgn").matches("\n\n").count() == 6);
    referee.kill().and_then(|()| referee.wait()).unwrap();
    let before = arena.read("a.pgn");
    assert_eq!(arena.games("a.pgn").len(), 3);

    let out = arena.output(&format!("{MATCH} -pgnout a.pgn -concurrency 2 -resume"));
    assert_eq!((out.matches("Finished game").count(), tables(&out)), (9, whole_tables.as_str()));
    assert!(arena.read("a.pgn").starts_with(&before));
    assert_eq!(arena.contents(&["a.pgn"]), arena.contents(&["whole.pgn"]));
    assert_has(&arena.output(&format!("{MATCH} -pgnout a.pgn -resume")), "Playing 0 games");
}

#[test]
fn resuming_fills_holes_and_sets_half_a_game_aside() {
    let (arena, _) = played_whole();
    let games: Vec<_> = arena.games("whole.pgn").iter().map(|game| game.text().trim().to_owned()).collect();
    let half = &games[8][..games[8].len() - 30];
    arena.write("a.pgn", format!("[Event \"Other\"]\n\n1. e4 *\n\n{}\n\n{}\n\n{half}", games[5], games[0]));

    let ran = arena.run(&format!("{MATCH} -pgnout a.pgn -resume"));
    assert_eq!((ran.code, ran.out.matches("Finished game").count()), (Some(0), 10));
    assert_eq!(arena.contents(&["a.pgn"])[1..], arena.contents(&["whole.pgn"]));
    assert_eq!(arena.read("a.pgn.torn").trim(), half.trim());
    assert_has(&ran.err, "a.pgn.torn");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games() {
    let (arena, _) = played_whole();
    let referee = arena.command(&format!("{MATCH} -pgnout a.pgn"));
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -f 10 && exec \"$@\"", "sh"]).arg(referee.get_program()).args(referee.get_args());
    let ran = crate::support::Ran::from(limited.current_dir(arena.path("")).output().unwrap());
    assert_has(&ran.err, "error: a.pgn: ");
    assert!(ran.code == Some(1) && (1..12).contains(&arena.games("a.pgn").len()));

    arena.output(&format!("{MATCH} -pgnout a.pgn -resume"));
    assert_eq!(arena.contents(&["a.pgn"]), arena.contents(&["whole.pgn"]));
}

#[test]
fn more_rounds_extend_a_tournament_but_other_flags_make_another() {
    let (arena, _) = played_whole();
    assert_has(&arena.output(&format!("{MATCH} -pgnout whole.pgn -resume -rounds 7")), "Playing 2 games");
    let before = arena.read("whole.pgn");
    assert_has(&arena.refusal(&format!("{MATCH} -pgnout whole.pgn -resume -srand 9")), "another tournament");

    arena.output(&format!("{MATCH} -pgnout whole.pgn -srand 9 -rounds 1"));
    assert!(arena.read("whole.pgn").starts_with(&before));
    assert_eq!(arena.games("whole.pgn").len(), 16);
}

#[test]
fn other_settings_or_adjudication_are_refused_by_name() {
    let (arena, _) = played_whole();
    let before = arena.read("whole.pgn");
    for (flags, name) in [
        ("-maxmoves 21", "-maxmoves"),
        ("-resign movecount=1 score=9", "-resign"),
        ("-draw movecount=1 score=9", "-draw"),
        ("-each initstr=score~5", "initstr="),
        ("-each trust", "trust"),
    ] {
        assert_has(&arena.refusal(&format!("{MATCH} -pgnout whole.pgn -resume -rounds 7 {flags}")), name);
    }
    assert_eq!(arena.read("whole.pgn"), before);
}

#[cfg(unix)]
#[test]
fn another_program_is_refused_and_a_rebuilt_or_moved_one_is_reported() {
    use std::os::unix::fs::PermissionsExt;

    let arena = Arena::new();
    let build = |name, version| {
        arena.write(name, format!("#!/bin/sh\n# {version}\nexec '{}'\n", env!("CARGO_BIN_EXE_ettu")));
        std::fs::set_permissions(arena.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    };
    let line =
        |command, file| format!("match -engine cmd=./{command} MOCK -each depth=1 -games 2 -maxmoves 2 -pgnout {file}");
    [("one", 1), ("copy", 1), ("two", 2)].into_iter().for_each(|(name, version)| build(name, version));
    arena.output(&line("one", "a.pgn"));
    assert_eq!(arena.run(&line("one", "a.pgn -resume")).err, "");
    assert_has(&arena.refusal(&line("two", "a.pgn -resume")), "another cmd=");
    assert_has(&arena.run(&line("copy", "a.pgn -resume")).err, "its program is the same");

    // Even where it plays the same moves, another engine's games are others, and each run resumes its own.
    arena.output(&line("two", "b.pgn"));
    arena.write("both.pgn", arena.read("a.pgn") + &arena.read("b.pgn"));
    assert_has(&arena.output(&line("two", "both.pgn -resume")), "after 2 already played");
    build("one", 3);
    assert_has(&arena.run(&line("one", "a.pgn -resume")).err, "program has changed");
    arena.output(&line("one", "c.pgn"));
    assert!(arena.output("stats a.pgn b.pgn c.pgn both.pgn").starts_with("6 games"));
}

#[test]
fn shards_add_up_to_the_whole() {
    let (arena, whole_tables) = played_whole();
    for shard in 1..=4 {
        arena.output(&format!("{MATCH} -shard {shard}/4 -pgnout {shard}.pgn"));
    }
    assert_eq!(arena.contents(&["1.pgn", "2.pgn", "3.pgn", "4.pgn"]), arena.contents(&["whole.pgn"]));
    assert!(arena.output("stats 4.pgn 3.pgn 2.pgn 1.pgn").starts_with(&whole_tables));
}

#[test]
fn a_second_run_of_the_same_games_is_refused_while_the_first_lives() {
    let arena = Arena::new();
    let mut command = arena.command(&format!("{MATCH} -pgnout a.pgn -resume -shard 1/2 -wait 100000"));
    let mut first = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| arena.read("a.pgn").matches("\n\n").count() == 2);
    for flags in ["-pgnout a.pgn -shard 1/2", "-pgnout ./a.pgn", "-pgnout a.pgn -shard 3/4"] {
        assert_has(&arena.refusal(&format!("{MATCH} -resume {flags}")), "another run is playing these games");
    }
    arena.output(&format!("{MATCH} -pgnout a.pgn -resume -shard 2/2"));
    arena.output(&format!("{MATCH} -pgnout b.pgn -resume"));

    first.kill().and_then(|()| first.wait()).unwrap();
    arena.output(&format!("{MATCH} -pgnout a.pgn -resume"));
    assert_eq!(arena.contents(&["a.pgn"]), arena.contents(&["b.pgn"]));
    assert_eq!(arena.path("").read_dir().unwrap().count(), 2, "a lock file is left");
}

#[test]
fn shards_can_share_a_file() {
    let (arena, _) = played_whole();
    let start = |shard| {
        arena.command(&format!("{MATCH} -shard {shard}/3 -pgnout a.pgn -resume")).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut shard in [1, 2, 3].map(start) {
        assert!(shard.wait().unwrap().success());
    }
    assert_eq!(arena.contents(&["a.pgn"]), arena.contents(&["whole.pgn"]));
}

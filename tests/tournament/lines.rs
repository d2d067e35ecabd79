//! A book of lines: `ettu book --positions`, and its use in matches.

use std::collections::HashSet;

use serde_json::Value;

use crate::support::{Arena, assert_has, tag, wait_until};

#[test]
fn a_run_that_was_killed_goes_on_to_the_very_same_book_on_other_threads() {
    let (arena, line) = (Arena::new(), "book --variant chadarangam,KingLeap=none --nodes 200 --positions 70");
    // Only a run that cannot finish is sure to be caught at work.
    let mut run = arena.command(&format!("{line}00 --threads 1 -o killed.pgn")).spawn().unwrap();
    wait_until(|| arena.read("killed.pgn").contains("2. "));
    run.kill().unwrap();
    run.wait().unwrap();
    let positions = arena.output(&format!("{line} -o killed.pgn"));
    let positions = positions.split(' ').nth_back(1).unwrap();

    let said = arena.output(&format!("{} --threads 3 -o whole.pgn", line.replace("70", positions)));
    assert_has(&said, &format!("moves for {positions} positions"));
    assert_eq!(arena.read("killed.pgn"), arena.read("whole.pgn"));
    assert_eq!(arena.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_book_is_never_replaced_and_bad_requests_are_named() {
    let arena = Arena::new();
    arena.output("book --positions 2 --nodes 100 -o b.pgn");
    let book = arena.read("b.pgn");
    for (flags, cause) in [
        ("-n 1 -o b.pgn", "b.pgn is a grown book"),
        ("--variant shatren --built-in -o b.pgn", "b.pgn is a grown book"),
        ("--positions 3 -o b.pgn", "was grown with --nodes 100"),
        ("--positions 3 -o b.epd", "must end in .pgn"),
        ("--positions 20001 -o b.pgn", "from 1 to 20000"),
        ("--variant shatren,KingLeap=once --built-in", "has no built-in book"),
    ] {
        assert_has(&arena.refusal(&format!("book {flags}")), cause);
    }
    for flags in ["--positions 3", "--positions 3 --plies 4 -o c.pgn", "--nodes 5", "--built-in --seed 1"] {
        assert_eq!(arena.run(&format!("book {flags}")).code, Some(2), "{flags}");
    }
    assert_eq!(arena.read("b.pgn"), book);
}

fn openings(arena: &Arena, flags: &str) -> Vec<(String, u64)> {
    let json: Value = serde_json::from_str(&arena.output(&format!("stats --json a.pgn {flags}"))).unwrap();
    let games = |opening: &Value| ["wins", "draws", "losses"].map(|key| opening[key].as_u64().unwrap()).iter().sum();
    let openings = json["tables"][0]["openings"].as_array().unwrap().iter();
    openings.map(|opening| (opening["name"].as_str().unwrap().to_owned(), games(opening))).collect()
}

#[test]
fn a_match_plays_a_book_s_lines_from_the_first_move_and_stats_groups_by_them() {
    let arena = Arena::new();
    arena.output("book --variant shatren --built-in -o b.pgn");
    let line = "MOCK MOCK -each depth=1 -rounds 8 -games 2 -repeat -maxmoves 1 -openings file=b.pgn plies=4";
    arena.output(&format!("match -variant shatren {line} -pgnout a.pgn"));
    let (book, mut lines) = (ettu_book::Book::built_in("shatren".parse().unwrap()).unwrap(), HashSet::new());
    for entry in arena.games("a.pgn") {
        let (mut game, plies) = (entry.game(None).unwrap(), entry.comments().filter(|it| it == "book").count());
        assert!((1..=4).contains(&plies) && tag(&entry, "FEN").is_empty(), "{}", entry.text());
        lines.insert(game.moves()[..plies].to_vec());
        while let Some(mv) = game.undo() {
            assert!(game.moves().len() >= plies || book.moves(&game).iter().any(|known| known.mv == mv));
        }
    }
    let (whole, first) = (openings(&arena, ""), openings(&arena, "--plies 1"));
    assert!(lines.len() == 8 && whole.len() == 8);
    assert!(whole.iter().all(|(name, games)| name.starts_with("1. ") && *games == 2), "{whole:?}");
    assert_eq!(first.len(), lines.iter().map(|line| line[0]).collect::<HashSet<_>>().len());
    assert!(first.len() >= 3 && first.iter().all(|(name, _)| name.split(' ').count() == 2), "{first:?}");

    let refusal = arena.refusal(&format!("match -variant shatren,Stalemate=win {line}"));
    assert_has(&refusal, "b.pgn:1: this book is for shatren, and not for shatren,Stalemate=win");
}

#[test]
fn an_engine_s_own_book_may_be_pgn_of_the_match_s_rules() {
    let arena = Arena::new();
    arena.write("b.pgn", "[Variant \"shatren\"]\n\n1. Kf3 h6 2. a3 *");
    let line = "MOCK MOCK -each depth=1 book=b.pgn -maxmoves 3 -pgnout a.pgn";
    arena.output(&format!("match -variant shatren {line}"));
    assert_has(&arena.read("a.pgn"), "1. Kf3 {book} 1... h6 {book} 2. a3 {book}");
    assert_has(&arena.refusal(&format!("match -variant chadarangam {line}")), "for other rules than chadarangam");
}

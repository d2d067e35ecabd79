//! Tournaments that the first release began. It wrote the files in `release`, with these flags.

use std::collections::HashSet;

use crate::support::{Arena, assert_has, tag};

const MADE: &str = "match -variant shatren MOCK name=a MOCK name=b -each depth=1 -rounds 5 -games 2 -maxmoves 2";
const MADE_PGN: &str = include_str!("release/made.pgn");
/// `ettu book --variant shatren --seed 7 --count 5`.
const MADE_EPD: &str = include_str!("release/made.epd");

/// The first games of a file.
fn first(games: usize, pgn: &str) -> String {
    pgn.split_inclusive("\n\n").take(2 * games).collect()
}

/// Each game's place in the schedule, its White and its opening.
fn fixtures(arena: &Arena, file: &str) -> Vec<[String; 4]> {
    let describe = |game: &ettu_records::pgn::Entry| {
        let [schedule, white, fen] = ["Schedule", "White", "FEN"].map(|name| tag(game, name).to_owned());
        let book = game.comments().filter(|comment| comment == "book").count();
        [schedule, white, fen, format!("{:?}", &game.game(None).unwrap().moves()[..book])]
    };
    arena.games(file).iter().map(describe).collect()
}

#[test]
fn one_with_a_file_of_openings_resumes() {
    let (arena, pgn) = (Arena::new(), include_str!("release/listed.pgn"));
    arena.write("whole.pgn", pgn);
    arena.write("a.pgn", first(3, pgn));
    arena.write("b.pgn", "1. e4 e5 *\n\n1. d4 d5 *\n\n1. c4 c5 *\n");
    let out = arena.output(
        "match MOCK name=a MOCK name=b MOCK name=c option.Hash=2 -each tc=40/60+1 depth=1 -games 2 -repeat \
         -openings file=b.pgn order=random -srand 3 -maxmoves 2 -pgnout a.pgn -resume",
    );
    assert_has(&out, "Playing 3 games of chess, after 3 already played");
    assert_eq!(fixtures(&arena, "a.pgn"), fixtures(&arena, "whole.pgn"));
}

#[test]
fn one_that_made_its_openings_resumes_with_them_when_they_are_given() {
    let arena = Arena::new();
    arena.write("whole.pgn", MADE_PGN);
    arena.write("a.pgn", first(3, MADE_PGN));
    let line = format!("{MADE} -srand 7 -pgnout a.pgn -resume openings=old.epd");

    let lines: Vec<_> = MADE_EPD.lines().collect();
    arena.write("old.epd", lines[..4].join("\n"));
    assert_has(&arena.refusal(&line), "old.epd has 4 openings, and the schedule needs 5");
    arena.write("old.epd", [&lines[1..], &lines[..1]].concat().join("\n"));
    assert_has(&arena.refusal(&line), "old.epd does not hold this tournament's openings");

    arena.write("old.epd", MADE_EPD);
    arena.output(&line);
    assert_eq!(fixtures(&arena, "a.pgn"), fixtures(&arena, "whole.pgn"));
}

#[test]
fn without_them_its_pairs_stay_whole_and_its_openings_distinct() {
    let arena = Arena::new();
    arena.write("a.pgn", first(5, MADE_PGN));
    arena.output(&format!("{MADE} -srand 7 -pgnout a.pgn -resume"));
    assert_whole_pairs(&arena);
    assert!(arena.read("a.pgn").starts_with(&first(5, MADE_PGN)));
}

fn assert_whole_pairs(arena: &Arena) {
    let openings: Vec<_> = fixtures(arena, "a.pgn").into_iter().map(|[_, _, fen, _]| fen).collect();
    assert!(openings.len() == 10 && openings.chunks(2).all(|pair| pair[0] == pair[1]), "{openings:?}");
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 5);
}

#[test]
fn a_release_that_judges_openings_otherwise_is_found_out() {
    // Such a release refuses this one's first opening, so that its own come one place earlier.
    let arena = Arena::new();
    let book = arena.output("book --variant shatren --seed 7 --count 6");
    arena.write("other.epd", book.split_once('\n').unwrap().1);
    arena.output(&format!("{MADE} -srand 7 -pgnout whole.pgn -resume openings=other.epd"));
    let begun = first(3, &arena.read("whole.pgn"));
    arena.write("a.pgn", &begun);

    let ran = arena.run(&format!("{MADE} -srand 7 -pgnout a.pgn -resume"));
    assert_has(&ran.err, "`ettu book --variant shatren --seed 7 --count 5 --output old.epd`");
    assert!(ran.code == Some(0) && arena.read("a.pgn").starts_with(&begun));
    assert_whole_pairs(&arena);

    arena.output(&format!("{MADE} -srand 7 -pgnout own.pgn -rounds 2"));
    assert_eq!(arena.run(&format!("{MADE} -srand 7 -pgnout own.pgn -resume")).err, "");
}

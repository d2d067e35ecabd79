//! The files that a tournament writes.

use crate::support::{Arena, assert_has};

const MATCH: &str = "match MOCK name=a MOCK name=b -each depth=1 -games 2 -maxmoves 2";

#[test]
fn no_output_may_be_an_input_or_another_output() {
    let arena = Arena::new();
    arena.write("o.pgn", "1. e4 *\n");
    std::fs::hard_link(arena.path("o.pgn"), arena.path("link")).unwrap();
    for (flags, other) in [
        ("-openings file=o.pgn -pgnout o.pgn", "-openings"),
        ("-openings file=o.pgn -epdout file=link append=false", "-openings"),
        ("-openings file=o.pgn -log file=./o.pgn append=false", "-openings"),
        ("-openings file=o.pgn -each stderr=link", "-openings"),
        ("-each book=o.pgn -pgnout link", "book="),
        ("-engine cmd=./o.pgn -pgnout link", "cmd="),
        ("-engine cmd=python3~o.pgn -pgnout link", "cmd="),
        ("-engine cmd=python3 arg=o.pgn -pgnout link", "arg="),
        ("-each option.EvalFile=o.pgn -pgnout link", "an engine's option"),
        ("-pgnout link -resume openings=o.pgn", "-resume openings="),
        ("-pgnout o.pgn -log file=link append=false", "-pgnout"),
        ("-pgnout new -epdout ./new", "-pgnout"),
        ("-pgnout new -resume -epdout new.torn", "-resume"),
    ] {
        assert_has(&arena.refusal(&format!("{MATCH} {flags}")), &format!("is also the file of {other}:"));
        assert_eq!((arena.read("o.pgn").as_str(), arena.path("new").exists()), ("1. e4 *\n", false));
    }
    std::fs::create_dir(arena.path("sub")).unwrap();
    assert_has(&arena.refusal(&format!("{MATCH} -pgnout new -epdout sub/../new")), "is also the file of -pgnout");
    arena.output(&format!("{MATCH} -each stderr=errors"));
}

#[test]
fn games_are_never_overwritten() {
    let arena = Arena::new();
    let line = format!("{MATCH} -pgnout file=a.pgn append=false");
    arena.output(&line);
    assert_has(&arena.refusal(&line), "append=false: a.pgn is not empty");
    arena.output(&format!("{line} -resume -rounds 2"));
    assert_eq!(arena.games("a.pgn").len(), 4);
}

#[test]
fn each_game_s_last_position_is_appended() {
    let arena = Arena::new();
    arena.output(&format!("{MATCH} -variant shatren -pgnout a.pgn -epdout a.epd"));
    arena.output(&format!("{MATCH} -variant shatren -pgnout a.pgn -epdout file=a.epd -srand 1"));
    let ends: Vec<_> = arena.games("a.pgn").iter().map(|game| game.game(None).unwrap().position().fen()).collect();
    assert_eq!((ends.len(), ends.join("\n") + "\n"), (4, arena.read("a.epd")));
    arena.output(&format!("{MATCH} -epdout file=a.epd append=false"));
    assert_eq!(arena.read("a.epd").lines().count(), 2);
}

#[test]
fn the_log_has_the_faults_and_on_request_the_traffic() {
    let arena = Arena::new();
    let line = "match MOCK name=a MOCK name=b initstr=habit~null -each depth=1 -games 1";
    arena.output(&format!("{line} -log file=faults"));
    assert_eq!(arena.read("faults").split_once(' ').unwrap().1, "a vs b: Black makes an illegal move: 0000\n");
    let ran = arena.run(&format!("{line} -log file=all engine=true"));
    assert_has(&arena.read("all"), " <b(0): bestmove 0000\n");
    assert_eq!(ran.err, "");
}

#[test]
fn comments_take_fastchess_s_figures() {
    let arena = Arena::new();
    arena.output(&format!("{MATCH} -each st=500 -pgnout file=a.pgn nodes=true timeleft=true nps=true"));
    let comment = arena.games("a.pgn")[0].comments().next().unwrap();
    assert!(comment.starts_with("0.00/3 ") && comment.ends_with("s, tl=500.000s, n=77"), "{comment}");
}

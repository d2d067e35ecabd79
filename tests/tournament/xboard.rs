//! `proto=xboard`.

use crate::support::{Arena, assert_has, tag};

#[test]
fn the_protocol_does_not_change_the_games() {
    let arena = Arena::new();
    // `edit` cannot say that a right is lost, or that a pawn may be taken en passant.
    let lost = "[FEN \"r3k2r/pppppppp/8/8/8/8/PPPPPPPP/4K2R b q -\"]\n\n1... d5 *";
    let passing = "[FEN \"r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6\"]\n\n1. exd6 *";
    arena.write("b.pgn", format!("1. e4 e5 2. Nf3 *\n\n{lost}\n\n{passing}\n"));
    let play = |file, settings| {
        arena.output(&format!(
            "match MOCK name=a {settings} MOCK name=b -each depth=1 -rounds 3 -games 2 -repeat -openings file=b.pgn \
             -maxmoves 40 -pgnout {file}"
        ));
        arena.contents(&[file])
    };
    let games = play("uci.pgn", "");
    assert_eq!(play("new.pgn", "proto=xboard"), games);
    assert_eq!(play("san.pgn", "proto=xboard initstr=habit~san"), games);
    assert_eq!(play("old.pgn", "proto=xboard initstr=habit~old tscale=0.05 -startup-ms 20000"), games);
    assert_has(&arena.read("new.pgn"), "{+0.25/4 ");
}

#[test]
fn an_engine_hears_its_options_and_limits() {
    let ran = Arena::new().run(
        "match MOCK name=a tc=40/10:30+0.5 depth=3 option.memory=16 option.own~book=false ponder \
         MOCK st=600 -each proto=xboard -maxmoves 2 -debug",
    );
    for line in ["rejected analyze", "memory 16", "option Own Book=0", "level 40 10:30 0.5", "sd 3", "hard"] {
        assert_has(&ran.err, &format!(">a(0): {line}\n"));
    }
    for line in ["st 600", "easy", "time 60000", "result 1/2-1/2 {Draw by adjudication: maximal game length}"] {
        assert_has(&ran.err, &format!(">X Mock(0): {line}\n"));
    }
}

#[test]
fn a_depth_comes_without_a_time_and_a_time_in_whole_seconds() {
    let ran = Arena::new().run(
        "match MOCK name=a depth=3 MOCK name=b st=0.1 MOCK name=c st=2.5 -each proto=xboard timemargin=60000 \
         -maxmoves 1 -debug",
    );
    for line in ["a(0): sd 3", "a(0): time 86400", "b(0): level 1 0:01 0", "b(0): time 10", "c(0): st 2"] {
        assert_has(&ran.err, &format!(">{line}\n"));
    }
    assert!(ran.code == Some(0) && !ran.err.contains(">a(0): st"), "{}", ran.err);
}

#[test]
fn an_engine_that_cannot_be_told_an_opening_stops_the_match_and_loses_nothing() {
    let arena = Arena::new();
    arena.write("b.epd", "4k3/8/8/8/8/8/2PPPPPP/3BKBBR b - -\n");
    let line = "match MOCK proto=xboard initstr=habit~old tscale=0.05 MOCK -each depth=1 -startup-ms 20000";
    assert_has(&arena.refusal(&format!("{line} -openings file=b.epd -pgnout a.pgn")), "lacks setboard");
    assert_eq!(arena.read("a.pgn"), "");
}

#[test]
fn claims_are_checked_unless_they_are_trusted() {
    for (settings, result) in [
        ("resign", "0-1 {White resigns}"),
        ("concede", "0-1 {White resigns}"),
        ("boast", "0-1 {Black wins by adjudication: Invalid result claim}"),
        ("claim-draw", "0-1 {Black wins by adjudication: Invalid result claim}"),
        ("claim-draw-after", "0-1 {Black wins by adjudication: Invalid result claim}"),
        ("boast trust", "1-0 {White wins by adjudication: trusted claim}"),
        ("claim-draw-after trust", "1/2-1/2 {Draw by adjudication: trusted claim}"),
        ("refuse", "0-1 {White refuses what is legal: Illegal move (no such man): "),
    ] {
        let line = format!("match MOCK proto=xboard initstr=habit~{settings} MOCK -each depth=1");
        assert_has(&Arena::new().output(&line), result);
    }
}

#[test]
fn a_draw_may_be_claimed_with_the_move_that_brings_it() {
    let arena = Arena::new();
    arena.write("b.epd", "4k3/8/8/8/8/8/8/1N2K1N1 w - - 99 80\n");
    let line = "match MOCK proto=xboard initstr=habit~claim-draw tscale=30 MOCK -each depth=1 -openings file=b.epd";
    assert_has(&arena.output(line), "1/2-1/2 {Draw by fifty moves rule}");
}

#[test]
fn an_engine_that_cannot_play_the_game_is_refused() {
    for (flags, reason) in [
        ("depth=1 -variant shatren", "does not play shatren"),
        ("nodes=9", "feature nps"),
        ("depth=1 initstr=habit~no-depth", "cannot be held to depth=: it answers `Error (unknown command): sd 1`"),
        ("depth=1 initstr=habit~no-edit tscale=0.01 -startup-ms 20000", "GNU Chess also needs arg=--uci"),
        ("depth=1 initstr=habit~silent tscale=0.01", "is silent after `protover 2`"),
    ] {
        assert_has(&Arena::new().refusal(&format!("match MOCK depth=1 MOCK proto=xboard {flags}")), reason);
    }
}

#[test]
fn ettu_plays_every_game_over_either_protocol() {
    for rules in ["chess960", "shatren", "chadarangam,KingLeap=until-checked,KingFile=none"] {
        let arena = Arena::new();
        arena.output(&format!(
            "match -variant {rules} -engine cmd=ettu proto=xboard -engine cmd=ettu -each depth=1 -games 2 -pgnout a.pgn"
        ));
        assert!(
            arena.games("a.pgn").iter().all(|game| tag(game, "Termination") == "normal"),
            "{}",
            arena.read("a.pgn")
        );
    }
}

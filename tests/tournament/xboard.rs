//! `proto=xboard`.

use crate::support::{Arena, assert_has, tag};

#[test]
fn the_protocol_does_not_change_the_games() {
    let arena = Arena::new();
    // No castling rights, which `edit` cannot give.
    let fen = "1n2k1n1/pppppppp/8/8/8/8/PPPPPPPP/1N2K1N1 b - - 0 1";
    arena.write("b.pgn", format!("1. e4 e5 2. Nf3 *\n\n[FEN \"{fen}\"]\n\n1... d5 *\n"));
    let play = |file, settings| {
        arena.output(&format!(
            "match MOCK name=a {settings} MOCK name=b -each depth=1 -rounds 2 -games 2 -repeat -openings file=b.pgn \
             -maxmoves 40 -pgnout {file}"
        ));
        arena.contents(&[file])
    };
    let games = play("uci.pgn", "");
    assert_eq!(play("new.pgn", "proto=xboard"), games);
    assert_eq!(play("san.pgn", "proto=xboard initstr=habit~san"), games);
    assert_eq!(play("old.pgn", "proto=xboard initstr=habit~old tscale=0.05"), games);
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
    for (flags, reason) in [("depth=1 -variant shatren", "does not play shatren"), ("nodes=9", "feature nps")] {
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

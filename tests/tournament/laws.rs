//! Where the referee follows the laws, and Cute Chess.

use crate::support::{Arena, assert_has, tag};

#[test]
fn a_flag_that_falls_against_a_side_that_cannot_win_is_a_draw() {
    for (rules, fen, verdict) in [
        ("chess", "7k/8/8/8/8/8/8/R3K3 w - -", "1/2-1/2 {Draw by timeout}"),
        ("chess", "7k/7p/8/8/8/8/8/R3K3 w - -", "0-1 {White loses on time}"),
        ("shatren", "7k/8/8/8/8/8/8/R3K3 w k -", "0-1 {White loses on time}"),
        ("chadarangam", "7k/8/8/8/8/8/P7/4K3 w - -", "0-1 {White loses on time}"),
        ("shatranj", "7k/7b/8/8/8/8/8/R3K3 w", "0-1 {White loses on time}"),
        ("chaturanga", "7k/8/8/8/8/8/8/R3K3 w 0 1", "1/2-1/2 {Draw by timeout}"),
    ] {
        let arena = Arena::new();
        arena.write("b.epd", fen);
        let out = arena.output(&format!(
            "match -variant {rules} MOCK initstr=habit~late tscale=30 MOCK -each tc=0.05 -openings file=b.epd \
             -pgnout a.pgn"
        ));
        assert_has(&out, verdict);
        let game = &arena.games("a.pgn")[0];
        assert!(verdict.starts_with(tag(game, "Result")) && tag(game, "Termination") == "time forfeit");
    }
}

#[test]
fn a_bare_king_and_seventy_moves_end_a_game_of_shatranj() {
    for (rules, fen, verdict, ending) in [
        ("shatranj", "k7/8/8/8/8/8/7p/K6R w", "1-0 {Bare king}", "bare king"),
        ("shatranj,BareKing=draw", "7k/8/8/8/8/8/1r6/K6B w", "1/2-1/2 {Draw by bare king}", "bare king"),
        ("shatranj", "k7/b7/8/8/8/8/7B/K7 w 139 90", "1/2-1/2 {Draw by seventy moves rule}", "seventy moves"),
    ] {
        let arena = Arena::new();
        arena.write("b.epd", fen);
        let ettu = format!("-engine cmd={}", env!("CARGO_BIN_EXE_ettu").replace(' ', "~"));
        let flags = format!("{ettu} {ettu} -each depth=2 -openings file=b.epd -pgnout a.pgn");
        assert_has(&arena.output(&format!("match -variant {rules} {flags}")), verdict);
        assert_has(&arena.output("stats a.pgn"), &format!("1  {ending}"));
    }
}

#[test]
fn so_is_any_other_forfeit_but_a_crash() {
    let arena = Arena::new();
    arena.write("b.epd", "7k/8/8/8/8/8/8/R3K3 w - -");
    for (habit, verdict) in [
        ("hang st=0.01", "1/2-1/2 {Draw by stalled connection}"),
        ("illegal", "White makes an illegal move: a1a1, but Black cannot win"),
        ("crash", "0-1 {White disconnects}"),
    ] {
        let line = format!("match MOCK initstr=habit~{habit} MOCK -each depth=1 -openings file=b.epd");
        assert_has(&arena.output(&line), verdict);
    }
}

#[test]
fn the_moves_of_an_opening_count_toward_the_time_control() {
    let arena = Arena::new();
    arena.write("b.pgn", "1. e4 e5 2. Nf3 Nc6 *");
    let ran = arena.run("match MOCK name=a MOCK -each tc=40/60 -openings file=b.pgn -maxmoves 3 -debug");
    assert_has(&ran.err, ">a(0): go wtime 60000 btime 60000 movestogo 38\n");
}

#[test]
fn a_trusted_engine_wins_by_announcing_mate() {
    let play = |settings| Arena::new().output(&format!("match MOCK MOCK {settings} -each depth=1 -maxmoves 3"));
    assert_has(&play("initstr=mate~5 trust"), "0-1 {Black wins by adjudication: trusted mate score}");
    assert_has(&play("initstr=mate~5"), "maximal game length");
}

#[test]
fn chess960_castling_rights_go_out_as_files() {
    let arena = Arena::new();
    arena.write("b.epd", "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQq - 0 1");
    let ran = arena.run("match -variant fischerandom MOCK MOCK -each depth=1 -openings file=b.epd -maxmoves 1 -debug");
    assert_has(&ran.err, ": position fen bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w GDd - 0 1\n");
}

const ONE_SIDED: &str = "match MOCK name=a MOCK name=b initstr=habit~null -each depth=1 -games 2";

#[test]
fn scripts_find_cute_chess_s_lines() {
    let out = Arena::new().output(&format!("{ONE_SIDED} -sprt elo0=0 elo1=200"));
    let heads = ["Started", "Finished", "Score of", "...", "Elo difference", "SPRT"];
    let lines: Vec<_> = out.lines().filter(|line| heads.iter().any(|head| line.starts_with(head))).collect();
    let expected = [
        "Started game 1 of 2 (a vs b)",
        "Finished game 1 (a vs b): 1-0 {Black makes an illegal move: 0000}",
        "Score of a vs b: 1 - 0 - 0  [1.000] 1",
        "Started game 2 of 2 (b vs a)",
        "Finished game 2 (b vs a): 0-1 {White makes an illegal move: 0000}",
        "Score of a vs b: 2 - 0 - 0  [1.000] 2",
        "...      a playing White: 1 - 0 - 0  [1.000] 1",
        "...      a playing Black: 1 - 0 - 0  [1.000] 1",
        "...      White vs Black: 1 - 1 - 0  [0.500] 2",
        "Elo difference: inf +/- nan, LOS: 92.1 %, DrawRatio: 0.0 %",
        "SPRT: llr 0.419 (14.2%), lbound -2.94, ubound 2.94",
        "Finished match",
    ];
    assert_eq!(lines, expected);
    assert!(out.ends_with("Finished match\n"));
}

#[test]
fn fastchess_s_lines_come_on_request() {
    let play = |flags| {
        Arena::new().output(&format!("{ONE_SIDED} -rounds 50 -sprt elo0=0 elo1=200 -output format=fastchess {flags}"))
    };
    let out = play("");
    assert_has(
        &out,
        "\nGames: 16, Wins: 16, Losses: 0, Draws: 0, Points: 16.0 (100.00 %)\nPtnml(0-2): [0, 0, 0, 0, 8]",
    );
    assert!(out.ends_with("completed - H1 was accepted\nFinished match\n") && !out.contains("Score of"), "{out}");

    let out = play("-report penta=false");
    assert!(out.contains("\nGames: 8, Wins: 8,") && !out.contains("Ptnml"), "{out}");
}

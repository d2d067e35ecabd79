//! `-tb`.

use crate::support::{Arena, assert_has};

#[test]
fn solved_endings_are_adjudicated_under_the_game_s_own_rules() {
    let arena = Arena::new();
    arena.output("tables tb KRvK --variant chess");
    let rook = "8/8/8/4k3/8/8/8/R3K3 b - - 0 1";
    let late_rook = "8/8/8/4k3/8/8/8/R3K3 b - - 90 80";
    let pawn = "7k/8/8/8/8/8/7P/K7 b - - 0 1";
    let [win, draw, played_on] =
        ["1-0 {White wins by adjudication: tables}", "{Draw by adjudication: tables}", "length"];
    for (fen, flags, verdict) in [
        (rook, "", win),
        (rook, "-tbpieces 2", played_on),
        (rook, "-tbadjudicate DRAW", played_on),
        (late_rook, "", draw),
        (late_rook, "-tbignore50", win),
        (late_rook, "-tbadjudicate WIN_LOSS", played_on),
        (pawn, "", draw),
        (pawn, "-variant chadarangam", win),
    ] {
        arena.write("b.epd", fen);
        let line = format!("match MOCK MOCK -each depth=1 -openings file=b.epd -maxmoves 1 -tb tb {flags}");
        assert_has(&arena.output(&line), verdict);
    }
}

#[test]
fn a_win_that_a_repetition_has_spoilt_is_a_draw() {
    let arena = Arena::new();
    arena.output("tables tb KPvK --variant chess");
    arena.write("b.pgn", "[FEN \"4k3/1K6/8/8/P7/8/8/8 w - - 0 1\"]\n\n1. Ka6 Kd8 2. Kb7 Ke8 3. Ka6 *\n");
    let output = arena.output("match -each depth=1 -rounds 1 -games 1 -openings file=b.pgn -tb tb");
    assert_has(&output, "{Draw by adjudication: tables}");
}

#[test]
fn a_folder_without_tables_is_refused() {
    let arena = Arena::new();
    assert_has(&arena.refusal("match -tb ."), "-tb: . holds no tables");
    assert_has(&arena.refusal("match -tb missing"), "-tb: missing: ");
}

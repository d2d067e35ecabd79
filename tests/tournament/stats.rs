//! `ettu stats` on the files of other programs.

use crate::support::{Arena, assert_has};

fn game(round: usize, [white, black]: [&str; 2], result: &str) -> String {
    format!(
        "[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {result}\n\n"
    )
}

#[test]
fn pairs_in_separate_files_give_the_figures_of_fastchess() {
    let results = [["0-1", "1-0"], ["0-1", "1/2-1/2"], ["1-0", "1-0"], ["1/2-1/2", "0-1"], ["1-0", "0-1"]];
    let pairs = results.iter().zip([34, 54, 63, 64, 75]).flat_map(|(pair, count)| vec![pair; count]).enumerate();
    let arena = Arena::new();
    arena.write("1.pgn", pairs.clone().map(|(round, it)| game(round, ["new", "old"], it[0])).collect::<String>());
    arena.write("2.pgn", pairs.map(|(round, it)| game(round, ["old", "new"], it[1])).collect::<String>());

    let out = arena.output("stats 1.pgn 2.pgn --sprt elo0=0,elo1=5,model=normalized");
    assert_has(&out, "Results of new vs old:\nGames: 580, Wins: 277, Losses: 185, Draws: 118\n");
    assert_has(&out, "Ptnml(0-2): [34, 54, 63, 64, 75]\nElo: 55.58 +/- 27.65, nElo: 57.94 +/- 28.28, LOS: 100.00%");
    assert_has(&out, "LLR: 1.30 (-2.94, 2.94) [0.00, 5.00] normalized, undecided");
    assert_has(&arena.output("stats 1.pgn 2.pgn --first old"), "Elo: -55.58 +/- 27.65");
    assert_has(&arena.output("stats 1.pgn"), "Elo is from single games");
}

#[test]
fn what_is_bad_is_reported_and_the_rest_is_counted() {
    let arena = Arena::new();
    let good = b"[White \"Caf\xe9\"]\r\n[Black \"Ettu\"]\r\n\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n\r\n";
    let others =
        b"[White \"Ettu\"]\n\n1. e4 Ke3 1-0\n\n[White \"Ettu\"]\n\n1. e4\n\n[Variant \"shatren\"]\n\n1. Kf3 1-0";
    arena.write("a.pgn", [&good[..], others].concat());

    let ran = arena.run("stats missing.pgn a.pgn");
    assert_eq!(ran.code, Some(1));
    for part in ["missing.pgn: ", "a.pgn:8: move 1... Ke3"] {
        assert_has(&ran.err, part);
    }
    for part in ["1 game of chess", "Café", "1  checkmate", "1 game of shatren", "Left out: 1 game without a result"] {
        assert_has(&ran.out, part);
    }
}

#[test]
fn a_question_without_an_answer_is_refused() {
    let arena = Arena::new();
    arena.write("empty.pgn", "");
    arena.write("a.pgn", game(1, ["a", "b"], "1-0") + &game(1, ["a", "c"], "1-0"));
    assert_has(&arena.refusal("stats empty.pgn"), "no finished game");
    assert_has(&arena.refusal("stats a.pgn --sprt elo0=0,elo1=5"), "two players, and chess has 3");
    assert_has(&arena.refusal("stats a.pgn --first d"), "the player 'd'");
}

#[test]
fn an_opening_that_is_repeated_in_the_next_round_makes_a_pair() {
    let fen = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n";
    let arena = Arena::new();
    arena.write("a.pgn", [fen, &game(1, ["a", "b"], "1-0"), fen, &game(2, ["b", "a"], "1/2-1/2")].concat());
    assert_has(&arena.output("stats a.pgn"), "Ptnml(0-2): [0, 0, 0, 1, 0]");
}

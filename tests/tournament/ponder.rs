//! `ponder`. The mock exits if it is given new work while it ponders.

use crate::support::{Arena, assert_has};

/// The games' moves, and the traffic.
fn play(settings: &str) -> (Vec<String>, String) {
    let arena = Arena::new();
    let ran =
        arena.run(&format!("match MOCK name=a {settings} MOCK -each tc=600 -games 2 -maxmoves 6 -pgnout a.pgn -debug"));
    assert_eq!(ran.out.matches("maximal game length").count(), 2, "{}", ran.out);
    (arena.games("a.pgn").iter().map(|game| format!("{:?}", game.game(None).unwrap().moves())).collect(), ran.err)
}

#[test]
fn pondering_is_off_unless_it_is_asked_for() {
    let (_, traffic) = play("");
    assert_has(&traffic, ">a(0): setoption name Ponder value false");
    assert!(!traffic.contains("go ponder"));
}

#[test]
fn a_right_guess_is_a_hit_and_a_wrong_one_is_stopped() {
    let (games, _) = play("");
    let count = |traffic: &str, word: &str| traffic.matches(&format!(">a(0): {word}")).count();

    let (hit_games, traffic) = play("ponder");
    assert_has(&traffic, ">a(0): setoption name Ponder value true");
    assert_eq!((&hit_games, count(&traffic, "ponderhit"), count(&traffic, "go wtime")), (&games, 10, 2));

    let (missed_games, traffic) = play("ponder initstr=habit~guess-wrong");
    assert_eq!(
        (&missed_games, count(&traffic, "stop")),
        (&games, count(&traffic, "go ponder wtime") - count(&traffic, "ponderhit"))
    );
    assert!(count(&traffic, "stop") >= 8);

    assert_eq!(play("ponder initstr=habit~impatient").0, games);
}

#[test]
fn an_engine_that_will_not_stop_pondering_loses() {
    let out = Arena::new().output("match MOCK ponder initstr=habit~deaf tscale=0.2 MOCK -each tc=600");
    assert_has(&out, "0-1 {White's connection stalls}");
}

//! `ettu tune`. With few nodes to spend, the fewer lines an engine looks for, the better it plays.

use crate::support::{Arena, assert_has};

const TUNE: &str = "tune -variant shatren -engine cmd=ettu nodes=400 option.Hash=1 option.MultiPV=20 \
                    -params multipv -spsa step=0.1 rate=0.05 -resign movecount=2 score=500 -maxmoves 80 -rounds 4";

fn value(report: &str) -> i32 {
    report.split_once("MultiPV = ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_number_moves_towards_the_winner_and_a_cut_run_comes_to_the_same() {
    let arena = Arena::new();
    let whole = arena.output(&format!("{TUNE} -state run -pgnout games.pgn"));
    assert_has(&whole, "After 4 of 4 pairs");
    assert!(value(&whole) < 15, "{whole}");
    assert_eq!(arena.games("games.pgn").len(), 8);

    let results = arena.read("run/1-of-1.pairs");
    let cut = results.match_indices('\n').nth(1).unwrap().0 + 3;
    arena.write("run/1-of-1.pairs", format!("\u{feff}{}", results[..cut].replace('\n', "\r\n\r\n")));
    assert_eq!(arena.output(&format!("{TUNE} -state run -pgnout games.pgn")), whole);
    assert_eq!(arena.games("games.pgn").len(), 12);
}

#[test]
fn shards_add_up_and_no_pair_is_played_twice() {
    let arena = Arena::new();
    assert_has(&arena.output(&format!("{TUNE} -state run -shard 2/2")), "After 2 of 4 pairs");
    let both = arena.output(&format!("{TUNE} -state run -shard 1/2 -concurrency 2"));
    assert_has(&both, "After 4 of 4 pairs");
    assert_eq!(arena.output(&format!("{TUNE} -state run")), both);
    assert_eq!(arena.read("run/1-of-1.pairs"), "");

    assert_has(&arena.refusal(&format!("{TUNE} -state run -rounds 5")), "another -rounds or -spsa");
    assert_has(&arena.refusal(&format!("{TUNE} -state run -variant chess")), "another variant");
    assert_has(&arena.refusal(&format!("{TUNE} -state run -maxmoves 9")), "another -draw, -resign, -maxmoves");
    arena.write("run/2-of-2.pairs", "1 2 +\n3 7 -\n");
    assert_has(&arena.refusal(&format!("{TUNE} -state run")), "2-of-2.pairs: line 2 is not");
}

#[test]
fn a_command_that_cannot_tune_says_why() {
    let arena = Arena::new();
    for (flags, cause) in [
        ("-engine cmd=ettu nodes=9", "-state is missing"),
        ("-state run", "give -engine once"),
        ("-state run MOCK nodes=9", "lists no numbers to tune"),
        ("-state run -engine cmd=ettu nodes=9 -params Ponder", "has no spin option 'Ponder'"),
        ("-state run -engine cmd=ettu nodes=9 -params Hash hash", "names 'hash' twice"),
        ("-state run -engine cmd=ettu nodes=9 -sprt elo0=0 elo1=5", "-sprt is not supported"),
    ] {
        assert_has(&arena.refusal(&format!("tune {flags}")), cause);
    }
    assert!(!arena.path("run").exists());
}

/// Release 0.2.0 wrote `release/plan.json` with these flags.
const RELEASED: &str = "tune -state run -engine cmd=ettu name=a depth=1 -params Hash -maxmoves 1 -rounds 2";

#[test]
fn a_released_plan_goes_on_and_no_output_may_spoil_it() {
    let (arena, plan) = (Arena::new(), include_str!("release/plan.json"));
    let spoilers = ["-pgnout run/plan.json", "-log file=./run/1-of-1.pairs append=false", "-each stderr=run/x.pairs"];
    let refuse_all = || {
        for flags in spoilers {
            assert_has(&arena.refusal(&format!("{RELEASED} {flags}")), "is also a file of -state");
        }
    };
    refuse_all();
    std::fs::create_dir(arena.path("run")).unwrap();
    arena.write("run/plan.json", plan);
    arena.write("run/1-of-1.pairs", "0 0 +\n");
    refuse_all();
    assert_has(&arena.output(&format!("{RELEASED} -pgnout run/games.pgn")), "After 2 of 2 pairs");
    assert_eq!((arena.read("run/plan.json").as_str(), arena.games("run/games.pgn").len()), (plan, 2));
}

#[test]
fn its_games_are_never_overwritten() {
    let arena = Arena::new();
    arena.write("a.pgn", "1. e4 *\n");
    assert_has(&arena.refusal(&format!("{RELEASED} -pgnout a.pgn append=false")), "a.pgn is not empty");
}

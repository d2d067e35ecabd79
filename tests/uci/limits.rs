//! When a search ends.

use crate::engine::{Engine, MATE_IN_ONE, command, run};

#[test]
fn the_tightest_limit_holds_and_always_leaves_a_legal_move() {
    let mut engine = Engine::start();
    for limits in [
        "wtime -50 btime -9000",
        "wtime 30 btime 30",
        "wtime 0 btime 0 winc 9000000 binc 9000000",
        "btime 30",
        "movetime 0",
        "nodes 1",
        "nodes 0",
        "depth 0",
        "depth -3",
        "wtime 99999999999999999999 btime 6000000 movetime 100",
        "movetime 100 wtime 99999999999 btime 6000000",
        "movetime 9999999 wtime 100.5 btime 100 movestogo 0",
        "mate 0",
    ] {
        let output = engine.search(&format!("go {limits}"));
        output.assert_legal_first_move();
        assert_eq!(output.errors(), [""; 0], "{limits}");
    }
}

#[test]
fn large_numbers_are_clamped_and_not_cut_to_their_first_digits() {
    assert_eq!(run(format!("{MATE_IN_ONE}\ngo depth 1000")).last("depth", 1), "120");
    assert_eq!(run("go nodes 100000000000000 mate 300 movestogo 1000 depth 7").last("depth", 1), "7");
    assert_eq!(run("go nodes 5000").last("nodes", 1), "5000");
}

#[test]
fn a_pondering_or_infinite_search_keeps_its_move_until_told() {
    for (go, release) in
        [("ponder wtime 900 btime 900", "ponderhit"), ("ponder wtime 900 btime 900", "stop"), ("infinite", "stop")]
    {
        let mut engine = Engine::start();
        let mut before = engine.send(format!("{MATE_IN_ONE}\ngo {go}")).until("info depth 120");
        before.0.extend(engine.send("isready").until("readyok").0);
        assert_eq!((before.score().as_str(), before.best_moves()), ("mate 1", vec![]));
        assert_eq!(engine.search(release).best_moves(), ["a1a8"]);
    }
}

#[test]
fn a_ponder_hit_starts_the_clock() {
    let mut engine = Engine::start();
    engine.send("go ponder wtime 20 btime 20").until("info depth 12");
    engine.search("ponderhit").assert_legal_first_move();
}

#[test]
fn commands_in_one_write_are_each_obeyed_in_turn() {
    let output = run(format!("go ponder\nstop\n{MATE_IN_ONE}\ngo depth 2"));
    assert_eq!(output.best_moves()[1..], ["a1a8"]);
    let output = run("go depth 8\nsetoption name Hash value 2\nucinewgame\ngo depth 9");
    assert_eq!((output.best_moves().len(), output.last("depth", 1).as_str()), (2, "9"));
}

#[test]
fn the_engine_answers_while_it_searches() {
    let mut engine = Engine::start();
    let busy = engine.send("go infinite\nsetoption name Hash value 2\nposition startpos\nisready").until("readyok");
    assert_eq!(busy.best_moves(), [""; 0]);
    engine.until("info depth");
    engine.search("stop").assert_legal_first_move();
}

#[test]
fn at_the_end_of_input_a_finite_search_finishes_and_an_endless_one_stops() {
    assert_eq!(run("go depth 12").last("depth", 1), "12");
    for go in ["go infinite", "go", "go ponder wtime 100 btime 100", "go depth 100\nquit"] {
        run(go).assert_legal_first_move();
    }
}

#[test]
fn perft_survives_quit_and_obeys_stop() {
    assert_eq!(run("go perft 5\nquit").after("Nodes searched: "), ["4865609"]);
    run("go perft 20\nstop").assert_one_error("stopped");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let mut process = command().spawn().unwrap();
    let mut input = process.stdin.take().unwrap();
    process.stdout = None;
    std::io::Write::write_all(&mut input, b"go infinite\n").unwrap();
    let exit = process.wait_with_output().unwrap();
    assert_eq!((exit.status.code(), exit.stderr), (Some(0), vec![]));
}

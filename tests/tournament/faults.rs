//! An engine that misbehaves loses that game, and the tournament goes on.

use crate::support::{Arena, assert_has, tag};

/// Plays both colours with a bad habit, and checks how each game is recorded.
fn forfeits(settings: &str, termination: &str, reason: &str) {
    let arena = Arena::new();
    let out = arena.output(&format!(
        "match -variant shatren MOCK name=good MOCK name=bad initstr=habit~{settings} -each depth=1 -games 2 -pgnout a.pgn"
    ));
    let games = arena.games("a.pgn");
    assert_eq!(games.len(), 2);
    for (game, (loser, result)) in games.iter().zip([("Black", "1-0"), ("White", "0-1")]) {
        assert_eq!([loser, "Result", "Termination"].map(|name| tag(game, name)), ["bad", result, termination]);
        assert_has(&game.comments().last().unwrap(), &format!("{loser} {reason}"));
    }
    assert_has(&out, &format!("2  {termination} by bad"));
}

#[test]
fn a_crash_loses_with_its_last_words() {
    forfeits("crash", "abandoned", "disconnects (exit");
    let out = Arena::new().output("match MOCK MOCK initstr=habit~crash -each depth=1");
    assert_has(&out, "3, after saying: out of cheese");
}

#[test]
fn a_crash_before_the_first_move_loses() {
    forfeits("crash-between-games", "abandoned", "disconnects");
}

#[test]
fn a_late_move_loses() {
    forfeits("late tc=0.05 tscale=30", "time forfeit", "loses on time by");
}

#[test]
fn a_hang_loses() {
    forfeits("hang st=0.01 timemargin=0", "stalled connection", "hangs: no bestmove came in time");
}

#[test]
fn a_hang_loses_without_a_clock_too() {
    let out = Arena::new().output("match MOCK MOCK initstr=habit~hang tscale=0.2 -each nodes=1");
    assert_has(&out, "1-0 {Black's connection stalls}");
    assert_has(&out, "  Black hangs: no bestmove came in time");
}

#[test]
fn a_flood_loses_in_any_form() {
    for habit in ["flood", "brief-flood st=1", "endless-line", "flood-replies"] {
        forfeits(habit, "rules infraction", "floods its output");
    }
}

#[test]
fn rubbish_in_place_of_a_move_loses() {
    forfeits("rubbish st=0.5", "rules infraction", "prints rubbish in place of bestmove: ?[2J\u{fffd}\u{fffd})( 1-0");
}

#[test]
fn an_illegal_move_loses() {
    forfeits("illegal", "illegal move", "makes an illegal move: a1a1");
    forfeits("null", "illegal move", "makes an illegal move: 0000");
    forfeits("garbled", "illegal move", "makes an illegal move: )\"(");
}

#[test]
fn stray_lines_around_a_legal_move_are_ignored() {
    let out = Arena::new().output("match MOCK MOCK initstr=habit~chatter -each depth=1 -maxmoves 3");
    assert_has(&out, "{Draw by adjudication: maximal game length}");
}

#[test]
fn an_unfit_engine_is_refused_before_any_game() {
    for (flags, reason) in [
        ("initstr=habit~chess-only -variant shatren", "does not play shatren: it lists no option UCI_Variant"),
        ("-variant shatren,Stalemate=win", "house rule Stalemate=win: it lists no option Stalemate"),
        ("-variant shatren,KingLeap=once", "house rule KingLeap=once: its KingLeap lists only preset, none"),
        ("option.UCI_Variant=shatren", "has option.UCI_Variant=shatren, but the game is chess"),
        ("option.KingLeap=none -variant shatren", "set rules with -variant"),
        ("cmd=./missing", "cannot be started: ./missing: "),
        ("dir=nowhere", "cannot be started: nowhere: "),
        ("initstr=habit~mute tscale=0.01", "uciok"),
    ] {
        let arena = Arena::new();
        let error = arena.refusal(&format!("match MOCK name=unfit {flags} MOCK -each depth=1 -pgnout a.pgn"));
        assert_has(&error, "engine 'unfit' ");
        assert_has(&error, reason);
        assert!(!arena.path("a.pgn").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_signal_to_stop_leaves_no_process_behind() {
    use std::fs::File;
    use std::process::{Command, Stdio};

    use crate::support::{Ran, wait_until};

    for signal in ["INT", "TERM"] {
        let arena = Arena::new();
        let mut command = arena.command("match MOCK initstr=habit~hang-with-child MOCK -each tc=600 -pgnout a.pgn");
        let referee = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until(|| arena.path("hanging").exists());
        let is_gone = || File::open(arena.path("alive")).unwrap().try_lock().is_ok();
        assert!(!is_gone());

        Command::new("sh").args(["-c", &format!("kill -{signal} {}", referee.id())]).status().unwrap();
        let ran = Ran::from(referee.wait_with_output().unwrap());
        assert_eq!((ran.code, arena.read("a.pgn").as_str()), (Some(130), ""));
        assert_has(&ran.err, "-resume");
        wait_until(is_gone);
    }
}

#[cfg(unix)]
#[test]
fn a_hang_up_does_not_stop_a_match_under_nohup() {
    use std::process::{Command, Stdio};

    use crate::support::wait_until;

    let arena = Arena::new();
    let referee = arena.command("match MOCK MOCK -each depth=1 -games 2 -maxmoves 1 -wait 2000 -pgnout a.pgn");
    let mut nohup = Command::new("nohup");
    nohup.arg(referee.get_program()).args(referee.get_args()).current_dir(arena.path(""));
    let mut referee = nohup.stdin(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| !arena.read("a.pgn").is_empty());
    Command::new("sh").args(["-c", &format!("kill -HUP {}", referee.id())]).status().unwrap();
    assert_eq!((referee.wait().unwrap().code(), arena.games("a.pgn").len()), (Some(0), 2));
}

#[cfg(unix)]
#[test]
fn an_engine_that_the_system_cannot_restart_stops_the_tournament_and_loses_nothing() {
    let arena = Arena::new();
    let line = "match MOCK name=a initstr=habit~block-log stderr=log MOCK -each depth=1 -games 2 -pgnout a.pgn";
    assert_has(&arena.refusal(line), "engine 'a' cannot be started: log: ");
    assert_eq!(arena.games("a.pgn").len(), 1);
}

//! The XBoard protocol, spoken to the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use ettu_core::{Game, Position};

/// Only a hang takes this long. A search that should have been cut short would take [`FOREVER`].
const PATIENCE: Duration = Duration::from_secs(60);
const FOREVER: &str = "st 100000";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk - 0 1";
const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const NOTHING: [&str; 0] = [];

struct Engine {
    process: Child,
    lines: Receiver<String>,
}

impl Engine {
    fn launch() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { process, lines }
    }

    fn playing(variant: &str) -> Self {
        let mut engine = Self::launch();
        engine.ask(&format!("xboard; new; variant {variant}"));
        engine
    }

    /// In force mode, at `fen`.
    fn at(variant: &str, fen: &str) -> Self {
        let mut engine = Self::playing(variant);
        assert_eq!(engine.ask(&format!("force; setboard {fen}")), NOTHING);
        engine
    }

    /// Sends commands, separated by semicolons, in one write.
    fn send(&mut self, commands: &str) {
        self.process.stdin.as_mut().unwrap().write_all((commands.replace("; ", "\n") + "\n").as_bytes()).unwrap();
    }

    /// The lines up to and including the first that `is_last` accepts.
    fn read_until(&self, is_last: impl Fn(&str) -> bool) -> Vec<String> {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| is_last(line)) {
            lines.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("silence after {lines:?}")));
        }
        lines
    }

    /// All that the engine says until it has finished with the commands.
    fn ask(&mut self, commands: &str) -> Vec<String> {
        self.send(&format!("{commands}; ping 7"));
        let mut lines = self.read_until(|line| line == "pong 7");
        lines.pop();
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

fn game(rules: &str) -> Game {
    Game::new(Position::start(rules.parse().unwrap()))
}

fn play(game: &mut Game, text: &str) {
    game.play(game.position().parse_uci(text).unwrap()).unwrap();
}

/// The text of the one move among `lines`.
fn the_move(lines: &[String]) -> &str {
    let moves: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("move ")).collect();
    assert_eq!(moves.len(), 1, "{lines:?}");
    moves[0]
}

/// The depth, score and moves of a line of thinking.
fn thinking(line: &str) -> Option<(u32, i32, Vec<&str>)> {
    let words: Vec<&str> = line.split(' ').collect();
    Some((words.first()?.parse().ok()?, words.get(1)?.parse().ok()?, words.get(4..)?.to_vec()))
}

#[test]
fn a_first_command_xboard_chooses_the_protocol() {
    let features = Engine::launch().ask("\u{feff}; \r; XBoard \r; protover 2").join("\n");
    for feature in [
        "variants=\"normal,shatren,chadarangam,shatranj,chaturanga",
        "setboard=1 usermove=1 highlight=1 ping=0 sigint=0 sigterm=0 colors=0",
        "option=\"Stalemate -combo *preset /// draw /// win\"",
        "option=\"Skill Level -spin 20 0 20\"",
    ] {
        assert!(features.contains(feature), "{feature} is not in {features}");
    }
    assert!(features.ends_with("done=1") && !features.contains("UCI_"));

    let mut engine = Engine::launch();
    engine.send("uci; xboard; isready");
    assert!(engine.read_until(|line| line == "readyok").contains(&"uciok".to_owned()));
}

#[test]
fn the_engine_defines_both_games_and_new_returns_to_chess() {
    let mut engine = Engine::playing("normal");
    for variant in ["shatren", "chadarangam"] {
        assert_eq!(engine.ask(&format!("new; variant {variant}")), [format!("setup (PNBRQKpnbrqk) {START}")]);
        assert_eq!(engine.ask("force; usermove e1f3"), NOTHING);
    }
    assert_eq!(engine.ask("new; force; usermove e1f3"), ["Illegal move: e1f3"]);
}

#[test]
fn two_engines_play_a_whole_game_and_agree_on_its_result() {
    for variant in ["shatren", "chadarangam"] {
        let (mut engines, mut game) = ([(); 2].map(|()| Engine::playing(variant)), game(variant));
        engines[1].ask("hard; post; sd 1");
        let mut lines = engines[0].ask("hard; sd 3; go");
        while game.outcome().is_none() {
            let text = the_move(&lines).to_owned();
            play(&mut game, &text);
            assert_eq!(lines.iter().any(|line| line.ends_with('}')), game.outcome().is_some());
            lines = engines[game.position().turn().index()].ask(&format!("time 30000; otim 30000; usermove {text}"));
        }
        let outcome = game.outcome().unwrap();
        assert_eq!(lines.last(), Some(&format!("{} {{{}}}", outcome.result(), outcome.ending)));
    }
}

#[test]
fn results_are_claimed_by_the_rules_of_the_game() {
    assert_eq!(Engine::at("normal", MATE_IN_ONE).ask("sd 3; go"), ["move a1a8", "1-0 {checkmate}"]);
    let stalemate = |variant| Engine::at(variant, "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1").ask("usermove f1f7");
    assert_eq!(stalemate("shatren"), ["1/2-1/2 {stalemate}"]);
    assert_eq!(stalemate("chadarangam"), ["1-0 {stalemate}"]);
    assert_eq!(Engine::at("shatren", "4k3/8/8/8/8/8/8/4KN2 w - - 0 1").ask("go"), ["1/2-1/2 {dead position}"]);
    assert_eq!(Engine::at("shatren", "4k3/8/8/8/8/8/8/4KR2 w - - 100 80").ask("go"), ["1/2-1/2 {fifty moves}"]);

    let mut engine = Engine::at("shatren", START);
    assert_eq!(engine.ask(&["e1f3; e8f6; f3e1; f6e8"; 2].join("; ")), NOTHING, "a recorded game may go on");
    assert_eq!(engine.ask("go"), ["1/2-1/2 {repetition}"]);
}

#[test]
fn shatranj_needs_no_setup_and_chaturanga_gets_its_pieces() {
    assert_eq!(Engine::launch().ask("xboard; new; variant shatranj"), NOTHING);
    assert_eq!(
        Engine::launch().ask("xboard; new; variant chaturanga"),
        ["setup (PN.R.QB...Kpn.r.qb...k) rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"]
    );
    assert_eq!(Engine::at("shatranj", "k7/p7/8/8/8/8/8/6RK w 140 99").ask("go"), ["1/2-1/2 {seventy moves}"]);
}

#[test]
fn a_bare_king_gets_the_move_that_xboard_gives_it() {
    let last_pawn = "k7/8/8/8/8/8/7p/K6R w 0 1";
    let mut winner = Engine::at("shatranj", last_pawn);
    assert_eq!(winner.ask("sd 3; go"), ["move h1h2"]);
    assert_eq!(winner.ask("usermove a8b8"), ["1-0 {bare king}"]);
    assert_eq!(Engine::at("shatranj", "k7/2R5/8/8/8/8/8/K7 b 0 1").ask("sd 3; go"), ["move a8b8", "1-0 {bare king}"]);
    assert_eq!(
        Engine::at("shatranj", "k7/1R6/8/8/8/8/8/K7 b 0 1").ask("sd 3; go"),
        ["move a8b7", "1/2-1/2 {dead position}"]
    );

    let mut too_late = Engine::at("shatranj", "K7/P7/2k5/8/8/8/8/8 b 0 1");
    assert_eq!(too_late.ask("usermove c6c7"), ["1-0 {bare king}"], "the stalemate comes after the end");
    let at_once = Engine::at("shatranj", last_pawn).ask("option BareKing=loss-at-once; sd 3; go");
    assert_eq!(at_once, ["move h1h2", "1-0 {bare king}"]);
}

#[test]
fn a_pawn_that_stays_has_its_letter() {
    let mut engine = Engine::at("shatren", "8/4P3/8/8/8/p1q5/P7/1K5k w - - 0 1");
    let lines = engine.ask("post; sd 1; go");
    assert_eq!((the_move(&lines), thinking(&lines[0]).unwrap().2[0]), ("e7e8p", "e7e8p"));
    assert_eq!(engine.ask("force; undo; usermove e7e8q; usermove e7e8p"), ["Illegal move: e7e8q"]);
}

#[test]
fn chess960_castles_in_words() {
    let mut engine = Engine::at("fischerandom", "4rkr1/4p1p1/8/8/8/8/8/5K1R w H - 0 1");
    assert_eq!(engine.ask("sd 3; go"), ["move O-O", "1-0 {checkmate}"]);
    assert_eq!(engine.ask("force; undo; usermove O-O"), ["1-0 {checkmate}"]);
}

#[test]
fn the_mouse_is_shown_where_a_piece_may_go() {
    let fen = "1n1r4/2P5/8/7k/8/5p2/8/Q3K3 w K - 0 1";
    let mut engine = Engine::at("shatren", fen);
    assert_eq!(engine.ask("lift e1; put f3"), ["highlight 8/8/8/8/8/5R2/2Y2Y2/5Y2"]);
    assert_eq!(engine.ask("lift c7; put b8"), ["highlight 1BBB4/8/8/8/8/8/8/8", "choice N"]);
    assert_eq!(engine.ask("put c8; put d8; put e8"), ["choice B", "choice P"]);
    assert_eq!(engine.ask("option Promotion=any; lift c7; put d8"), ["highlight 1MMM4/8/8/8/8/8/8/8", "choice QRBN"]);
}

#[test]
fn faults_get_the_protocols_errors_and_change_nothing() {
    let mut engine = Engine::at("shatren", MATE_IN_ONE);
    for (command, answer) in [
        ("usermove a1b2", "Illegal move: a1b2"),
        ("usermove é", "Illegal move: é"),
        ("h8h7", "Illegal move: h8h7"),
        ("undo", "Error (command not legal now): undo"),
        ("variant shogi", "Error (unknown variant): variant shogi"),
        ("level 40", "Error (needs moves, minutes and an increment): level 40"),
        ("option Colour=red", "Error (unknown option): option Colour=red"),
        ("option KingLeap=twice", "Error (bad value): option KingLeap=twice"),
        ("cores 0", "Error (bad value): cores 0"),
        ("joho 1", "Error (unknown command): joho 1"),
        (&"x".repeat(2_000_000), "Error (too long): xxx"),
    ] {
        let lines = engine.ask(command);
        assert!(lines[0].starts_with(answer), "{lines:?}");
    }
    assert_eq!(engine.ask("Ra8; remove"), ["1-0 {checkmate}", "Error (command not legal now): remove"]);
}

#[test]
fn a_missing_folder_of_tables_is_reported_unless_xboard_names_it_unasked() {
    let (mut engine, folder) = (Engine::playing("normal"), tempfile::tempdir().unwrap());
    let mut name = |missing| engine.ask(&format!("egtpath syzygy {}", folder.path().join(missing).display()));
    assert_eq!(name("EGT/Syzygy"), NOTHING);
    assert!(name("mistyped")[0].starts_with("tellusererror "));
}

#[test]
fn a_refused_position_leaves_nothing_to_play_until_one_is_accepted() {
    let mut engine = Engine::playing("shatren");
    for fen in ["8/8/8/8/8/8/8/8 w - - 0 1", "", &"8/".repeat(600_000)] {
        let refusal =
            engine.ask(&format!("force; setboard {START}; a2a3; a7a6; {FOREVER}; go; setboard {fen}")).pop().unwrap();
        assert!(refusal.starts_with("tellusererror Illegal position: "), "{refusal}");
        assert_eq!(engine.ask("sd 1; go; hint"), [refusal.clone(), refusal]);
        assert_eq!(engine.ask("usermove b2b3; b2b3"), ["Illegal move: b2b3"; 2]);
        assert_eq!(engine.ask("lift b2; undo; analyze; .; exit"), ["Error (command not legal now): undo"]);
        assert_eq!(engine.ask(&format!("setboard {MATE_IN_ONE}; go; sd 99"))[0], "move a1a8");
    }
    the_move(&engine.ask("setboard; new; sd 1; go"));
}

#[test]
fn moves_are_taken_back_with_their_leap_rights() {
    let mut engine = Engine::playing("chadarangam");
    the_move(&engine.ask("sd 2; usermove e1f3"));
    the_move(&engine.ask("remove; usermove e1d3"));
    assert_eq!(engine.ask("force; usermove d3e1; undo; undo; usermove e1f3"), ["Illegal move: d3e1"]);
    assert_eq!(engine.ask("playother"), NOTHING);
    the_move(&engine.ask("usermove a7a6"));
}

#[test]
fn house_rules_apply_to_an_unplayed_game_or_else_to_the_next() {
    let mut engine = Engine::playing("shatren");
    assert_eq!(engine.ask("force; option DoubleStep=on; usermove e2e4"), NOTHING);
    assert_eq!(engine.ask("option kingleap = NONE; e8f6"), ["telluser KingLeap applies from the next game on."]);
    assert_eq!(engine.ask("new; variant shatren; force; e1f3; e2e4")[1..], ["Illegal move: e1f3"]);
}

#[test]
fn every_kind_of_limit_ends_a_search() {
    let mut engine = Engine::playing("shatren");
    for limit in ["st 0.05", "level 0 0:01 0", "level 1 9999 0; time 5", "level 0 9999 0; time -5"] {
        the_move(&engine.ask(&format!("{limit}; go")));
    }
    let lines = engine.ask(&format!("memory 2; cores 2; {FOREVER}; sd 3; post; go"));
    assert_eq!(lines.iter().filter_map(|line| Some(thinking(line)?.0)).max(), Some(3));
    assert_eq!(engine.ask("nopost; go").len(), 1);
}

#[test]
fn move_now_moves_before_the_next_command() {
    let mut engine = Engine::playing("shatren");
    let lines = engine.ask(&format!("?; {FOREVER}; go; usermove a2a3; ?; force"));
    assert_eq!(lines[0], "Illegal move: a2a3");
    play(&mut game("shatren"), the_move(&lines));
}

#[test]
fn an_abandoned_search_leaves_no_move_behind() {
    let mut engine = Engine::playing("normal");
    for interruption in ["force", "new", "result * {aborted}", "undo", &format!("setboard {MATE_IN_ONE}")] {
        assert_eq!(engine.ask(&format!("new; {FOREVER}; usermove e2e4; {interruption}")), NOTHING);
        assert_eq!(engine.ask(&format!("force; setboard {MATE_IN_ONE}; sd 2; go")), ["move a1a8", "1-0 {checkmate}"]);
    }
}

#[test]
fn pondering_survives_a_hit_a_miss_and_a_shrunken_clock() {
    for (is_hit, time, carries_on) in [(true, 59_994_000, true), (false, 59_994_000, false), (true, 5, false)] {
        let (mut engine, mut game) = (Engine::playing("chadarangam"), game("chadarangam"));
        engine.send("hard; post; level 0 9999 0; sd 5; go");
        let lines = engine.read_until(|line| line.starts_with("Hint: "));
        play(&mut game, the_move(&lines));
        engine.read_until(|line| thinking(line).is_some_and(|(depth, ..)| depth == 5));

        let (position, expected) = (*game.position(), &lines[lines.len() - 1]["Hint: ".len()..]);
        let mut replies = position.legal_moves().into_iter().map(|mv| position.uci(mv));
        let reply = replies.find(|reply| (reply == expected) == is_hit).unwrap();
        play(&mut game, &reply);
        let lines = engine.ask(&format!("time {time}; usermove {reply}"));
        play(&mut game, the_move(&lines));
        assert_eq!(thinking(&lines[0]).unwrap().0 == 5, carries_on, "{lines:?}");
    }
}

#[test]
fn analysis_follows_the_position_and_never_moves() {
    let mut engine = Engine::at("shatren", MATE_IN_ONE);
    let scores = |wanted| move |line: &str| thinking(line).is_some_and(|(_, score, _)| score == wanted);
    engine.send("analyze");
    let mut lines = engine.read_until(scores(100_001));
    engine.send("hint; .; usermove a1a8");
    lines.extend(engine.read_until(scores(-100_000)));
    assert!(lines.last().unwrap().ends_with("(checkmate)"));
    engine.send("undo; option MultiPV=2");
    lines.extend(engine.read_until(|line| thinking(line).is_some_and(|(_, _, moves)| moves[0] != "a1a8")));
    lines.extend(engine.ask("exit"));

    let others: Vec<&String> = lines.iter().filter(|line| thinking(line).is_none()).collect();
    assert!(matches!(others[..], [hint, status] if hint == "Hint: a1a8" && status.starts_with("stat01: ")));
    assert_eq!(engine.ask("usermove a1a7"), NOTHING);
}

#[test]
fn a_hint_is_searched_for_when_none_is_known() {
    assert_eq!(Engine::at("normal", MATE_IN_ONE).ask("hint"), ["Hint: a1a8"]);
}

#[test]
fn the_end_of_input_lets_a_move_finish_and_stops_all_else() {
    for (commands, moves) in [("hard; sd 4; go", 1), ("analyze", 0), ("st 100000; go; quit", 0)] {
        let mut engine = Engine::playing("shatren");
        engine.send(commands);
        engine.process.stdin.take();
        assert_eq!(engine.lines.iter().filter(|line| line.starts_with("move ")).count(), moves);
        assert!(engine.process.wait().unwrap().success());
    }
}

#[test]
fn the_book_is_shown_by_bk_and_played_once_own_book_is_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("b.pgn");
    let text = "[Variant \"shatren\"]\n1. Kf3 {[%eval 0.25]} (1. a3 {[%eval -0.50]}) 1... h6 2. h3 *";
    std::fs::write(&path, text).unwrap();
    let mut engine = Engine::playing("shatren");
    assert!(engine.ask("bk").len() > 3);
    assert_eq!(engine.ask(&format!("option BookFile={}; bk", path.display())), [" Kf3 score 25", " a3 score -50", ""]);
    assert_eq!(engine.ask(&format!("option OwnBook=1; {FOREVER}; hard; go")), ["move e1f3"]);
    assert_eq!(engine.ask("bk"), [" h6 weight 1", ""]);
    assert_eq!(engine.ask("usermove h7h6"), ["move h2h3"]);
    assert_eq!(engine.ask("bk"), [" The book has no move here.", ""]);
}

//! `ettu analyse`, as users run it.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use ettu_records::pgn::{Reader, Record};
use serde_json::{Value, json};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - -";
/// In Chadarangam, Black wins at once by stalemate, with Ka3 or Kb3.
const STALEMATE_IN_ONE: &str = "8/8/8/8/k7/8/p7/K7 b - - 0 1";
const SCHOLARS_MATE: &str = "[White \"Attacker\"]\n[Black \"Defender\"]\n[Result \"1-0\"]\n\n\
    {Intro} 1. e4 {[%clk 0:01:00]} e5 2. Bc4 (2. Nf3 Nc6) Nc6 3. Qh5!? Nf6 4. Qxf7# 1-0\n\n";

struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn records(&self) -> Vec<Record> {
        Reader::new(self.stdout.as_bytes(), "output").map(|entry| entry.unwrap().record(None).unwrap()).collect()
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
    command.arg("analyse").args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn start(args: &[&str], input: &str) -> Child {
    let mut child = command(args).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code(), stdout, stderr }
}

fn analyse(args: &[&str], input: &str) -> Ran {
    finish(start(&[args, &["--depth", "4"]].concat(), input))
}

#[test]
fn a_position_shows_its_board_rights_and_lines() {
    let ran = analyse(&[&START.replace("KQkq", "k"), "--variant", "shatren", "--multipv", "3"], "");
    assert_eq!(ran.code, Some(0));
    assert!(ran.stdout.starts_with("8  r n b q k b n r\n"));
    assert!(ran.stdout.contains("Leap rights: White may not leap, Black may leap\n"));
    assert_eq!(ran.stdout.lines().filter(|line| line.contains("%  1. ")).count(), 3);
}

#[test]
fn a_win_by_stalemate_is_called_that() {
    let args = [STALEMATE_IN_ONE, "--variant", "chadarangam"];
    let text = analyse(&args, "").stdout;
    assert!(text.contains("#-1   0.0%   0.0% 100.0%  1... K"), "{text}");
    assert!(text.contains("(Black wins by stalemate in 1)"));

    let line = &analyse(&[&args[..], &["--json"]].concat(), "").objects()[0]["lines"][0];
    assert_eq!((&line["score"], &line["chances"]["loss"]), (&json!({"mate": -1}), &json!(1000)));
    assert_eq!(line["outcome"], json!({"result": "0-1", "ending": "stalemate"}));

    let game = format!("[Variant \"chadarangam\"]\n[FEN \"{STALEMATE_IN_ONE}\"]\n\n1... Kb3 0-1");
    assert!(analyse(&["-"], &game).stdout.contains("1... Kb3 {[%eval #0] Black wins by stalemate.} 0-1"));
}

#[test]
fn a_bare_king_has_lost_even_if_it_made_one_more_move() {
    let tags = "[Variant \"Shatranj\"]\n[FEN \"k7/8/8/8/8/8/7p/K6R w 0 1\"]\n\n";
    let bared = analyse(&["-"], &format!("{tags}1. Rxh2 1-0")).stdout;
    assert!(bared.contains("1. Rxh2 {[%eval #0] White wins by bare king.} 1-0"), "{bared}");

    let game = format!("{tags}1. Rxh2 Kb8 1-0");
    let once = analyse(&["-"], &game).stdout;
    assert!(once.replace('\n', " ").contains("Kb8 {[%eval #0] White wins by bare king.} 1-0"), "{once}");
    assert_eq!(analyse(&["-"], &once).stdout, once);
    let last = &analyse(&["-", "--json"], &game).objects()[0]["moves"][1];
    assert_eq!(last["chances"]["win"], json!(1000), "{last}");
    let text = analyse(&["1k6/8/8/8/8/8/7R/K7 w", "--variant", "shatranj"], "").stdout;
    assert!(text.ends_with("The game is over. White wins by bare king.\n"), "{text}");
}

#[test]
fn a_finished_game_has_a_result_and_no_lines() {
    let stalemate = "8/8/8/8/8/1k6/p7/K7 w - -";
    assert!(analyse(&[stalemate], "").stdout.ends_with("The game is over. Draw by stalemate.\n"));
    let object = &analyse(&[stalemate, "--json", "--variant", "chadarangam"], "").objects()[0];
    assert_eq!((&object["outcome"]["result"], &object["lines"]), (&json!("0-1"), &json!([])));
}

#[test]
fn a_game_gains_evals_marks_and_the_better_line() {
    let ran = analyse(&["-"], SCHOLARS_MATE);
    let record = &ran.records()[0];
    let moves = &record.line.moves;
    assert!(moves.iter().all(|node| node.comments[0].starts_with("[%eval ")));
    assert_eq!((&*record.line.comments[0], &*moves[0].comments[1]), ("Intro", "[%clk 0:01:00]"));
    assert_eq!((moves[2].variations[0].moves.len(), &moves[4].nags[..]), (2, &[5][..]));

    let blunder = &moves[5];
    assert_eq!((&blunder.nags[..], &*blunder.comments[0], blunder.variations.len()), (&[4][..], "[%eval #1]", 1));
    assert!(blunder.comments[1].starts_with("Blunder. "));

    let defender: Vec<&str> = ran.stderr.lines().nth(2).unwrap().split_whitespace().collect();
    assert_eq!([defender[0], defender[1], defender[2], defender[5]], ["Defender", "1", "3", "1"]);
    assert_eq!(analyse(&["-"], &ran.stdout).stdout, ran.stdout, "a second analysis adds nothing");
}

#[test]
fn a_move_is_not_blamed_where_the_best_loses_as_quickly() {
    for mv in ["Ka5", "Ka3"] {
        let game = format!("[FEN \"5r2/6p1/bp5p/1pp4N/k2P1P2/2N1R2P/6P1/1R4K1 b - - 0 38\"]\n38... {mv} *");
        let review = &finish(start(&["-", "--json"], &game)).objects()[0]["moves"][0];
        assert!(review["fault"].is_null(), "{review}");
    }
}

#[test]
fn a_move_that_lets_a_repetition_be_forced_is_a_blunder() {
    let game = "[FEN \"4k3/1K6/8/8/P7/8/8/8 w - - 0 1\"]\n1. Ka6 Kd8 2. Kb7 Ke8 3. Ka6 *";
    let last = &analyse(&["-", "--json"], game).objects()[0]["moves"][4];
    assert_eq!((&last["score"], &last["fault"]), (&json!({"cp": 0}), &json!("blunder")));
}

#[test]
fn a_deeper_pass_leaves_nothing_of_the_earlier_one() {
    let [shallow, deep] =
        [1, 5].map(|depth| move |game: &str| finish(start(&["-", "--depth", &depth.to_string()], game)).stdout);
    for game in [SCHOLARS_MATE.to_owned(), format!("[Annotator \"Tal\"]\n{SCHOLARS_MATE}")] {
        assert_ne!(shallow(&game), deep(&game));
        assert_eq!(deep(&shallow(&game)), deep(&game));
    }
}

#[test]
fn moves_may_be_given_in_place_of_a_file() {
    for moves in ["1. b3 g6", "1.b3 g6 *", "b3 g6", "b2b3 g7g6", "[Variant \"shatren\"] 1. Kf3 g6"] {
        assert_eq!(analyse(&[moves], "").records()[0].line.moves.len(), 2, "{moves}");
    }
    let fen = format!("[FEN \"{MATE_IN_ONE}\"] 1. Ra8#");
    assert!(analyse(&[&fen], "").stdout.contains("1. Ra8# {[%eval #0]}"));
}

#[test]
fn a_game_in_json() {
    let game = &analyse(&["-", "--json"], SCHOLARS_MATE).objects()[0];
    let blunder = &game["moves"][5];
    assert_eq!([&blunder["san"], &blunder["uci"], &blunder["fault"]], ["Nf6", "g8f6", "blunder"]);
    assert_eq!((&game["players"]["black"]["blunders"], &game["complete"]), (&json!(1), &json!(true)));
    assert_eq!(game["pgn"], analyse(&["-"], SCHOLARS_MATE).stdout);
}

#[test]
fn repetition_and_passes_are_followed() {
    let game = format!("[FEN \"{MATE_IN_ONE}\"]\n1. Rb1 Kg8 2. Ra1 Kh8 3. Rb1 Kg8 4. Ra1 Kh8 *\n\n1. e4 -- 2. d4 *");
    let games = analyse(&["-", "--json"], &game).objects();
    assert_eq!(games[0]["moves"][7]["chances"]["draw"], 1000);
    assert_eq!([&games[1]["moves"][1]["san"], &games[1]["moves"][2]["san"]], ["--", "d4"]);
}

#[test]
fn the_variant_flag_overrules_tags_and_says_so() {
    let game = "[Variant \"chadarangam\"]\n\n1. Kf3 e6 2. Ke1 *";
    assert!(analyse(&["-"], game).stderr.contains("stdin:3: move 2. Ke1 is illegal"));
    let ran = analyse(&["-", "--variant", "shatren"], game);
    assert_eq!(ran.records()[0].tags.get("Variant"), Some("shatren"));
    assert!(ran.stderr.contains("is tagged chadarangam, and is analysed as shatren"));
}

#[test]
fn a_suite_is_scored_and_its_failures_listed() {
    let operations = ["bm Ra8; id \"a\"", "bm Rb1; id \"b\"", "am Ra8", "am Rb1", "dm 1", "dm -1", "bm Ra8; dm 1;"];
    let mut suite: String = operations.map(|operation| format!("{MATE_IN_ONE} {operation}\n")).concat();
    suite += "7k/8/5K2/8/8/8/8/R7 w - - dm 1";
    let ran = analyse(&["-"], &suite);
    assert_eq!(ran.code, Some(0));
    assert!(ran.stdout.ends_with("Solved 4 of 8 (50.0%).\nFailed: b, line 3, line 6, line 8\n"), "{}", ran.stdout);
    let solved: Value = analyse(&["-", "--json"], &suite).objects().iter().map(|o| o["solved"].clone()).collect();
    assert_eq!(solved, json!([true, false, false, true, true, false, true, false]));
}

#[test]
fn a_suite_may_give_its_mate_as_bm() {
    let suite = format!("kbK5/pp6/1P6/8/8/8/8/R7 w - - bm #2;\n{MATE_IN_ONE} bm #-1;\n{START} bm #2;");
    let solved = |args: &[&str]| -> Value {
        finish(start(&[&["-", "--json"], args].concat(), &suite))
            .objects()
            .iter()
            .map(|o| o["solved"].clone())
            .collect()
    };
    assert_eq!(solved(&["--mate", "2"]), json!([true, false, false]));
    assert_eq!(solved(&["--depth", "1"]), json!([false, false, false]));
}

#[test]
fn a_bad_variation_is_named_and_costs_only_itself() {
    let ran = analyse(&["-", "--json"], "1. e4 (1. e5 d4) e5 *");
    let game = &ran.objects()[0];
    assert_eq!((ran.code, game["moves"].as_array().unwrap().len()), (Some(0), 2));
    assert!(ran.stderr.starts_with(&format!("warning: {}\n", game["warnings"][0].as_str().unwrap())), "{}", ran.stderr);
    assert!(ran.stderr.contains("stdin:1") && game["pgn"].as_str().unwrap().contains("e5 d4"));
}

#[test]
fn a_mate_is_proved_with_every_key_move_or_refuted() {
    let prove = |args: &[&str]| finish(start(args, "")).stdout;
    let cooked = [STALEMATE_IN_ONE, "--variant", "chadarangam", "--mate", "2"];
    assert!(prove(&cooked).ends_with("\n2 key moves: Ka3, Kb3\n"), "{}", prove(&cooked));
    assert!(prove(&[MATE_IN_ONE, "--mate", "1"]).ends_with("\nOne key move: Ra8#\n"));
    assert!(prove(&[START, "--mate", "2"]).ends_with("\nThere is no mate in 2.\n"));
    assert!(prove(&[START, "--mate", "9", "--nodes", "9000"]).contains("cut short"));

    let mates: Vec<Value> = analyse(&["-", "--mate", "2", "--json"], &format!("{MATE_IN_ONE}\n{START}")).objects();
    assert_eq!(mates[0]["mate"], json!({"within": 2, "exists": true, "keys": [{"san": "Ra8#", "uci": "a1a8"}]}));
    assert_eq!(mates[1]["mate"], json!({"within": 2, "exists": false, "keys": []}));
    assert_eq!(analyse(&[START, "--mate", "3", "--json"], "").objects()[0]["mate"]["exists"], Value::Null);
    assert!(analyse(&["-", "--mate", "2"], SCHOLARS_MATE).stderr.contains("stdin is PGN"));
}

#[test]
fn moves_after_a_fen_count_for_repetition_and_other_words_are_named() {
    let line = format!("{MATE_IN_ONE} moves {}", "Rb1 Kg8 Ra1 Kh8 ".repeat(2));
    assert!(analyse(&[&line], "").stdout.ends_with("Draw by repetition.\n"));
    let ran = analyse(&[&format!("{START} White wins")], "");
    assert!(ran.code == Some(0) && ran.stderr.starts_with("warning: ") && ran.stderr.contains("White wins"));
    let ran = analyse(&["P7/8/8/7k/8/8/8/4K3 w - -", "--variant", "chadarangam"], "");
    assert!(ran.stderr.contains("the pawn on a8 would have become a rook"));
}

#[test]
fn results_keep_their_order_whatever_the_threads() {
    let positions = format!("{START}\n{MATE_IN_ONE}\n").repeat(60);
    let [one, many] = ["1", "3"].map(|threads| analyse(&["-", "--json", "--threads", threads], &positions));
    assert_eq!(one.stdout, many.stdout);
    assert!(one.objects().iter().map(|object| object["line"].as_u64().unwrap()).eq(1..=120));
    let [one, many] = ["1", "3"].map(|threads| analyse(&["-", "--threads", threads], &SCHOLARS_MATE.repeat(3)));
    assert_eq!((one.stdout, one.stderr), (many.stdout, many.stderr));
}

#[test]
fn bad_games_and_positions_cost_only_themselves() {
    let ran = analyse(&["-"], &format!("[Event \"x\"]\n1. e4 e4 *\n\n{SCHOLARS_MATE}"));
    assert_eq!((ran.code, ran.records().len()), (Some(1), 1));
    assert!(ran.stderr.starts_with("error: stdin:2: move 1... e4 is illegal"));

    let ran = analyse(&["-", "--json"], &format!("{START} bm e5\n8/8/8/8 w - -\n{START}"));
    assert_eq!(ran.code, Some(1));
    assert!(ran.objects().iter().map(|object| &object["type"]).eq(["error", "error", "position"]));
}

#[test]
fn what_cannot_be_analysed_is_refused_with_the_cause() {
    for (args, cause) in [
        (&["no/such.pgn"][..], "cannot read no/such.pgn"),
        (&["1. round.pgn"], "cannot read 1. round.pgn"),
        (&["1. e5"], "move 1. e5 is illegal"),
        (&["8/8/8 w - -"], "the board has 3 ranks"),
        (&["-"], "stdin holds no game and no position"),
        (&["startpos", "--variant", "shogi"], "unknown variant 'shogi'"),
        (&["startpos", "--multipv", "0"], "--multipv"),
        (&["startpos", "--threads", "99999999"], "cannot start 99999999 threads"),
        (&["startpos", "--output", "no/such/folder"], "cannot write no/such/folder"),
    ] {
        let ran = analyse(args, "");
        assert!(ran.code != Some(0) && ran.stdout.is_empty() && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn the_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["in.pgn", "link.pgn", "out.pgn"].map(|name| folder.path().join(name));
    let [input, link, output] = paths.each_ref().map(|path| path.to_str().unwrap());
    fs::write(input, SCHOLARS_MATE).unwrap();
    fs::hard_link(input, link).unwrap();
    let mut commands = [[input, "-o", input], [input, "-o", link], ["-", "-o", input]].map(|args| command(&args));
    commands[2].stdin(fs::File::open(input).unwrap());
    let mut appending = command(&[input]);
    appending.stdout(fs::File::options().append(true).open(input).unwrap());
    for mut command in commands.into_iter().chain([appending]) {
        assert!(finish(command.spawn().unwrap()).stderr.contains("is also the input"));
    }
    assert_eq!(fs::read_to_string(input).unwrap(), SCHOLARS_MATE);

    let old = "old\n".repeat(1000);
    fs::write(output, &old).unwrap();
    assert_eq!(analyse(&["-", "-o", output], "1. e5 *").code, Some(1));
    assert_eq!(fs::read_to_string(output).unwrap(), old, "no result, so nothing is replaced");
    assert_eq!(analyse(&[input, "-o", output], "").code, Some(0));
    assert_eq!(fs::read_to_string(output).unwrap(), analyse(&[input], "").stdout);
}

#[test]
fn a_table_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (name, table) = (folder.path().to_str().unwrap(), folder.path().join("KvK.none.draw.etb"));
    let build = |stdout: Stdio| {
        Command::new(env!("CARGO_BIN_EXE_ettu")).args(["tables", name, "KvK"]).stdout(stdout).output().unwrap().stderr
    };
    build(Stdio::null());
    let bytes = fs::read(&table).unwrap();
    assert!(
        analyse(&["startpos", "--tables", name, "-o", table.to_str().unwrap()], "")
            .stderr
            .contains("is also the input")
    );
    let refusal = build(fs::File::options().append(true).open(&table).unwrap().into());
    assert!(String::from_utf8(refusal).unwrap().contains("is also the input"));
    assert_eq!(fs::read(&table).unwrap(), bytes);
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let mut child = start(&["-", "--depth", "1"], "");
    drop(child.stdout.take());
    child.stdin.as_mut().unwrap().write_all(format!("{START}\n").as_bytes()).unwrap();
    let ran = finish(child);
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
}

/// Interrupts the run once it has written a line, while its input is still open or its search has no end in sight.
#[cfg(unix)]
fn interrupted(mut child: Child) -> Ran {
    use std::io::{BufRead, BufReader, Read};

    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let mut text = String::new();
    stdout.read_line(&mut text).unwrap();
    assert!(Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap().success());
    stdout.read_to_string(&mut text).unwrap();
    Ran { stdout: text, ..finish(child) }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_finished() {
    let args = ["-", "--json", "--threads", "1", "--movetime", "100000000"];
    let over = "8/8/8/8/8/1k6/p7/K7 w - -\n";
    for positions in [over.to_owned(), format!("{over}{START}\n{START}\n")] {
        let ran = interrupted(start(&args, &positions));
        assert_eq!((ran.code, ran.objects().len()), (Some(130), 1));
    }

    let mut child = start(&args, &format!("[FEN \"{}\"]\n*\n\n{SCHOLARS_MATE}", over.trim()));
    drop(child.stdin.take());
    let ran = interrupted(child);
    assert_eq!((ran.code, ran.objects().len()), (Some(130), 1));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.pgn"), SCHOLARS_MATE.repeat(20)).unwrap();
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" analyse in.pgn --depth 2 -o out.pgn";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ettu")]).current_dir(&folder).stderr(Stdio::piped());
    let ran = finish(shell.spawn().unwrap());
    assert!(ran.code == Some(1) && ran.stderr.contains("cannot write out.pgn"), "{}", ran.stderr);
    let one = finish(start(&["-", "--depth", "2"], SCHOLARS_MATE)).stdout;
    let written = fs::read_to_string(folder.path().join("out.pgn")).unwrap();
    assert_eq!(written, one.repeat((written.len() / one.len()).max(1)));
}

//! Tournaments between engines that behave.

use std::collections::HashSet;
use std::process::Stdio;

use crate::support::{Arena, Ran, assert_has, tag};

#[test]
fn a_game_is_recorded_with_its_rules_and_thoughts() {
    let arena = Arena::new();
    let out = arena.output(
        "match -variant chadarangam,KingLeap=none MOCK initstr=score~25 MOCK -each tc=600+1 -games 2 \
         -event The~\"Cup\" -pgnout a.pgn",
    );
    let games = arena.games("a.pgn");
    let tags = ["Event", "Round", "White", "Black", "Variant", "Rules", "TimeControl", "Termination"];
    let values = ["The \"Cup\"", "1", "Mock", "Mock (2)", "chadarangam", "KingLeap=none", "600+1", "normal"];
    assert_eq!(tags.map(|name| tag(&games[0], name)), values);
    assert_eq!([tag(&games[1], "White"), tag(&games[1], "FEN")], ["Mock (2)", tag(&games[0], "FEN")]);
    assert_eq!(games[0].game(None).unwrap().outcome().unwrap().result(), tag(&games[0], "Result"));
    assert!(games[0].comments().next().unwrap().starts_with("+0.25/3 "));
    assert_has(&out, " left); Mock: +");
    assert_has(&out, "Ptnml(0-2): [");
}

#[test]
fn an_engine_hears_its_options_rules_and_limits() {
    let ran = Arena::new().run(
        "match -variant shatren,KingLeap=none MOCK name=a option.hash=4 option.Threads=2 tc=40/600 depth=5 \
         MOCK name=b st=500 nodes=7 option.Hash=99 -maxmoves 1 -debug",
    );
    for line in [
        ">a(0): setoption name Hash value 4",
        ">a(0): setoption name UCI_Variant value shatren",
        ">b(0): setoption name KingLeap value none",
        ">a(0): go wtime 600000 btime 600000 movestogo 40 depth 5",
        ">b(0): go movetime 500000 nodes 7",
        "<b(0): bestmove ",
        "warning: engine 'a' has no option 'Threads'",
        "warning: engine 'b' does not list '99' as a value of 'Hash'",
    ] {
        assert_has(&ran.err, line);
    }
}

#[test]
fn without_a_book_every_pair_has_its_own_opening() {
    for variant in ["chess", "chess960", "shatren"] {
        let arena = Arena::new();
        arena.output(&format!("match -variant {variant} MOCK MOCK -each depth=1 -rounds 8 -maxmoves 9 -pgnout a.pgn"));
        let games = arena.games("a.pgn");
        assert_eq!(games.iter().map(|game| tag(game, "FEN")).collect::<HashSet<_>>().len(), 4);
    }
}

#[test]
fn round_robins_and_gauntlets_have_their_pairings() {
    for (format, pairings) in [("round-robin", "ab ba ac ca bc cb"), ("gauntlet", "ab ba ac ca")] {
        let arena = Arena::new();
        let out = arena.output(&format!(
            "match MOCK name=a MOCK name=b MOCK name=c initstr=habit~illegal -each depth=1 -tournament {format} \
             -games 2 -maxmoves 2 -pgnout a.pgn"
        ));
        let players = |game| format!("{}{}", tag(game, "White"), tag(game, "Black"));
        assert_eq!(arena.games("a.pgn").iter().map(players).collect::<Vec<_>>().join(" "), pairings);
        assert_has(&out, "75.0%");
        assert_has(&out, "+0 =2 -0  +2 =0 -0");
    }
}

#[test]
fn scores_adjudicate() {
    let play = |flags| Arena::new().output(&format!("match MOCK initstr=score~5 MOCK {flags} -each depth=1"));
    assert_has(&play("initstr=score~-900 -resign movecount=2 score=500"), "1-0 {White wins by adjudication}");
    assert_has(&play("initstr=score~900 whitepov -resign movecount=2 score=500"), "1-0 {White wins by adjudication}");
    assert_has(&play("-draw movenumber=1 movecount=1 score=5"), "1/2-1/2 {Draw by adjudication}");
}

#[test]
fn an_sprt_ends_the_match_and_stays_ended() {
    let arena = Arena::new();
    let line = "match MOCK MOCK initstr=score~-900 -each depth=1 -resign movecount=1 score=500 -rounds 500 -games 2 \
        -sprt elo0=0 elo1=200 -pgnout a.pgn";
    assert_has(&arena.output(line), "LLR: 3.35 (-2.94, 2.94) [0.00, 200.00] logistic, H1 was accepted");
    arena.output(&format!("{line} -resume"));
    // Each pair that is won adds ln(0.76 / 0.5) = 0.418.
    assert_eq!(arena.games("a.pgn").len(), 16);
}

#[test]
fn pgn_openings_are_cut_and_played_in_order() {
    let arena = Arena::new();
    arena.write(
        "b.pgn",
        "\u{feff}[Event \"1\"]\r\n\r\n1. e3 e6 2. Kf3 *\r\n\r\n[Event \"2\"]\r\n\r\n1. Kd3 (1. d3) a6 2. a3\r\n",
    );
    arena.output(
        "match -variant shatren MOCK MOCK -each depth=1 -games 2 -openings file=b.pgn plies=2 start=2 -maxmoves 2 \
         -pgnout a.pgn",
    );
    let games = arena.games("a.pgn");
    assert_has(&games[0].text(), "1. Kd3 {book} 1... a6 {book} 2. ");
    assert_has(&games[1].text(), "1. e3 {book} 1... e6 {book} 2. ");
    assert_eq!(games[1].comments().filter(|comment| comment == "book").count(), 2);
}

#[test]
fn a_random_order_follows_the_seed_and_repeats_no_opening() {
    let arena = Arena::new();
    arena.output("book --count 8 --output b.epd");
    let order = |seed: u32, file: &str| {
        let openings = format!("-openings file=b.epd format=epd order=random -srand {seed}");
        arena.output(&format!("match MOCK MOCK -each depth=1 -rounds 8 -maxmoves 1 {openings} -pgnout {file} min"));
        arena.games(file).iter().map(|game| tag(game, "FEN").to_owned()).collect::<Vec<_>>()
    };
    let first = order(1, "1.pgn");
    assert_eq!(first, order(1, "2.pgn"));
    assert_ne!(first, order(2, "3.pgn"));
    assert_eq!(first.iter().map(String::as_str).collect::<HashSet<_>>(), arena.read("b.epd").lines().collect());
    assert_eq!(arena.games("1.pgn")[0].comments().count(), 1);
}

#[test]
fn a_bad_opening_is_reported_and_the_others_are_played() {
    let arena = Arena::new();
    arena.write(
        "b.epd",
        "4k3/8/8/8/8/8/8/R3K3 w - - id \"x\";\n4k3/9/8/8/8/8/8/R3K3 w - -\n4k3/8/8/8/8/8/8/4K3 w - -\n",
    );
    let line = "match MOCK MOCK -each depth=1 -maxmoves 1 -pgnout a.pgn -openings file=b.epd";
    let errors = arena.refusal(line);
    assert_has(&errors, "b.epd:2: ");
    assert_has(&errors, "b.epd:3: this opening has already ended by dead position");
    assert_eq!(tag(&arena.games("a.pgn")[0], "FEN"), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");

    arena.write("b.epd", "");
    assert_has(&arena.refusal(line), "b.epd holds no opening for chess");
}

#[test]
fn a_closed_output_ends_the_match_quietly() {
    let arena = Arena::new();
    let mut command = arena.command("match MOCK MOCK -each depth=1 -rounds 1000000");
    let mut referee = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(referee.stdout.take());
    let ran = Ran::from(referee.wait_with_output().unwrap());
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
}

#[test]
fn help_answers_to_one_dash_or_two() {
    for flag in ["-help", "--help", "-h"] {
        assert_has(&Arena::new().output(&format!("match {flag}")), "-shard I/N");
    }
}

#[test]
fn an_sprt_ends_a_match_that_has_no_pairs() {
    let out = Arena::new().output(
        "match MOCK MOCK initstr=habit~null -each depth=1 -rounds 50 -noswap -sprt elo0=0 elo1=200 model=normalized",
    );
    assert_has(&out, "H1 was accepted");
    assert!(out.matches("Finished game").count() < 50);
}

#[test]
fn with_no_engines_ettu_plays_itself_though_it_is_not_on_the_path() {
    let arena = Arena::new();
    let mut command = arena.command("match -variant shatren,Stalemate=win -maxmoves 2 -pgnout a.pgn");
    let ran = Ran::from(command.env("PATH", "").output().unwrap());
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
    let games = arena.games("a.pgn");
    assert_eq!(games.len(), 10);
    assert!(games.iter().all(|game| tag(game, "White").starts_with("Ettu") && tag(game, "PlyCount") == "4"));
}

#[test]
fn a_button_is_pressed_without_a_value_or_not_at_all() {
    for (value, presses) in [("", true), ("=true", true), ("=false", false), ("=7", false)] {
        let ran =
            Arena::new().run(&format!("match MOCK option.Clear~Hash{value} MOCK -each depth=1 -maxmoves 1 -debug"));
        assert_eq!(ran.err.contains("setoption name Clear Hash\n"), presses, "{}", ran.err);
        assert!(!ran.err.contains("Clear Hash value") && ran.err.contains("does not press") == (value == "=7"));
    }
}

#[test]
fn an_opening_s_names_go_into_its_games() {
    let arena = Arena::new();
    arena.write("b.pgn", "[ECO \"B90\"][Opening \"Sicilian\"][Variation \"A \\\"B\\\"\"]\n1. e4 c5 *\n\n1. d4 *\n");
    arena.output("match MOCK MOCK -each depth=1 -games 2 -maxmoves 2 -openings file=b.pgn -pgnout a.pgn");
    let games = arena.games("a.pgn");
    assert_eq!(["ECO", "Opening", "Variation"].map(|name| tag(&games[0], name)), ["B90", "Sicilian", "A \"B\""]);
    assert_eq!(games[1].tags().get("Opening"), None);
    assert_has(&arena.output("stats a.pgn"), "B90 Sicilian");
}

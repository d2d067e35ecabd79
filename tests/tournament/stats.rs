//! `ettu stats` on the files of other programs.

use serde_json::{Value, json};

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

fn json(arena: &Arena, files: &str) -> Value {
    serde_json::from_str(&arena.output(&format!("stats --json {files}"))).unwrap()
}

#[test]
fn a_game_counts_once() {
    let scheduled = |tournament, number: usize| {
        let tag = format!("[Schedule \"v1 {tournament} game {number} pair {} engines 1 2\"]\n", number.div_ceil(2));
        tag + &game(1, ["a", "b"], "1-0")
    };
    let arena = Arena::new();
    arena.write("1.pgn", [scheduled("aa", 1), scheduled("aa", 2), scheduled("aa", 3).replace("1-0", "*")].concat());
    arena.write("2.pgn", [scheduled("aa", 2), scheduled("aa", 3), scheduled("bb", 1)].concat());
    arena.write("foreign.pgn", game(1, ["a", "b"], "0-1").repeat(2));
    let files = "1.pgn 2.pgn foreign.pgn ./foreign.pgn";

    let out = arena.output(&format!("stats {files}"));
    assert_has(&out, "Games: 6, Wins: 4, Losses: 2");
    assert_has(&out, "Left out: 3 games already counted");
    assert_has(&out, "Counted: 1 game with the same tags and moves as an earlier one");
    assert_eq!(json(&arena, files)["lookalikes"], 1);
    assert_eq!(json(&arena, files)["left_out"], json!({"unfinished": 1, "repeated": 3, "faulty": 0}));
    assert_has(&arena.output(&format!("stats --keep-repeats {files}")), "Games: 9, Wins: 5, Losses: 4");
}

#[test]
fn another_game_in_the_same_place_of_a_schedule_counts() {
    let first = "[Schedule \"v1 aa game 1 pair 1 engines 1 2\"]\n".to_owned() + &game(1, ["a", "b"], "1-0");
    let arena = Arena::new();
    arena.write("a.pgn", [first.replace("e4", "d4"), first.replace("1-0", "0-1"), first].concat());
    assert!(arena.output("stats a.pgn").starts_with("3 games"));
}

#[test]
fn a_name_is_one_player_however_its_accents_are_stored() {
    let arena = Arena::new();
    arena.write("a.pgn", game(1, ["Jos\u{e9}", "b"], "1-0") + &game(1, ["b", "Jose\u{301}"], "0-1"));
    assert_has(&arena.output("stats a.pgn --first Jose\u{301}"), "Results of Jos\u{e9} vs b:\nGames: 2, Wins: 2");
}

#[test]
fn nobody_wins_a_dead_position() {
    let arena = Arena::new();
    let ending = |result| format!("[FEN \"4k3/8/8/8/8/8/4r3/4K3 w - -\"]\n1. Kxe2 {result}\n\n");
    arena.write("a.pgn", ending("0-1") + &ending("1/2-1/2"));
    let ran = arena.run("stats a.pgn");
    assert_has(&ran.err, "a.pgn:2: the result 0-1 contradicts the dead position");
    assert_has(&ran.out, "Games: 1, Wins: 0, Losses: 0, Draws: 1");
}

#[test]
fn a_false_result_is_refused_and_a_bad_variation_only_reported() {
    let arena = Arena::new();
    arena.write("a.pgn", "1. e4 (1. e5) e5 1-0\n\n[Result \"0-0\"]\n0-0\n");
    arena.write("b.pgn", "1. f3 e5 2. g4 Qh4# 1-0");
    let ran = arena.run("stats a.pgn");
    assert_eq!(ran.code, Some(0));
    assert_has(&ran.err, "a.pgn:1: move 1. e5 is illegal");
    assert_has(&ran.err, "a.pgn:3: the result 0-0");

    let ran = arena.run("stats a.pgn b.pgn");
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.err, "b.pgn:1: the result 1-0 contradicts the checkmate");
    assert_has(&ran.out, "1 game of chess");
    assert_has(&ran.out, "Left out: 1 game without a result\nLeft out: 1 game with a fault");
}

#[test]
fn colours_openings_lengths_and_time_losses() {
    let games = [
        ("ab", "[Termination \"Time forfeit\"]", "1. e4 e5 2. Nf3 1-0"),
        ("ba", "[Termination \"time forfeit\"]", "1. e4 e5 1/2-1/2"),
        ("ab", "", "1. e4 e5 2. d4 d5 3. c4 {White wins on time} 1-0"),
        ("ba", "", "1. d4 {book} d5 {book} 2. c4 {book} e6 {+0.1/3} 0-1"),
        ("ab", "[ECO \"A00\"][Opening \"Polish\"]", "1. b4 0-1"),
        ("ba", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - -\"]", "1. e4 1-0"),
    ];
    let text =
        games.map(|(it, tags, moves)| format!("[White \"{}\"][Black \"{}\"]{tags}\n{moves}\n", &it[..1], &it[1..]));
    let arena = Arena::new();
    arena.write("a.pgn", text.concat());
    let tables = "
Plies: mean 2.7, median 2, middle half 1 to 4, all 1 to 5

By colour: White has +3 =1 -2 and scores 58.3%, and 16.7% are drawn
Name  As White  Score  As Black  Score     Time losses
a     +2 =0 -1  66.7%  +1 =1 -1  50.0%               0
b     +1 =1 -1  50.0%  +1 =0 -2  33.3%  2, and 1 drawn

By opening:
Games     White   Score  Opening
    3  +2 =1 -0   83.3%  1. e4 e5
    1  +0 =0 -1    0.0%  1. d4 d5 2. c4
    1  +1 =0 -0  100.0%  4k3/8/8/8/8/8/4P3/4K3 w - - 0 1
    1  +0 =0 -1    0.0%  all others
";
    assert_has(&arena.output("stats a.pgn --openings 3"), tables);

    let table = &json(&arena, "a.pgn --sprt elo0=0,elo1=5")["tables"][0];
    assert_eq!(table["openings"][3], json!({"name": "A00 Polish", "wins": 0, "draws": 0, "losses": 1}));
    assert_eq!(table["players"][1]["as_black"], json!({"wins": 1, "draws": 0, "losses": 2}));
    assert_eq!(
        [&table["players"][1]["time_losses"], &table["endings"]["time forfeit by b"], &table["plies"]["median"]],
        [2; 3]
    );
    assert_eq!([&table["duel"]["first"], &table["duel"]["sprt"]["model"]], ["a", "logistic"]);
    assert!(table["leap"].is_null() && table["stalemate_wins"].is_null());
}

#[test]
fn the_leap_and_stalemate_are_counted_where_they_decide() {
    let games = [
        // The leap is the only way out of a mate on the back rank, which helps only a side that does not lose.
        ("chadarangam", "7k/6pp/8/8/8/8/8/R3K3 w k", "1. Ra8+ Kg6 1/2-1/2"),
        ("chadarangam", "7k/6pp/8/8/8/8/8/R3K3 w k", "1. Ra8+ Kg6 1-0"),
        ("chadarangam", "7k/8/6K1/8/8/8/8/5Q2 w -", "1. Qf7 1-0"),
        // A king mates by a step, since it attacks its knight squares. The next mate needs no leap.
        ("shatren", "6nk/6pp/4K3/8/8/8/8/8 w K", "1. Kf7# 1-0"),
        ("shatren", "7k/6pp/8/8/8/8/8/R3K3 w K", "1. Ra8# 1-0"),
    ];
    let text = games.map(|(rules, fen, moves)| format!("[Variant \"{rules}\"][FEN \"{fen} -\"]\n{moves}\n"));
    let arena = Arena::new();
    arena.write("a.pgn", text.concat());
    let out = arena.output("stats a.pgn");
    assert_has(
        &out,
        "The leap: played in 2 games (66.7%), won 0 games (0.0%), saved 1 game (33.3%)\nStalemate: won 1 game",
    );
    assert_eq!(json(&arena, "a.pgn")["tables"][1]["leap"], json!({"played": 0, "won": 1, "saved": 0}));
}

#[test]
fn a_gauntlet_is_rated_by_one_fit() {
    let results = |opponent, wins, losses| {
        game(1, ["seed", opponent], "1-0").repeat(wins) + &game(1, ["seed", opponent], "0-1").repeat(losses)
    };
    let arena = Arena::new();
    arena.write("a.pgn", results("weak", 90, 10) + &results("strong", 40, 60));
    // The seed has the best score, and yet it is 70.4 below one opponent, and 381.7 above the other.
    let out = arena.output("stats a.pgn");
    for row in ["   1  strong   174.2", "   2  seed     103.8", "   3  weak    -277.9", "one fit of all results"] {
        assert_has(&out, row);
    }
    let strong = &json(&arena, "a.pgn")["tables"][0]["players"][0];
    assert!((strong["los"].as_f64().unwrap() - 0.9765).abs() < 1e-3, "{strong}");
}

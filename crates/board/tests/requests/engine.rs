use std::time::{Duration, Instant};

use super::*;

#[test]
fn ettu_hurries_when_its_clock_is_low() {
    let request = json!({ "line": line("shatren", "", "a3 a6 a4 a5 Ra2 Ra7"), "level": 20, "clock": { "remaining": 150.5, "increment": 0 } });
    // Without a clock a move takes a whole second, however idle the machine.
    let is_quick = |_| {
        let start = Instant::now();
        assert!(ask("reply", &request)["uci"].is_string());
        start.elapsed() < Duration::from_millis(900)
    };
    assert!((0..5).any(is_quick));
}

#[test]
fn ettu_varies_its_openings_at_every_level_with_a_book_or_without() {
    for rules in ["shatren", "shatranj", "chess", "chadarangam,KingLeap=none"] {
        for level in [0, 1, 12, 20] {
            let opening = |_| {
                let mut game = json!({ "rules": rules, "moves": [] });
                for _ in 0..3 {
                    let mv = ask("reply", json!({ "line": game, "level": level }))["uci"].take();
                    game["moves"].as_array_mut().unwrap().push(mv);
                }
                game
            };
            let first = opening(0);
            assert!((1..40).map(opening).any(|other| other != first), "{rules} at level {level}");
        }
    }
}

#[test]
fn the_book_gives_its_moves_best_first_with_scores_from_white_s_side() {
    let score = |mv: &Value| mv["text"].as_str().unwrap().parse::<f64>().unwrap();
    let firsts = ask("book", line("shatren", "", ""));
    let replies = ask("book", line("shatren", "", firsts[0]["san"].as_str().unwrap()));
    let [firsts, replies] =
        [firsts, replies].map(|moves| moves.as_array().unwrap().iter().map(score).collect::<Vec<_>>());
    assert!(firsts.len() > 3 && firsts.is_sorted_by(|one, next| one >= next));
    assert!(replies.len() > 3 && replies.is_sorted() && replies[0] == firsts[0]);
    assert_eq!(ask("book", line("shatren,KingLeap=none", "", "")), json!([]));
}

#[test]
fn a_hint_is_the_best_move_and_a_finished_game_has_none() {
    assert_eq!(ask("hint", line("chess", "", "f3 e5 g4"))["san"], "Qh4#");
    assert!(attempt("hint", line("chess", "", "f3 e5 g4 Qh4")).unwrap().is_empty());
}

#[test]
fn ettu_takes_a_draw_when_it_is_worse_or_nothing_is_left() {
    let two_rooks_up = "4k3/pp6/8/8/8/8/PP6/R3K2R b - - 0 9";
    for (fen, ettu, accepted, words) in [
        (two_rooks_up, "black", true, "accepts"),
        (two_rooks_up, "white", false, "likes its position"),
        ("", "black", false, "too early"),
        ("4k3/8/8/8/8/8/8/3BK3 w - - 0 1", "white", true, "accepts"),
    ] {
        let answer = ask("draw", json!({ "line": line("chess", fen, ""), "ettu": ettu }));
        assert!(answer["accepted"] == accepted && answer["text"].as_str().unwrap().contains(words), "{fen} {answer}");
    }
}

#[test]
fn a_review_does_not_call_a_draw_that_the_players_went_past() {
    let mut game = line("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Rb1 Kh8 Ra1 Kg8 Rb1 Kh8 Ra1 Kg8");
    assert_eq!(ask("review", &game)["evaluation"]["text"], "0.00");
    game["playedOn"] = json!(true);
    assert_eq!(ask("review", &game)["evaluation"]["text"], "#1");
}

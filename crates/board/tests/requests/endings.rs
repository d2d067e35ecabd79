use super::*;

#[test]
fn every_legal_move_has_its_exact_result_and_distance() {
    let game = line("chadarangam", "8/8/8/8/8/2k5/7P/K7 w - -", "");
    let solution = ask("solve", &game);
    assert_eq!(solution["value"], json!({ "result": "win", "plies": 65, "late": false, "text": "Win in 33" }));
    let moves = solution["moves"].as_array().unwrap();
    assert_eq!(moves.len(), ask("position", &game)["legal"].as_array().unwrap().len());
    assert_eq!(moves[0]["plies"], 65);
    for mv in moves {
        let mut after = game.clone();
        after["moves"] = json!([mv["uci"]]);
        let reply = &ask("solve", after)["value"];
        assert_eq!(reply["result"], if mv["result"] == "win" { "loss" } else { "draw" });
        assert_eq!(reply["plies"].as_u64().map(|plies| plies + 1), mv["plies"].as_u64());
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw_and_says_why() {
    let value = |rules, fen| ask("solve", line(rules, fen, ""))["value"]["text"].take();
    assert_eq!(value("chess", "8/8/8/4k3/8/8/8/R3K3 w - - 95 80"), "Draw by the fifty-move rule");
    assert_eq!(value("chess", "8/8/8/8/8/2k5/7P/K7 w - - 0 1"), "Draw");
}

#[test]
fn outside_the_tables_there_is_no_solution() {
    for fen in ["", "4k2r/8/8/8/8/8/8/Q3K3 w - -"] {
        assert_eq!(ask("solve", line("chess", fen, "")), Value::Null);
    }
}

#[test]
fn a_practice_position_is_won_in_its_plies_against_perfect_defence() {
    fastrand::seed(1);
    for (rules, piece) in [("chess", "R"), ("shatren", "Q"), ("chadarangam", "P")] {
        let exercise = ask("practice", json!({ "rules": rules, "piece": piece }));
        assert_eq!(played_out(rules, &exercise)["winner"], "white", "{exercise}");
    }
    assert_eq!(ask("practice", json!({ "rules": "chess", "piece": "B" })), Value::Null);
    assert!(refusal("practice", json!({ "rules": "chess", "piece": "K" })).contains("Q, R, B, N or P"));
}

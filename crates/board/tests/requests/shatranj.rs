use super::*;

#[test]
fn a_rule_set_names_its_pieces_and_the_switches_that_apply() {
    for (text, pieces, names, limit, switches) in [
        ("chess", "chess", ["queen", "bishop"], 100, ""),
        (
            "shatren",
            "chess",
            ["queen", "bishop"],
            100,
            "KingLeap DoubleStep Promotion KingFile Unpromotable Stalemate BareKing",
        ),
        ("shatranj", "shatranj", ["ferz", "alfil"], 140, "Stalemate BareKing"),
        ("chaturanga,BareKing=draw", "shatranj", ["ferz", "alfil"], 140, "Stalemate BareKing"),
    ] {
        let rules = ask("rules", json!({ "rules": text }));
        assert_eq!(json!([rules["text"], rules["pieces"], rules["moveLimit"]]), json!([text, pieces, limit]));
        assert_eq!(["q", "b"].map(|letter| rules["pieceNames"][letter].as_str().unwrap()), names);
        let all = rules["switches"].as_array().unwrap();
        assert_eq!(all.len(), ettu_core::Switch::ALL.len());
        let applying = all.iter().filter(|switch| switch["applies"] == true).cloned().collect();
        assert_eq!(each(&applying, "name").join(" "), switches);
    }
}

#[test]
fn a_bare_king_has_what_the_rules_give_it() {
    for (rules, reason, result, last_chance) in [
        ("shatranj", None, None, true),
        ("shatranj,BareKing=loss-at-once", Some("bare king"), Some("1-0"), false),
        ("chadarangam,BareKing=draw", Some("bare king"), Some("1/2-1/2"), false),
        ("chaturanga", None, None, false),
    ] {
        let view = ask("position", line(rules, "8/8/8/3k4/2n5/8/2R5/K7 w - - 0 1", "Rxc4"));
        let found = json!([view["ending"]["reason"], view["ending"]["result"], view["lastChance"]]);
        assert_eq!(found, json!([reason, result, last_chance]), "{rules}");
    }
}

#[test]
fn the_move_limit_is_seventy_moves_and_needs_a_claim() {
    let after = |plies| line("shatranj", &format!("r2k4/8/8/8/8/8/8/1R1K4 w {plies} 90"), "Ke1");
    assert_eq!(ask("position", after(138))["ending"], Value::Null);
    let mut game = after(139);
    assert_eq!(ask("position", &game)["ending"]["reason"], "seventy moves");
    game["playedOn"] = json!(true);
    assert_eq!(ask("position", &game)["ending"], Value::Null);
    let late = ask("solve", line("shatranj", "8/8/8/3k4/8/1KQ5/8/q7 w 130 90", ""));
    assert_eq!(late["value"]["text"], "Draw by the seventy-move rule");
}

#[test]
fn a_short_fen_has_no_warning_and_castling_rights_have() {
    let warnings =
        |rest| ask("sheet", line("shatranj", &format!("3k4/p7/8/8/8/8/4P3/3K4 {rest}"), ""))["warnings"].take();
    for rest in ["w", "w 0 1", "w moves e3", "w - - 0 1"] {
        assert_eq!(warnings(rest), json!([]), "{rest}");
    }
    assert_eq!(
        each(&warnings("w KQ - 0 1"), "text"),
        ["White's castling right is dropped: this game has no castling."]
    );
}

#[test]
fn the_old_problems_are_offered_where_they_hold() {
    let problems = |rules| ask("rules", json!({ "rules": rules }))["problems"].take();
    assert_eq!(each(&problems("chaturanga"), "name"), ["Dilaram’s problem"]);
    assert_eq!(problems("shatren,BareKing=loss"), json!([]));
    let both = problems("shatranj");
    let [diamond, dilaram] = each(&both, "fen")[..] else { panic!("{both}") };
    let solution = ask("solve", line("shatranj", diamond, ""));
    assert_eq!(json!([solution["value"]["text"], solution["moves"][0]["san"]]), json!(["Win in 20", "Kb4"]));
    let mate = line("shatranj", dilaram, "Rh8 Kxh8 Bf5 Rh2 Rxh2 Kg8 Rh8 Kxh8 g7 Kg8 Nh6");
    assert_eq!(ask("position", mate)["ending"]["reason"], "checkmate");
}

#[test]
fn where_a_bare_king_loses_a_drill_is_against_a_piece() {
    let drills = |rules| ask("rules", json!({ "rules": rules }))["drills"].take();
    assert_eq!(drills("shatranj")[0], json!({ "piece": "Q", "against": "Q" }));
    assert_eq!(drills("shatren,BareKing=loss")[1], json!({ "piece": "R", "against": "N" }));
    assert_eq!(drills("chaturanga")[4], json!({ "piece": "P", "against": null }));
    assert_eq!(drills("shatranj,BareKing=draw"), json!([]));

    fastrand::seed(1);
    let exercise = ask("practice", json!({ "rules": "shatranj", "piece": "Q" }));
    let ending = played_out("shatranj", &exercise);
    assert!(exercise["plies"].as_u64() > Some(10), "{exercise}");
    assert_eq!(ending["winner"], "white", "{exercise}");
}

#[test]
fn a_game_comes_back_from_its_pgn() {
    let sheet = ask("sheet", line("shatranj,Stalemate=draw", "8/P7/8/4k3/8/1n6/8/3B1K2 w", "a8=Q Kd5 Bxb3"));
    let pgn = written(&sheet);
    assert!(pgn.contains(r#"[Variant "shatranj"]"#) && pgn.ends_with("1. a8=Q Kd5 2. Bxb3+ 1-0"), "{pgn}");
    let read = &ask("pgn/read/chess/0", pgn)["sheet"];
    assert_eq!((&read["rules"], &read["moves"]), (&sheet["rules"], &sheet["moves"]));
}

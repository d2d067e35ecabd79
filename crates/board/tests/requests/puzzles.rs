use std::collections::HashSet;

use super::*;

#[test]
fn every_shipped_puzzle_is_a_position_of_its_own_with_a_solution_that_ends_on_the_solvers_move() {
    let sets = ask("rules", "{}")["puzzleSets"].take();
    assert_eq!(sets, json!(["shatren", "chadarangam", "shatranj"]));
    for rules in sets.as_array().unwrap() {
        let (puzzles, mut positions) = (ask("puzzles", json!({ "rules": rules })), HashSet::new());
        for puzzle in puzzles.as_array().unwrap() {
            let sheet = &puzzle["sheet"];
            assert_eq!((&sheet["rules"], &sheet["warnings"]), (rules, &json!([])), "{puzzle}");
            assert!(positions.insert(sheet["fen"].as_str().unwrap().rsplitn(3, ' ').last()), "{puzzle}");
            let moves = sheet["moves"].as_array().unwrap();
            let child = |parent: Value| moves.iter().position(|mv| mv["parent"] == parent);
            let main_line = std::iter::successors(child(Value::Null), |&index| child(index.into()));
            assert_eq!(main_line.count() % 2, 1, "{puzzle}");
        }
        assert!(positions.len() > 1, "{rules}");
    }
}

#[test]
fn other_games_and_house_rules_have_no_puzzles() {
    for rules in ["chess", "chaturanga", "shatren,KingLeap=once"] {
        assert_eq!(ask("puzzles", json!({ "rules": rules })), json!([]), "{rules}");
    }
}

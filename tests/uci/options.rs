//! Options.

use crate::engine::{Engine, run};

#[test]
fn every_option_is_listed_and_takes_its_own_default_and_choices() {
    let listing = run("uci");
    let mut commands = String::new();
    for option in listing.after("option name ") {
        let (name, kind) = option.split_once(" type ").unwrap();
        let words: Vec<&str> = kind.split(' ').collect();
        for pair in words.windows(2).filter(|pair| ["default", "var", "min"].contains(&pair[0])) {
            commands += &format!("setoption name {name} value {}\n", pair[1]);
        }
    }
    assert_eq!(listing.after("option name ").len(), 28 + ettu_search::PARAMETERS.len());
    assert_eq!(listing.after("option name EvalFile "), ["type string default <empty>"]);
    assert_eq!(run(commands + "setoption name Clear Hash\nsetoption name EvalFile value\nisready").0, ["readyok"]);
}

#[test]
fn names_and_values_ignore_case_and_outer_spaces() {
    let output = run("setoption name hash value 16 \nSetOption Name move  overhead Value  5\n\
        setoption name kingleap value ONCE\nsetoption name uci_variant value SHATREN \nd");
    assert_eq!((output.after("Rules: "), output.errors()), (vec!["shatren,KingLeap=once"], vec![]));
}

#[test]
fn a_bad_value_is_named_and_changes_nothing() {
    let fresh = run("go depth 6").signature();
    for (option, fault) in [
        ("Hash value 0", "1 to 1048576"),
        ("Hash value 1048576", "cannot give"),
        ("Threads value many", "'many'"),
        ("UCI_Variant value shogi", "'shogi'"),
        ("Stalemate value loss", "draw, win"),
        ("Ponder", "true or false"),
        ("Contempt value 3", "'Contempt'"),
        ("EvalFile value no such file", "'no such file'"),
    ] {
        let output = run(format!("setoption name {option}\ngo depth 6"));
        output.assert_one_error(fault);
        assert_eq!(output.signature(), fresh);
    }
}

#[test]
fn house_rules_leave_chess_alone_and_apply_to_the_position_in_hand() {
    assert_eq!(run("setoption name KingLeap value once\ngo perft 1").after("Nodes searched: "), ["20"]);
    let output = run("setoption name UCI_Variant value shatren\nposition startpos moves a2a3\ngo perft 1\n\
        setoption name DoubleStep value on\ngo perft 1\nsetoption name DoubleStep value preset\ngo perft 1\nd");
    assert_eq!(output.after("Nodes searched: "), ["14", "22", "14"]);
    assert!(output.after("Fen: ")[0].contains("/P7/"));
}

#[test]
fn nothing_carries_over_to_another_variant_evaluation_or_game() {
    let fresh = run("go depth 8").signature();
    for (before, after) in [
        ("setoption name UCI_Variant value shatren", "setoption name UCI_Variant value chess"),
        ("setoption name Evaluation value traditional", "setoption name Evaluation value network"),
        ("setoption name Threads value 3", "setoption name Threads value 1\nucinewgame"),
        ("isready", "setoption name Clear Hash"),
    ] {
        let mut engine = Engine::start();
        engine.search(&format!("{before}\ngo depth 8"));
        assert_eq!(engine.search(&format!("{after}\ngo depth 8")).signature(), fresh, "{before}");
    }
}

#[test]
fn eval_uses_the_chosen_evaluation() {
    let output = run("setoption name Evaluation value traditional\nposition fen r3k3/8/8/8/8/8/8/Q3K3 b - -\neval");
    assert_eq!(output.0, ["Final evaluation +7.00 (white side)"]);
}

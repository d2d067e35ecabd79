use super::*;

fn read(text: &str) -> Value {
    ask("pgn/read/chess/0", text)["sheet"].take()
}

#[test]
fn a_recorded_result_stands_past_a_repetition() {
    let mut sheet = read(&format!("{REPETITION} 0-1"));
    assert!(written(&sheet).ends_with("Ng8 0-1"));
    for result in ["1-0", "*"] {
        sheet["result"] = json!(result);
        let text = written(&sheet);
        assert!(text.contains(&format!("[Result \"{result}\"]")) && text.ends_with(result), "{text}");
    }
    sheet["result"] = json!("2-0");
    assert!(refusal("pgn/write", sheet).contains("'2-0' is not a result"));
}

#[test]
fn every_game_of_a_file_is_read_and_a_bad_one_costs_only_itself() {
    let games = ask("pgn/games/chess", "[White \"A\"]\n1. e4 1-0\n\n[White \"B\"]\n1. e5 *\n\n[White \"C\"]\n1. d4 *");
    assert_eq!(each(&games, "title"), ["A – ?, 1-0", "B – ?, *", "C – ?, *"]);
    assert!(games[1]["error"].as_str().unwrap().contains("e5"));
    assert_eq!(each(&games[2]["sheet"]["moves"], "san"), ["d4"]);
    assert!(refusal("pgn/games/chess", "[Event \"?\"]\n1. e4 *\n\n".repeat(2001)).contains("at most 2000 games"));
    assert_eq!(refusal("pgn/games/chess", ""), "There is no game in this text.");
}

#[test]
fn a_reviewed_game_has_the_scores_and_comments_of_ettu_analyse_and_has_them_once() {
    let game = line("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Ra7 -- Ra8");
    let verdicts = attempt("review", &game).unwrap();
    assert_eq!(verdicts.len(), 3);
    let with_verdicts = |mut sheet: Value| {
        let main_line = sheet["moves"].as_array_mut().unwrap().iter_mut().enumerate();
        let main_line = main_line.filter(|(index, mv)| *index == 0 || !mv["parent"].is_null());
        main_line.zip(verdicts.iter().rev()).for_each(|((_, mv), verdict)| mv["verdict"] = verdict.clone());
        written(&sheet)
    };
    let text = with_verdicts(ask("sheet", &game));
    assert!(text.contains("[Annotator \"Ettu ") && text.contains("1. Ra7 $6 {[%eval "), "{text}");
    assert!(text.contains("{Inaccuracy. Ra8# was best.} (1. Ra8# {White wins by checkmate in 1})"), "{text}");
    assert!(text.ends_with("2. Ra8# {[%eval #0]} 1-0"), "{text}");
    assert_eq!(with_verdicts(read(&text)), text);
}

#[test]
fn a_verdict_without_notes_adds_nothing() {
    let mut sheet = read("1. e4 *");
    let plain = written(&sheet);
    sheet["moves"][0]["verdict"] = json!({ "evaluation": { "text": "+0.30", "lead": 30 }, "fault": null });
    assert_eq!(written(&sheet), plain);
}

#[test]
fn a_bad_variation_is_kept_as_a_comment_with_a_warning() {
    let sheet = read("1. e4 (1. d4 Qh4) e5 *");
    assert!(written(&sheet).contains("1. e4 (1. d4 {Qh4}) 1... e5"));
    assert_eq!(each(&sheet["warnings"], "kind"), ["pgn"]);
    assert!(each(&sheet["warnings"], "text")[0].contains("Qh4 is illegal"));
}

#[test]
fn only_a_fault_of_the_rules_is_blamed_on_a_missing_variant_tag() {
    let error =
        |moves| ask("pgn/read/shatren/0", format!("[Event \"?\"]\n{moves}"))["error"].as_str().unwrap().to_owned();
    assert!(error("1. Kf3 *").contains("read as chess"));
    assert!(!error("1. e3 {open").contains("read as chess"));
}

#[test]
fn a_game_without_players_is_listed_by_its_name() {
    let tags = [
        "[Event \"Endings: Lucena\"]\n[ChapterName \"Lucena\"]",
        "[Event \"Endings: Philidor\"]\n[White \"?\"]",
        "[Event \"Club night\"]\n[Black \"Ravi\"]",
        "[Title \"With Amma\"]\n[Black \"Ravi\"]",
    ];
    let games = ask("pgn/games/chess", tags.map(|tags| format!("{tags}\n\n1. e4 *\n\n")).concat());
    assert_eq!(each(&games, "title"), ["Lucena, *", "Endings: Philidor, *", "? – Ravi, *", "With Amma, *"]);
}

#[test]
fn tags_after_the_standard_seven_keep_their_order() {
    let tags = r#"[Result "*"] [WhiteElo "1500"] [Variant "Standard"] [BlackElo "1400"] [ECO "B00"]"#;
    let text = written(&read(&format!("{}\n\n1. e4 *", tags.replace("] [", "]\n["))));
    assert!(text.starts_with("[Event ") && text.contains(tags), "{text}");
}

#[test]
fn a_move_s_notes_are_sorted_into_ettu_s_and_the_others() {
    let sheet = read("1. e4 f6 $2 $16 {[%eval 1.00]} {Mine} {Mistake. e5 was best.} (1... d5) (1... e5 {+0.30}) *");
    let sorted = json!({ "others": { "comments": ["Mine"], "nags": [16] }, "ownLines": ["e7e5"] });
    assert_eq!(ask("notes", json!({ "sheet": sheet, "index": 1 })), sorted);
    assert!(refusal("notes", json!({ "sheet": sheet, "index": 2 })).contains("no move 2"));
}

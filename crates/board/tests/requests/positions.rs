use super::*;

#[test]
fn a_link_s_moves_are_uci_or_san_or_none() {
    let moves = |text| each(&ask("sheet", line("chess", "", text))["moves"], "uci").join(" ");
    for text in ["e2e4 e7e5 g1f3", "e4 e5 Nf3", "1. e4 e5 2.Nf3 ", "1.e4 1...e5 G1F3"] {
        assert_eq!(moves(text), "e2e4 e7e5 g1f3", "{text}");
    }
    assert_eq!(moves(""), "");
    assert_eq!(moves("e4 -- d4"), "e2e4 -- d2d4");
    assert!(refusal("sheet", line("shatren", "", "e4")).contains("one square at a time"));
    assert!(refusal("sheet", line("chess", "", "e4 hello")).contains("'hello' is not a move"));
}

#[test]
fn a_fen_may_be_followed_by_moves() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let sheet = ask("sheet", line("chess", &format!("{fen} moves e2e4 Kd7"), "e5"));
    assert_eq!((&sheet["fen"], each(&sheet["moves"], "san")), (&json!(fen), vec!["e4", "Kd7", "e5"]));
}

#[test]
fn whatever_a_fen_loses_or_cannot_be_has_a_warning() {
    for (rules, fen, kinds, words) in [
        ("chadarangam", "P7/8/8/7k/8/8/8/4K3 w Kk -", "pawn", "a8: it must have become a rook"),
        ("shatren", "P7/8/8/7k/8/8/8/4K3 w Kk -", "", ""),
        ("shatren", "4k3/8/8/8/8/8/8/r3K3 w Kk -", "leap", "White's leap right is dropped: that king is in check"),
        ("shatren,KingLeap=none", "4k3/8/8/8/8/8/P7/4K3 w Kk -", "leap leap", "no leap"),
        ("shatren", "4k3/8/8/8/8/8/P7/4K3 w KQkq -", "", ""),
        ("chess", "position fen r3k3/8/8/8/8/8/8/R3K2R w KQkq -", "castling", "Black's"),
        ("chess960", "1r2k1r1/8/8/8/8/8/8/RR2K1R1 w GBgb -", "", ""),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9", "", ""),
        ("chess", "4k3/8/8/3p4/8/8/8/4K3 w - d6 0 9", "enPassant", "no pawn can capture"),
        ("chadarangam", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9", "enPassant", "no such capture"),
    ] {
        for route in ["position", "sheet"] {
            let warnings = &ask(route, line(rules, fen, ""))["warnings"];
            assert_eq!(each(warnings, "kind").join(" "), kinds, "{rules} {fen}");
            assert!(each(warnings, "text").concat().contains(words), "{warnings}");
        }
    }
}

#[test]
fn the_king_castles_on_its_rook_or_on_its_square_unless_that_is_a_step() {
    for (rules, fen, expected) in [
        ("chess", "4k3/8/8/8/8/8/8/R3K2R w KQ -", json!([["c1", "a1"], ["g1", "h1"]])),
        ("chess960", "4k3/8/8/8/8/8/8/R3K2R w KQ -", json!([["a1", "c1"], ["h1", "g1"]])),
        ("chess960", "4k3/8/8/8/8/8/8/R4K1R w KQ -", json!([["a1", "c1"], ["h1", null]])),
        ("chess960", "4k3/8/8/8/8/8/8/6KR w K -", json!([["h1", null]])),
    ] {
        let view = ask("position", line(rules, fen, ""));
        let (mut castlings, others): (Vec<_>, Vec<_>) =
            view["legal"].as_array().unwrap().iter().partition(|mv| mv["san"].as_str().unwrap().starts_with('O'));
        castlings.sort_by_key(|mv| mv["to"].to_string());
        assert_eq!(castlings.iter().map(|mv| json!([mv["to"], mv["alsoTo"]])).collect::<Value>(), expected, "{fen}");
        assert!(others.iter().all(|mv| mv["alsoTo"].is_null()));
    }
}

#[test]
fn a_fallen_flag_loses_only_to_a_side_that_could_win() {
    for (rules, rights, bare_king_wins) in [("chess", "-", false), ("shatren", "-", false), ("shatren", "k", true)] {
        let view = ask("position", line(rules, &format!("4k3/8/8/8/8/8/P7/R3K3 w {rights} -"), ""));
        assert_eq!((&view["white"]["canWin"], &view["black"]["canWin"]), (&json!(true), &json!(bare_king_wins)));
    }
}

#[test]
fn a_draw_that_nobody_claimed_ends_nothing_but_a_mate_does() {
    let ending = |moves, played_on| {
        let mut line = line("chess", "", moves);
        line["playedOn"] = json!(played_on);
        ask("position", line)["ending"]["reason"].take()
    };
    assert_eq!(ending(REPETITION, false), "repetition");
    assert_eq!(ending(REPETITION, true), Value::Null);
    assert_eq!(ending("f3 e5 g4 Qh4", true), "checkmate");
}

#[test]
fn a_request_that_makes_no_sense_is_refused_in_words() {
    assert_eq!(refusal("castle", "{}"), "The board has no request 'castle'.");
    assert!(refusal("position", "{}").starts_with("Ettu cannot read this request: missing field `rules`"));
}

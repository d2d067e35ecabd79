//! Reading EPD.

use ettu_core::{FenError, Game, Rules};
use ettu_records::epd::{Entry, Reader};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn read(text: impl AsRef<[u8]>) -> Vec<Result<Entry, String>> {
    Reader::new(text.as_ref(), "a.epd", Rules::default()).map(|entry| entry.map_err(|e| e.to_string())).collect()
}

fn one(operations: &str) -> Entry {
    read(format!("{START} {operations}")).remove(0).unwrap()
}

#[test]
fn counters_come_from_fields_or_operations() {
    for (rest, counters) in [("", "0 1"), ("7", "7 1"), ("7 9", "7 9"), ("7 9;id x", "7 9"), ("hmvc 7; fmvn 9;", "7 9")]
    {
        assert_eq!(one(rest).position().fen(), format!("{START} {counters}"));
    }
}

#[test]
fn a_dash_for_a_counter_means_none() {
    assert_eq!(one("- -").position().fen(), format!("{START} 0 1"));
    assert_eq!(one("7 - id x").position().fen(), format!("{START} 7 1"));
}

#[test]
fn moves_after_a_fen_lead_to_the_position() {
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    for line in ["START moves e2e4 e7e5", "position fen START 0 1 moves e4 e5; bm Nf3", "startpos moves e2e4 e7e5"] {
        let entries = read(format!("{}\n{START}", line.replace("START", START)));
        let entry = entries[0].as_ref().unwrap();
        assert_eq!((entry.position().fen().as_str(), entry.game().moves().len()), (after, 2));
        assert!(entry.warning().is_none() && entry.moves("bm").is_ok() && entries.len() == 2);
    }
    let error = read(format!("{START} moves e2e4 e2e4")).remove(0).unwrap_err();
    assert!(error.ends_with("move 2 after the FEN: e2e4 is illegal. There is no piece on e2"), "{error}");
}

#[test]
fn other_words_after_a_fen_are_named() {
    for words in ["e2e4 e7e5", "e2e4;", "White to play", "[1.0]"] {
        let warning = one(&format!("0 1 {words}")).warning().unwrap().to_string();
        assert!(warning.starts_with(&format!("a.epd:1: `{}` follows the FEN", words.trim_end_matches(';'))));
        let error = Game::from_fen(Rules::default(), &format!("{START} {words}")).unwrap_err();
        assert_eq!(error, FenError::Trailing(words.to_owned()));
    }
    for operations in ["", "bm e4", "c3 \"x\"", ";D1 20 ;D2 400", "mine 1;"] {
        assert!(one(operations).warning().is_none(), "{operations}");
    }
}

#[test]
fn operations_keep_their_quoted_text() {
    let entry = one(r#"bm e4 Nf3,d2d4; ID "a; \"b\""; dm 3; noop"#);
    let best: Vec<_> = entry.moves("bm").unwrap().into_iter().map(|mv| entry.position().san(mv)).collect();
    assert_eq!(best, ["e4", "Nf3", "d4"]);
    assert_eq!(entry.operands("id").unwrap(), [r#"a; "b""#]);
    assert_eq!(entry.number("dm").unwrap(), Some(3));
    assert_eq!(entry.operands("noop").unwrap(), [""; 0]);
    assert_eq!(entry.moves("am").unwrap(), []);
}

#[test]
fn a_mate_is_given_by_dm_or_by_bm() {
    for (operations, moves, mate) in
        [("dm 2", 0, Some(2)), ("bm #-3;", 0, Some(-3)), ("bm e4 #3; dm 3", 1, Some(3)), ("bm e4", 1, None)]
    {
        let entry = one(operations);
        assert_eq!((entry.moves("bm").unwrap().len(), entry.mate().unwrap()), (moves, mate));
    }
    assert!(one("bm #x").mate().is_err() && one("bm #3; dm 2").mate().is_err());
}

#[test]
fn a_bad_operand_names_its_operation() {
    let error = |rest| one(rest).moves("bm").unwrap_err().to_string();
    assert!(error("bm e5;").starts_with("a.epd:1: the bm operation: e5 is illegal"));
    assert_eq!(error("bm;"), "a.epd:1: the bm operation: it names no move");
    assert_eq!(
        one("dm x").number("dm").unwrap_err().to_string(),
        "a.epd:1: the dm operation: 'x' is not a whole number"
    );
}

#[test]
fn files_as_people_save_them() {
    let clean = format!("My suite\n\n# one\n{START} id \"é\";\n  {START}\t0 1\n");
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{}", clean.trim()),
        clean.replace('-', "–").replace("\"é\"", "“é”"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let entries: Vec<Entry> = read(bytes).into_iter().map(Result::unwrap).collect();
        assert_eq!(entries.iter().map(Entry::line).collect::<Vec<_>>(), [4, 5]);
        assert_eq!(entries[0].operands("id").unwrap(), ["é"]);
    }
}

#[test]
fn a_bad_line_costs_only_itself() {
    let entries = read(format!("8/8/8/8 w - -\n{START}\nrubbish\n{START} id \"x\n{START} {START}\n{START}"));
    assert_eq!(entries.iter().map(Result::is_ok).collect::<Vec<_>>(), [false, true, false, false, false, true]);
    let error = entries[0].as_ref().unwrap_err();
    assert_eq!(error, "a.epd:1: `8/8/8/8 w - -` is not a position: the board has 4 ranks, and needs 8");
    assert!(read("only a title")[0].is_err());
}

#[test]
fn an_endless_line_is_refused() {
    let errors: Vec<_> = Reader::new(std::io::repeat(b'a'), "a.epd", Rules::default()).collect();
    assert!(matches!(&errors[..], [Err(error)] if error.to_string().contains("longer than 8 MiB")));
}

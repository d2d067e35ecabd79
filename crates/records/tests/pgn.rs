//! Reading and writing PGN.

use ettu_core::{Game, Position, Rules};
use ettu_records::AnyReader;
use ettu_records::pgn::{Entry, GameResult, Line, Node, Reader, Record};

const GAME: &str = r#"[Event "Café \"Ettu\""]
[Site "C:\games"]
[White "White"]
[Black "Black"]
[Result "1-0"]

{Before.} 1. e4 $1 {One.} {Two
lines.} (1. d4 d5 (1... Nf6 2. c4 $14) {After.} 2. c4) ({Or} 1. c4 -- 2. Nc3)
1... e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O {[%clk 0:01:02]} 1-0

"#;

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    Reader::new(text.as_ref(), "a.pgn").map(Result::unwrap).collect()
}

fn record(text: impl AsRef<[u8]>) -> Record {
    let entries = entries(text);
    assert_eq!(entries.len(), 1);
    entries[0].record(None).unwrap()
}

fn movetext(text: &str) -> String {
    record(text).to_string().split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_game_is_written_as_it_was_read() {
    assert_eq!(record(GAME).to_string(), GAME);
    let entry = &entries(GAME)[0];
    assert_eq!(entry.tags().get("event"), Some("Café \"Ettu\""));
    assert_eq!(entry.tags().get("Site"), Some(r"C:\games"));
    assert_eq!(entry.game(None).unwrap().moves().len(), 7);
    assert_eq!(entry.comments().next_back().unwrap(), "[%clk 0:01:02]");
}

#[test]
fn files_as_people_save_them() {
    let utf16: Vec<u8> = format!("\u{feff}{GAME}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin1: Vec<u8> = GAME.chars().map(|c| c as u8).collect();
    let texts = [
        GAME.replace('\n', "\r\n"),
        GAME.replace('\n', "\r"),
        GAME.replace("]\n", "]\n\n").replace(")\n", ")\n\n"),
        GAME.replace("]\n", "] ").replace("\n1...", " 1..."),
        GAME.replace("[White ", "  [ White\t").replace("O-O", "0-0"),
        GAME.replace("} 1-0", "}"),
        format!("\u{feff}%escaped\n{}\x1a", GAME.trim()),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(record(bytes), record(GAME));
    }
}

#[test]
fn moves_as_people_write_them() {
    for (text, clean) in [
        ("1.e4!? 1…e5?? 2 ♘f3 +- N ½–½", "1. e4 $5 e5 $4 2. Nf3 $18 $146 1/2-1/2"),
        ("e2e4 a6 e4-e5 d5 exd6 e.p. cxd6# *", "1. e4 a6 2. e5 d5 3. exd6 cxd6 *"),
        ("1.\u{a0}e4$1;note\ne5{x}0-1 {Resigned.}", "1. e4 $1 {note} 1... e5 {x} {Resigned.} 0-1"),
        ("1. e4 ($142 1. d4 Z0 1-0) () e5", "1. e4 (1. d4 $142 -- {1-0}) () 1... e5 *"),
        ("1. e4 ; a } b\n *", "1. e4 ; a } b *"),
        ("My games, 2024\n\n[Event \"x\"]\n1. e4 *\n\nThe end", "{My games, 2024} 1. e4 {The end} *"),
        ("1. e4 {see\n[Event \"x\"]\nabove} *", "1. e4 {see [Event \"x\"] above} *"),
    ] {
        assert_eq!(movetext(text), clean);
    }
}

#[test]
fn xboard_writes_a_pawn_that_stays_as_a_promotion() {
    let tags = "[Variant \"Shatren\"]\n[FEN \"r7/1P2P3/8/7k/8/8/8/RR1QK3 b - - 0 1\"]\n\n";
    assert_eq!(movetext(&format!("{tags}1... Kh6 2. e7e8=P+ Kh7 3. b7xa8=P# *")), "1... Kh6 2. e8 Kh7 3. bxa8 *");
}

#[test]
fn tags_name_the_rules_unless_the_caller_does() {
    let rules = |tags: &str| record(format!("{tags} *")).start().rules().to_string();
    assert_eq!(rules("[Variant \"From Position\"]"), "chess");
    assert_eq!(rules("[Variant \"shatren\"][Rules \"KingLeap=once\"]"), "shatren,KingLeap=once");
    assert_eq!(rules("[Rules \"shatren,KingLeap=once\"]"), "shatren,KingLeap=once");

    let entry = &entries("[Variant \"fairy\"] 1. Kf3 *")[0];
    assert!(entry.game(None).is_err());
    let forced = entry.record(Some("shatren,Stalemate=win".parse().unwrap())).unwrap();
    assert!(forced.to_string().starts_with("[Variant \"shatren\"]\n[Rules \"Stalemate=win\"]\n"));
}

#[test]
fn a_bad_game_is_reported_and_the_next_one_read() {
    let deep = format!("1. e4 {}{} *", "(1. d4 ".repeat(201), ")".repeat(201));
    for (bad, message) in [
        ("1. e4 e5\n2. Nf3 Nf3 *", "a.pgn:3: move 2... Nf3 is illegal."),
        ("1. e4 (1. d4\nhello) *", "a.pgn:3: move 1... 'hello' is not a move"),
        ("1. e4 $256 *", "a.pgn:2: move 1... '$256' is not a move"),
        ("1. e4 \0\0", "a.pgn:2: move 1... '\u{fffd}\u{fffd}' is not a move"),
        ("1. e4 {oops\n e5 *", "a.pgn:2: a comment opens here"),
        ("1. e4 (1. d4\n *", "a.pgn:2: a variation opens here"),
        ("1. e4 ) *", "a.pgn:2: `)` closes no variation"),
        ("(1. d4) 1. e4 *", "a.pgn:2: a variation comes before"),
        (&deep, "a.pgn:2: variations are nested more than 200 deep"),
        ("[White Black]\n1. e4 *", "a.pgn:2: `[White Black]` is not a tag"),
        ("[FEN \"8/8 w - -\"]\n*", "a.pgn:2: the FEN tag: the board has 2 ranks"),
        ("[Variant \"atomic\"]\n*", "a.pgn:2: the Variant tag: unknown variant 'atomic'"),
        ("[Result \"1-0\"]\n0-1", "a.pgn:3: the Result tag says 1-0, but the moves end with 0-1"),
    ] {
        let entries = entries(format!("[Event \"bad\"]\n{bad}\n\n{GAME}"));
        let error = entries[0].record(None).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(entries[1].record(None).unwrap(), record(GAME));
    }
}

#[test]
fn the_kind_of_a_file_is_told_by_its_content() {
    let is_epd = |text: &str| matches!(AnyReader::new(text.as_bytes(), "a", Rules::default()), Ok(AnyReader::Epd(_)));
    assert!(is_epd("\u{feff}8/8/8/8 w - -") && is_epd("https://example.org/a/b/c\r\n\r\n8/8/8/8/8/8/8/8 w - -"));
    assert!(!is_epd(GAME) && !is_epd("1. e4 1/2-1/2") && !is_epd("{From\n8/8/8/8/8/8/8/8 w - -} *") && !is_epd(""));
}

#[test]
fn text_without_a_game_is_a_fault() {
    assert!(entries(" \r\n").is_empty());
    assert!(entries("Dear reader,\nhello")[0].game(None).unwrap_err().to_string().contains("not the start of a game"));
}

#[test]
fn a_game_cut_off_at_any_byte_is_not_whole() {
    let length = GAME.trim_end().len();
    for cut in 1..length {
        let file = [GAME.as_bytes(), &GAME.as_bytes()[..cut]].concat();
        let read = entries(&file);
        assert_eq!(read.iter().map(Entry::is_whole).collect::<Vec<_>>(), [true, false], "{cut}");
        assert_eq!((read[0].span(), read[1].span().start), (0..length as u64, GAME.len() as u64));

        let read = entries([&file, "\n\n".as_bytes(), GAME.as_bytes()].concat());
        assert_eq!(read.iter().map(Entry::is_whole).collect::<Vec<_>>(), [true, false, true], "{cut}");
        assert_eq!(read[2].record(None).unwrap(), record(GAME));
    }
}

#[test]
fn half_of_a_draw_s_result_is_not_whole() {
    let is_whole = |end| entries(format!("[Result \"1/2-1/2\"] 1. e4 {end}"))[0].is_whole();
    assert_eq!(["1/2", "1/2-1", "1/2\n", "1/2-1/2"].map(is_whole), [false, false, true, true]);
}

#[test]
fn games_keep_their_places_across_the_reader_s_chunks() {
    let game = GAME.replace('\n', "\r\n");
    let read = entries(game.repeat(3000));
    assert_eq!(read.len(), 3000);
    for (index, entry) in (0..).zip(read) {
        assert_eq!((entry.line(), entry.span().start), (index * 10 + 1, index * game.len() as u64));
        assert!(entry.is_whole());
    }
}

#[test]
fn limits_lie_above_what_people_write() {
    let deep = format!("1. e4 {}{} *", "(1. d4 ".repeat(200), ")".repeat(200));
    assert_eq!(record(record(&deep).to_string()).line, record(&deep).line);
    assert_eq!(record(format!("1. e4 {{{}}} *", "x".repeat(2 << 20))).line.moves[0].comments[0].len(), 2 << 20);
    let endless: Vec<_> = Reader::new(std::io::Read::chain(&b"1. e4 ;"[..], std::io::repeat(b'x')), "a.pgn").collect();
    assert!(matches!(&endless[..], [Err(error)] if error.to_string().contains("longer than 8 MiB")));
}

#[test]
fn any_text_stays_text() {
    let hostile = "a\\\"] \n[Event \"x\"]\n} 1-0 {\\";
    let mut written = Record::from(&Game::new(Position::start(Rules::default())));
    written.tags.set("White", hostile);
    written.line.comments = vec![hostile.to_owned(), hostile.replace('}', "")];
    let read = record(written.to_string());
    assert_eq!(read.tags, written.tags);
    assert_eq!(read.tags.get("White").unwrap(), hostile.replace('\n', " "));
    assert_eq!((read.line.comments.len(), read.result), (4, GameResult::Unknown));
}

fn random_line(random: &mut fastrand::Rng, mut position: Position, length: usize) -> Line {
    let mut line = Line::default();
    line.comments.extend(random.bool().then(|| "first (of) all".to_owned()));
    for _ in 0..length {
        let Some(mv) = random.choice(position.legal_moves().to_vec()) else { break };
        let mut node = Node::from(mv);
        node.nags.extend(random.bool().then(|| random.u8(..)));
        node.comments.extend(random.bool().then(|| "Rāju; [1-0]\n% {".to_owned()));
        while random.u8(..8) == 0 {
            node.variations.push(random_line(random, position, length / 20));
        }
        position = node.play(&position);
        line.moves.push(node);
    }
    line
}

#[test]
fn random_trees_survive_a_round_trip() {
    let mut random = fastrand::Rng::with_seed(8);
    for rules in ["chess", "shatren", "chadarangam,KingFile=none"].repeat(15) {
        let mut written = Record::new(Position::start(rules.parse().unwrap()));
        written.line = random_line(&mut random, *written.start(), 300);
        assert_eq!(record(written.to_string()), written);
    }
}

#[test]
fn damaged_files_never_panic_and_what_is_read_can_be_written() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..3000 {
        let mut bytes = GAME.repeat(2).into_bytes();
        for _ in 0..random.usize(1..6) {
            let at = random.usize(..bytes.len());
            bytes[at] = *random.choice(b"{}()[]\"\\;%$*.\r\n 01-\xe9\xef\0").unwrap();
        }
        for entry in entries(&bytes) {
            let _ = entry.game(None);
            if let Ok(read) = entry.record(None) {
                assert_eq!(record(read.to_string()).line.moves.len(), read.line.moves.len());
            }
        }
    }
}

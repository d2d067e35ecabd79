//! What other programs need of the PGN that we write.

use ettu_core::{Position, Rules};
use ettu_records::pgn::{Node, Reader, Record};

fn read(text: &str) -> Record {
    Reader::new(text.as_bytes(), "a.pgn").next().unwrap().unwrap().record(None).unwrap()
}

#[test]
fn chess960_has_the_name_and_the_fen_that_cute_chess_wants() {
    let start = Position::chess960(518);
    let text = Record::new(start).to_string();
    assert!(
        text.contains(&format!("[FEN \"{}\"]\n[SetUp \"1\"]\n[Variant \"fischerandom\"]\n", start.fen())),
        "{text}"
    );
    assert_eq!(read(&text).start(), &start);
    // The first release wrote no more than this.
    assert_eq!(read("[Variant \"chess960\"]\n\n1. e4 *").start(), &start);
}

#[test]
fn extra_tags_are_in_ascii_order_unless_a_file_had_them() {
    let names = |record: &Record| record.tags.iter().map(|(name, _)| name).collect::<Vec<_>>().join(" ");
    let mut record = Record::new(Position::start("shatren,Stalemate=win".parse().unwrap()));
    record.tags.remove("Site");
    for name in ["WhiteElo", "eco", "Annotator", "Site", "Schedule"] {
        record.tags.set(name, "x");
    }
    assert_eq!(
        names(&record),
        "Event Site Date Round White Black Result Annotator Rules Schedule Variant WhiteElo eco"
    );

    let mut record = read("[White \"a\"][ECO \"b\"][Event \"c\"] *");
    record.tags.set("Annotator", "x");
    assert_eq!(names(&record), "White ECO Event Annotator");
}

#[test]
fn a_long_comment_is_wrapped_and_reads_as_it_was() {
    let mut random = fastrand::Rng::with_seed(4);
    let words = ["a", "Rāju", "resigned,", "[%clk 0:01:02]", "50 %", "see [Event \"x\"]", "two  spaces", "1-0"];
    for _ in 0..200 {
        let mut record = Record::new(Position::start(Rules::default()));
        let mut comment =
            || (0..random.usize(1..40)).map(|_| random.choice(words).unwrap()).collect::<Vec<_>>().join(" ");
        let mut node = Node::from(record.start().parse_san("e4").unwrap());
        node.comments = vec![comment(), comment()];
        record.line.moves.push(node);
        let text = record.to_string();
        let is_sound = |line: &str| line.len() < 80 && !line.starts_with(['%', ' ']) && !line.ends_with("[%clk");
        assert!(text.lines().all(is_sound), "{text}");
        assert_eq!(read(&text), record);
        assert_eq!(read(&text.replace('\n', "\r\n")), record);
    }
}

#[test]
fn an_author_s_own_line_breaks_are_kept() {
    let comment = format!("{}\nA new paragraph.\n{}", "word ".repeat(8).trim(), "more ".repeat(9).trim());
    assert_eq!(read(&read(&format!("{{{comment}}} *")).to_string()).line.comments, [comment]);
}

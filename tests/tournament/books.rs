//! `book=`.

use crate::support::{Arena, assert_has};

/// Keys from the format's specification.
const START: u64 = 0x463b_9618_1691_fc9c;
const AFTER_E4: u64 = 0x823c_9b50_fd11_4196;
const AFTER_E4_D5: u64 = 0x0756_b944_61c5_0fb0;

fn book(moves: &[(u64, &str)]) -> Vec<u8> {
    let entry = |&(key, text): &(u64, &str)| {
        let square = |at: usize| u128::from(text.as_bytes()[at] - b'a' + 8 * (text.as_bytes()[at + 1] - b'1'));
        (u128::from(key) << 64 | square(0) << 54 | square(2) << 48 | 1 << 32).to_be_bytes()
    };
    let mut entries: Vec<_> = moves.iter().map(entry).collect();
    entries.sort_unstable();
    entries.concat()
}

/// Each game's moves from a book.
fn book_moves(flags: &str) -> Vec<String> {
    let arena = Arena::new();
    arena.write("a.bin", book(&[(START, "e2e4"), (AFTER_E4, "d7d5"), (AFTER_E4_D5, "e4e5")]));
    arena.write("b.bin", book(&[(START, "d2d4"), (START, "c2c4"), (START, "g1f3"), (AFTER_E4, "c7c5")]));
    arena.write("e4.pgn", "1. e4 *");
    arena.output(&format!("match {flags} -each depth=1 -games 2 -maxmoves 3 -pgnout a.pgn"));
    let moves = |entry: &ettu_records::pgn::Entry| {
        let game = entry.game(None).unwrap();
        let moves = game.positions().iter().zip(game.moves()).zip(entry.comments());
        moves.filter(|(_, comment)| comment == "book").map(|((at, &mv), _)| at.san(mv)).collect::<Vec<_>>().join(" ")
    };
    arena.games("a.pgn").iter().map(moves).collect()
}

#[test]
fn engines_play_from_their_books() {
    assert_eq!(book_moves("MOCK MOCK -each book=a.bin"), ["e4 d5 e5"; 2]);
    assert_eq!(book_moves("MOCK MOCK -each book=a.bin bookdepth=1"), ["e4 d5"; 2]);
    assert_eq!(book_moves("MOCK book=a.bin MOCK book=b.bin -repeat"), ["e4 c5"; 2]);
    let alone = book_moves("MOCK MOCK book=b.bin -openings file=e4.pgn -repeat");
    assert_eq!(alone, ["e4 c5", "e4"]);
}

#[test]
fn both_games_of_a_pair_have_the_same_line_and_pairs_differ() {
    let lines = book_moves("MOCK MOCK -each book=b.bin -repeat -rounds 8");
    assert!(lines.chunks(2).all(|pair| pair[0] == pair[1]) && lines.iter().any(|line| *line != lines[0]), "{lines:?}");
}

#[test]
fn another_kind_of_file_is_refused() {
    let arena = Arena::new();
    for text in ["", "1. e4 e5 *\n", "1. e4 e5 2. Nf3\n1. d4 d5 2. c4 \n"] {
        arena.write("a.bin", text);
        assert_has(&arena.refusal("match MOCK MOCK -each depth=1 book=a.bin"), "a.bin: this is not a Polyglot book");
    }
    assert_has(&arena.refusal("match MOCK MOCK -each depth=1 book=missing.bin"), "missing.bin: ");
}

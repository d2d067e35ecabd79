//! The books that ship with Ettu. Each is read when it is first wanted.

use std::sync::OnceLock;

use ettu_core::{Rules, Variant};

use crate::Book;

static SHIPPED: [(Variant, &str); 3] = [
    (Variant::Shatren, include_str!("../books/shatren.pgn")),
    (Variant::Chadarangam, include_str!("../books/chadarangam.pgn")),
    (Variant::Shatranj, include_str!("../books/shatranj.pgn")),
];

impl Book {
    /// The book that ships with Ettu for these very rules. Shatren, Chadarangam and Shatranj have one, but not under
    /// house rules.
    pub fn built_in(rules: Rules) -> Option<&'static Self> {
        static BOOKS: [OnceLock<Book>; 3] = [const { OnceLock::new() }; 3];
        let read = |text: &str| Self::from_pgn(text.as_bytes(), "built-in").expect("a built-in book is sound").0;
        place(rules).map(|place| BOOKS[place].get_or_init(|| read(SHIPPED[place].1)))
    }

    /// The same, as the PGN that people read.
    pub fn built_in_pgn(rules: Rules) -> Option<&'static str> {
        place(rules).map(|place| SHIPPED[place].1)
    }
}

fn place(rules: Rules) -> Option<usize> {
    SHIPPED.iter().position(|&(variant, _)| rules == variant.into())
}

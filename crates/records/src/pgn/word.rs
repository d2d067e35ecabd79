//! What a word between the moves means.

pub(super) enum Word<'a> {
    Move(&'a str),
    /// `--`: the turn passes, as annotators show a threat.
    Pass,
    Nag(u8),
    /// A check or en passant mark that stands apart from its move, and says nothing that the move does not.
    Redundant,
}

pub(super) fn classify(word: &str) -> Word<'_> {
    match word {
        "--" | "Z0" | "0000" | "@@@@" => Word::Pass,
        "e.p." | "e.p" | "ep" | "+" | "++" | "#" => Word::Redundant,
        _ => nag(word).map_or(Word::Move(word.strip_suffix("e.p.").unwrap_or(word)), Word::Nag),
    }
}

/// The numeric annotation glyph for `$N`, or for a symbol that stands for one.
fn nag(word: &str) -> Option<u8> {
    Some(match word {
        "!" => 1,
        "?" => 2,
        "!!" | "‼" => 3,
        "??" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" | "+−" | "+–" => 18,
        "-+" | "−+" | "–+" => 19,
        "RR" => 145,
        "N" | "TN" => 146,
        _ => return word.strip_prefix('$')?.parse().ok(),
    })
}

/// Whether a word has the shape of a move in some position.
pub(super) fn looks_like_a_move(word: &str) -> bool {
    let names_a_square = word.as_bytes().windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let has_move_letters = word.bytes().all(|byte| b"abcdefgh12345678KQRBNPqrnx=+#-:".contains(&byte));
    (names_a_square && has_move_letters) || word.starts_with("O-O") || word.starts_with("0-0")
}

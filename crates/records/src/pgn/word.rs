//! What a word between the moves means.

use super::signs::is_dash;

pub(super) enum Word<'a> {
    Move(&'a str),
    /// `--`: the turn passes, as annotators show a threat.
    Pass,
    Nag(u8),
    /// A check or en passant mark that stands apart from its move, and says nothing that the move does not.
    Redundant,
}

pub(super) fn classify(word: &str) -> Word<'_> {
    if let [b'A'..=b'z', .., b'1'..=b'8'] = word.as_bytes() {
        return Word::Move(word);
    }
    // A full stop may end a sentence of moves.
    let word = word.trim_end_matches('.');
    match &*word.replace(is_dash, "-") {
        "--" | "Z0" | "0000" | "@@@@" => Word::Pass,
        "+" | "++" | "#" => Word::Redundant,
        mark if matches!(mark.trim_matches(['(', ')', '.', '+', '#']), "ep" | "e.p") => Word::Redundant,
        mark => nag(mark).map_or(Word::Move(word), Word::Nag),
    }
}

/// The numeric annotation glyph for `$N`, or for a symbol that stands for one.
fn nag(word: &str) -> Option<u8> {
    Some(match word {
        "!" => 1,
        "?" => 2,
        "!!" | "!!!" | "‼" => 3,
        "??" | "???" | "⁇" => 4,
        "!?" | "⁉" => 5,
        "?!" | "⁈" => 6,
        "□" => 7,
        "=" => 10,
        "∞" | "~" => 13,
        "+=" | "+/=" | "⩲" => 14,
        "=+" | "=/+" | "⩱" => 15,
        "+/-" | "±" => 16,
        "-/+" | "∓" => 17,
        "+-" => 18,
        "-+" => 19,
        "+--" => 20,
        "--+" => 21,
        "⨀" | "⊙" => 22,
        "⟳" => 32,
        "↑" => 36,
        "→" => 40,
        "=/∞" | "=∞" | "~=" | "⯹" => 44,
        "⇆" | "⇄" => 132,
        "⨁" | "⊕" => 138,
        "∆" | "Δ" => 140,
        "⌓" => 142,
        "RR" => 145,
        "N" | "TN" => 146,
        "D" | "(D)" => 201,
        _ => return word.strip_prefix('$')?.parse().ok(),
    })
}

/// Whether a word has the shape of a move, even one in another language or off the board, such as `Sf3` or `Ng9`.
pub(super) fn looks_like_a_move(word: &str) -> bool {
    let word = word.trim_end_matches(|sign: char| !sign.is_alphanumeric());
    let is_ring = |part: &str| matches!(part, "O" | "o" | "0" | "О");
    let Some(at) = word.as_bytes().windows(2).rposition(|pair| matches!(pair, [b'a'..=b'h', b'0'..=b'9'])) else {
        return word.contains(is_dash) && word.split(is_dash).all(is_ring);
    };
    let mut piece = &word[..at];
    let hints: [fn(char) -> bool; 3] =
        [|c| "xX:×х".contains(c) || is_dash(c), |c| c.is_ascii_digit(), |c| matches!(c, 'a'..='h')];
    for is_hint in hints {
        piece = piece.strip_suffix(is_hint).unwrap_or(piece);
    }
    let suffix = &word[at + 2..];
    piece.chars().count() <= if piece.is_ascii() { 1 } else { 2 }
        && !suffix.contains(|sign: char| sign.is_ascii_digit())
        && suffix.matches(char::is_alphabetic).count() <= 2
}

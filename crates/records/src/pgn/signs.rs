//! Blanks, dashes, quotes and dots as they stand in a file's bytes, in UTF-8 or in Latin-1.

/// The length of the blank character at the start, or 0. Joining files leaves byte order marks and DOS
/// end-of-file marks in the middle, pasting from a web page leaves no-break and zero-width spaces, and people part
/// moves with commas or put them in quotes.
pub(super) fn blank_length(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | b',' | b'"' | 0x1a | 0xa0, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xef, 0xbb, 0xbf, ..] | [0xe2, 0x80, 0x80..=0x8b | 0x8e | 0x8f | 0xa8 | 0xa9 | 0xaf, ..] => 3,
        _ => 0,
    }
}

/// Whether no word can go on into `text`.
pub(super) fn ends_word(text: &[u8]) -> bool {
    matches!(text, [] | [b'{' | b'}' | b'(' | b')' | b'[' | b';' | b'$' | b'*', ..]) || blank_length(text) > 0
}

/// What follows any spaces, tabs and no-break spaces.
pub(super) fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t' | 0xa0, rest @ ..] | [0xc2, 0xa0, rest @ ..] = text {
        text = rest;
    }
    text
}

/// What follows a hyphen, or anything that a word processor makes of one.
pub(super) fn after_dash(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'-' | 0x96 | 0x97, rest @ ..] | [0xe2, 0x80, 0x90..=0x94, rest @ ..] | [0xe2, 0x88, 0x92, rest @ ..] => {
            Some(rest)
        }
        _ => None,
    }
}

/// What follows a curled quote, or the double prime that blogs put after a digit.
pub(super) fn after_curled_quote(text: &[u8]) -> Option<&[u8]> {
    match text {
        [0xe2, 0x80, 0x9c..=0x9e | 0xb3, rest @ ..] | [0x84 | 0x93 | 0x94, rest @ ..] => Some(rest),
        _ => None,
    }
}

pub(super) fn is_dash(sign: char) -> bool {
    after_dash(sign.encode_utf8(&mut [0; 4]).as_bytes()).is_some()
}

/// How many dots stand at the start, with any spaces before each, and what follows them.
pub(super) fn split_dots(mut text: &[u8]) -> (usize, &[u8]) {
    let mut dots = 0;
    loop {
        (dots, text) = match skip_spaces(text) {
            [b'.', rest @ ..] => (dots + 1, rest),
            [0xe2, 0x80, 0xa6, rest @ ..] | [0x85, rest @ ..] => (dots + 3, rest),
            _ => return (dots, text),
        };
    }
}

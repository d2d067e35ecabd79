//! Breaks a long comment into lines, and joins those again.

/// The longest line that the standard allows.
pub(super) const WIDTH: usize = 79;

/// The parts of a comment between which a line may break: its words, but a command such as `[%clk 0:01:02]` whole.
pub(super) fn parts(comment: &str) -> impl Iterator<Item = &str> {
    let (mut is_in_command, mut at, bytes) = (false, 0, comment.as_bytes());
    comment.split(move |sign: char| {
        let (before, after) = (&bytes[..at], &bytes[at + sign.len_utf8()..]);
        at += sign.len_utf8();
        is_in_command = (sign == '[' && after.starts_with(b"%")) || (is_in_command && sign != ']');
        // At the start of a line, `%` and `[` mean something else to a reader.
        let may_start_a_line = after.starts_with(b"[%") || after.first().is_some_and(|byte| !b"%[ \n".contains(byte));
        sign == ' '
            && comment.len() > WIDTH
            && !is_in_command
            && may_start_a_line
            && !matches!(before.last(), Some(b' ' | b'\n'))
    })
}

/// Whether a part fits after a space on a line that is `column` bytes long so far.
pub(super) fn fits(column: usize, part: &str) -> bool {
    column + 1 + part.len() <= WIDTH
}

/// A comment, with its braces, as it was before it was wrapped from `column` on. `None` if its lines break
/// anywhere else than wrapping would have broken them, since its author meant those breaks.
pub(super) fn unwrap(comment: &str, mut column: usize) -> Option<String> {
    let joined = comment.replace('\n', " ");
    let mut wrapped = String::new();
    for part in parts(&joined) {
        if !wrapped.is_empty() {
            column = if fits(column, part) { column + 1 } else { 0 };
            wrapped.push(if column == 0 { '\n' } else { ' ' });
        }
        column += part.len();
        wrapped += part;
    }
    (wrapped == comment).then_some(joined)
}

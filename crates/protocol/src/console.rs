//! Lines in and out.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

/// Room for a game of 200,000 plies.
const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line of more than {MAX_LINE_BYTES} bytes was skipped")]
pub struct LineTooLong {
    /// Enough of it to tell which command it was.
    pub start: String,
}

/// The lines of the input, without their byte order marks and outer spaces. Bytes that are not UTF-8 are replaced.
///
/// UCI lets CR end a line as well as LF, so CRLF gives a blank line too.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = Result<String, LineTooLong>> {
    let mut input = input.bytes().map_while(Result::ok).fuse().peekable();
    std::iter::from_fn(move || {
        input.peek()?;
        let mut rest = input.by_ref().take_while(|byte| !matches!(byte, b'\n' | b'\r'));
        let bytes: Vec<u8> = rest.by_ref().take(MAX_LINE_BYTES).collect();
        let line = String::from_utf8_lossy(&bytes).replace(['\u{feff}', '\0'], " ").trim().to_owned();
        let is_cut = bytes.len() == MAX_LINE_BYTES && rest.count() > 0;
        Some(if is_cut { Err(LineTooLong { start: line.chars().take(40).collect() }) } else { Ok(line) })
    })
}

/// Writes one or more whole lines at once, so that no other thread's output can come between them.
pub fn say(text: impl Display) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}

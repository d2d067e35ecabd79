//! Lines in and out.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

/// Room for a game of 200,000 plies.
const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line of more than {MAX_LINE_BYTES} bytes was skipped")]
pub struct LineTooLong {
    /// Enough of it to tell which command it was.
    pub start: String,
}

/// The lines of the input, without their byte order marks and outer spaces. Bytes that are not UTF-8 are replaced.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Result<String, LineTooLong>> {
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&bytes).replace(['\u{feff}', '\0'], " ").trim().to_owned();
        if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n').ok()?;
            return Some(Err(LineTooLong { start: line.chars().take(40).collect() }));
        }
        Some(Ok(line))
    })
}

/// Writes one or more whole lines at once, so that no other thread's output can come between them.
pub fn say(text: impl Display) {
    let mut output = io::stdout().lock();
    if output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush()).is_err() {
        std::process::exit(0);
    }
}

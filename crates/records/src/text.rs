//! From a file's bytes to text.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much of a file shows whether it is text.
pub(crate) const GLANCE: usize = 8 << 10;

/// Turns UTF-16 that has a byte order mark into UTF-8, and passes all other bytes through as they are.
pub(crate) fn transcode<'a>(source: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source))
}

/// UTF-8 where it is that, and otherwise Latin-1, the PGN standard's own encoding, as Windows extends it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// Whether a file that starts so is a picture, an archive or the like. A crash can leave zeros in a text file too,
/// but not in many places.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    let start = &start[..start.len().min(GLANCE)];
    let is_code = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    start.contains(&0) && start.split(|byte| !is_code(byte)).filter(|run| !run.is_empty()).count() > 5
}

/// Counts line ends: LF, CRLF or a lone CR.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut excerpt: String =
        text.chars().take(LENGTH).map(|sign| if sign.is_ascii_whitespace() { ' ' } else { sign }).collect();
    if text.chars().nth(LENGTH).is_some() {
        excerpt.push('…');
    }
    excerpt
}

//! From a file's bytes to text.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Turns UTF-16 that has a byte order mark into UTF-8, and passes all other bytes through as they are.
pub(crate) fn transcode<'a>(source: impl Read + Send + 'a) -> Box<dyn Read + Send + 'a> {
    Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source))
}

/// UTF-8 where it is that, and otherwise Latin-1, the PGN standard's own encoding, as Windows extends it.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// Counts line ends: LF, CRLF or a lone CR.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The start of a text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let mut excerpt: String = text.chars().take(LENGTH).collect();
    if text.chars().nth(LENGTH).is_some() {
        excerpt.push('…');
    }
    excerpt
}

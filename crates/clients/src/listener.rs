//! The thread that reads an engine's output. It keeps the latest score to itself and wakes the referee only for a
//! reply, so that a talkative engine costs little.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use crate::fault::{Fault, quote};
use crate::line::{Identity, Line, Progress, Reply};
use crate::trace::Trace;

/// A longer line is a flood.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// More than this for one move is a flood.
const MAX_MOVE_BYTES: usize = 16 << 20;
/// So is this much, from an engine that then runs out of time.
const SLOW_FLOOD_BYTES: usize = 256 << 10;
const QUEUED_REPLIES: usize = 64;

/// A reply, with how far the search had come and when.
#[derive(Debug)]
pub(crate) struct Heard {
    pub reply: Reply,
    pub progress: Progress,
    pub at: Instant,
}

/// The engine has printed too much, and is no longer read.
pub(crate) struct Flood;

/// What has come besides replies since the referee last cleared this.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    bytes: usize,
    pub identity: Identity,
    pub progress: Progress,
    /// The latest line that was not in the protocol.
    rubbish: Option<String>,
    /// When the latest line that was in it came.
    pub last_sign: Option<Instant>,
}

#[derive(Clone, Default)]
pub(crate) struct SharedNotes(Arc<Mutex<Notes>>);

impl SharedNotes {
    pub fn lock(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads `output` until it closes or floods, which disconnects the channel.
pub(crate) fn listen(
    output: impl Read + Send + 'static,
    parse: fn(&str) -> Line,
    notes: SharedNotes,
    trace: Trace,
) -> io::Result<Receiver<Result<Heard, Flood>>> {
    let (replies, receiver) = sync_channel(QUEUED_REPLIES);
    thread::Builder::new().spawn(move || {
        let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
        while read_line(&mut output, &mut bytes) {
            let (at, text) = (Instant::now(), String::from_utf8_lossy(&bytes));
            trace.received(&text);
            let heard = notes.lock().note(text.trim_start_matches('\u{feff}'), bytes.len(), parse, at);
            let is_flood = heard.is_err();
            if heard.transpose().is_some_and(|heard| replies.send(heard).is_err()) || is_flood {
                return;
            }
        }
    })?;
    Ok(receiver)
}

impl Notes {
    /// What the engine did, given that a reply never came.
    pub fn instead_of(&mut self, awaited: &'static str) -> Fault {
        match self.rubbish.take() {
            _ if self.bytes > SLOW_FLOOD_BYTES => Fault::Flood,
            Some(line) => Fault::Rubbish { awaited, line },
            None => Fault::Hang(awaited),
        }
    }

    fn note(&mut self, text: &str, bytes: usize, parse: fn(&str) -> Line, at: Instant) -> Result<Option<Heard>, Flood> {
        self.bytes += bytes;
        if self.bytes > MAX_MOVE_BYTES || bytes as u64 == MAX_LINE_BYTES {
            return Err(Flood);
        }
        match parse(text) {
            Line::Reply(reply) => return Ok(Some(Heard { reply, progress: self.progress, at })),
            Line::Name(name) => self.identity.name = Some(name).filter(|name| !name.is_empty()),
            Line::Option(offer) => self.identity.offers.push(offer),
            Line::Progress(news) => {
                self.progress.update(news);
                self.last_sign = Some(at);
            }
            Line::Other => self.last_sign = Some(at),
            Line::Rubbish => self.rubbish = Some(quote(text)),
        }
        Ok(None)
    }
}

/// Drains an engine's standard error. The last line arrives once that closes: it often says why the engine died.
pub(crate) fn last_words(errors: impl Read + Send + 'static, trace: Trace) -> io::Result<Receiver<String>> {
    let (sender, receiver) = sync_channel(1);
    thread::Builder::new().spawn(move || {
        let (mut errors, mut bytes, mut last) = (BufReader::new(errors), Vec::new(), None);
        while read_line(&mut errors, &mut bytes) {
            let text = String::from_utf8_lossy(&bytes);
            trace.received(&text);
            last = Some(quote(&text)).filter(|text| !text.is_empty()).or(last);
        }
        last.map(|words| sender.send(words))
    })?;
    Ok(receiver)
}

fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> bool {
    line.clear();
    input.take(MAX_LINE_BYTES).read_until(b'\n', line).is_ok_and(|length| length > 0)
}

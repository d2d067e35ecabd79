//! The thread that reads an engine's output. It keeps the latest score to itself and wakes the referee only for a
//! reply, so that a talkative engine costs little.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

use super::fault::{Fault, quote};
use super::trace::Trace;
use super::uci::{Evaluation, Line, Offer};

/// A longer line is a flood.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// More than this for one move is a flood.
const MAX_MOVE_BYTES: usize = 16 << 20;
/// So is this much, from an engine that then runs out of time.
const SLOW_FLOOD_BYTES: usize = 256 << 10;
const QUEUED_REPLIES: usize = 16;

/// What an engine says of itself.
#[derive(Debug, Default)]
pub(crate) struct Identity {
    pub name: Option<String>,
    pub offers: Vec<Offer>,
}

#[derive(Debug)]
pub(crate) enum Reply {
    UciOk(Identity),
    ReadyOk,
    BestMove { text: String, evaluation: Option<Evaluation>, at: Instant },
    Flood,
}

/// What has come besides replies since the referee last cleared this.
#[derive(Debug, Default)]
pub(crate) struct Heard {
    bytes: usize,
    evaluation: Option<Evaluation>,
    /// The latest line that was not UCI.
    rubbish: Option<String>,
    /// When the latest `info` line came.
    pub progress: Option<Instant>,
}

#[derive(Clone, Default)]
pub(crate) struct Notes(Arc<Mutex<Heard>>);

impl Notes {
    pub fn lock(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Reads `output` until it closes or floods, which disconnects the channel.
pub(crate) fn listen(output: impl Read + Send + 'static, notes: Notes, trace: Trace) -> io::Result<Receiver<Reply>> {
    let (replies, receiver) = sync_channel(QUEUED_REPLIES);
    thread::Builder::new().spawn(move || read_replies(BufReader::new(output), &notes, &trace, &replies))?;
    Ok(receiver)
}

fn read_replies(mut output: impl BufRead, notes: &Notes, trace: &Trace, replies: &SyncSender<Reply>) {
    let (mut bytes, mut identity) = (Vec::new(), Identity::default());
    while read_line(&mut output, &mut bytes) {
        let (at, text) = (Instant::now(), String::from_utf8_lossy(&bytes));
        trace.received(&text);
        let mut heard = notes.lock();
        heard.bytes += bytes.len();
        let flood = heard.bytes > MAX_MOVE_BYTES || bytes.len() as u64 == MAX_LINE_BYTES;
        let reply = if flood { Some(Reply::Flood) } else { heard.note(&text, at, &mut identity) };
        drop(heard);
        if reply.is_some_and(|reply| replies.send(reply).is_err()) || flood {
            return;
        }
    }
}

impl Heard {
    /// What the engine did, given that a reply never came.
    pub fn instead_of(&mut self, awaited: &'static str) -> Fault {
        match self.rubbish.take() {
            _ if self.bytes > SLOW_FLOOD_BYTES => Fault::Flood,
            Some(line) => Fault::Rubbish { awaited, line },
            None => Fault::Hang(awaited),
        }
    }

    fn note(&mut self, text: &str, at: Instant, identity: &mut Identity) -> Option<Reply> {
        match Line::parse(text) {
            Line::UciOk => return Some(Reply::UciOk(mem::take(identity))),
            Line::ReadyOk => return Some(Reply::ReadyOk),
            Line::BestMove(text) => return Some(Reply::BestMove { text, evaluation: self.evaluation, at }),
            Line::Name(name) => identity.name = Some(name).filter(|name| !name.is_empty()),
            Line::Option(offer) => identity.offers.push(offer),
            Line::Evaluation(evaluation) => (self.evaluation, self.progress) = (Some(evaluation), Some(at)),
            Line::Other => self.progress = Some(at),
            Line::Rubbish => self.rubbish = Some(quote(text)),
        }
        None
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

//! The games of a PGN file, as the steps that build python-chess's tree.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};

use ettu_core::{Position, Rules};
use ettu_records::pgn::{Entry, Line, Reader, Tags};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::value_error;

/// The rules that a game's `Variant` and `Rules` tags name.
#[pyfunction]
pub fn rules_of_tags(variant: &str, house_rules: &str) -> PyResult<String> {
    let mut tags = Tags::default();
    tags.set("Variant", variant);
    tags.set("Rules", house_rules);
    Ok(tags.rules().map_err(value_error)?.unwrap_or_default().to_string())
}

/// An iterator over a file's games.
#[pyclass(module = "ettu._native")]
pub struct Games {
    /// With what Python raised while it read, which the reader would turn into text.
    source: Mutex<(Reader<'static>, Receiver<PyErr>)>,
    rules: Option<Rules>,
}

#[pymethods]
impl Games {
    #[new]
    fn new(next_chunk: Py<PyAny>, name: &str, rules: Option<&str>) -> PyResult<Self> {
        let (raised, exceptions) = mpsc::channel();
        let reader = Reader::new(Chunks { next_chunk, unread: Cursor::default(), raised }, name);
        let rules = rules.map(str::parse).transpose().map_err(value_error)?;
        Ok(Self { source: Mutex::new((reader, exceptions)), rules })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Game>> {
        let ((reader, exceptions), rules) = (self.source.get_mut().unwrap_or_else(PoisonError::into_inner), self.rules);
        let game = py.detach(|| reader.next().map(|entry| entry.map(|entry| Game::read(&entry, rules))).transpose());
        game.map_err(|error| exceptions.try_recv().unwrap_or_else(|_| value_error(error)))
    }
}

/// The bytes that a Python function gives, until it gives none.
struct Chunks {
    next_chunk: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
    raised: Sender<PyErr>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let chunk = Python::attach(|py| Ok(self.next_chunk.bind(py).call0()?.cast::<PyBytes>()?.as_bytes().into()));
            self.unread = Cursor::new(chunk.map_err(|error| {
                drop(self.raised.send(error));
                io::Error::from(io::ErrorKind::Other)
            })?);
        }
        self.unread.read(buffer)
    }
}

/// What kind of step it is, and its text.
type Step = (&'static str, String);

#[derive(IntoPyObject)]
pub struct Game {
    tags: Vec<(String, String)>,
    result: String,
    /// The rules and the FEN, unless the game cannot be read.
    start: Option<(String, String)>,
    steps: Vec<Step>,
    error: Option<String>,
    warnings: Vec<String>,
}

impl Game {
    fn read(entry: &Entry, rules: Option<Rules>) -> Self {
        let (record, warnings) = entry.mended_record(rules).ok().unzip();
        let tags = record.as_ref().map_or(entry.tags(), |record| &record.tags);
        let error = entry.game(rules).err().map(|error| error.to_string());
        let warnings = warnings.iter().flatten().map(ToString::to_string);
        let mut steps = Vec::new();
        if let Some(record) = &record {
            walk(&record.line, *record.start(), &mut steps);
        }
        Self {
            tags: tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect(),
            result: entry.result().to_string(),
            start: record.as_ref().map(|record| (record.start().rules().to_string(), record.start().fen())),
            warnings: warnings.filter(|warning| Some(warning) != error.as_ref()).collect(),
            steps,
            error,
        }
    }
}

fn walk(line: &Line, mut position: Position, steps: &mut Vec<Step>) {
    let comments = |texts: &[String]| texts.iter().map(|text| ("comment", text.clone())).collect::<Vec<_>>();
    steps.extend(comments(&line.comments));
    for node in &line.moves {
        steps.push(("move", node.mv.map_or("0000".to_owned(), |mv| position.uci(mv))));
        steps.extend(node.nags.iter().map(|nag| ("nag", nag.to_string())));
        steps.extend(comments(&node.comments));
        for variation in &node.variations {
            steps.push(("(", String::new()));
            walk(variation, position, steps);
            steps.push((")", String::new()));
            steps.extend(comments(&variation.comments_after));
        }
        position = node.play(&position);
    }
}

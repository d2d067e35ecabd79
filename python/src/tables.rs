//! Probing solved endings.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ettu_core::Position;
use ettu_tables::{Tables, Verdict};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

use crate::value_error;

/// The endings that need no files, and those in some folders.
#[pyclass(frozen, name = "Tables", module = "ettu._native")]
pub struct Endings(Tables);

#[pymethods]
impl Endings {
    #[new]
    fn new(py: Python<'_>, folders: Vec<PathBuf>) -> PyResult<Self> {
        interruptibly(py, move || {
            let mut tables = Tables::new();
            first_fault(tables.set_paths(&folders)).map(|()| Self(tables))
        })
    }

    /// 1, 0 or -1 for the side to move, and the plies to the end if they are known.
    fn probe(&self, py: Python<'_>, rules: &str, fen: &str, move_limit: bool) -> PyResult<Option<(i8, Option<u32>)>> {
        let position = Position::from_fen(rules.parse().map_err(value_error)?, fen).map_err(value_error)?;
        let tables = self.0.clone();
        let verdict = interruptibly(py, move || {
            let verdict = tables.verdict(&position, move_limit);
            first_fault(tables.take_faults()).map(|()| verdict)
        })?;
        Ok(verdict.map(|verdict| match verdict {
            Verdict::Win(plies) => (1, plies),
            Verdict::Loss(plies) => (-1, plies),
            _ => (0, Some(0)),
        }))
    }
}

fn first_fault(faults: Vec<ettu_tables::Error>) -> PyResult<()> {
    faults.first().map_or(Ok(()), |fault| Err(PyOSError::new_err(fault.to_string())))
}

/// Waits for `work` without the GIL. After Ctrl-C it runs on unheeded, and what it solves serves a later probe.
fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (done, answer) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(done.send(work())))?;
    py.detach(move || {
        loop {
            match answer.recv_timeout(Duration::from_millis(20)) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the probe gave no answer")),
            }
        }
    })
}

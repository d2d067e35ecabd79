//! `ettu._native`: the answers that the Python package adapts to python-chess. `ettu/_native.pyi` has its types.

mod games;
mod moves;
mod rules;
mod state;
mod tables;

use ettu_core::{Rules, Switch, Variant};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let games = Variant::ALL.iter().filter(|&&game| !Rules::from(game).is_chess());
    module.add("GAMES", games.map(|game| game.name()).collect::<Vec<_>>())?;
    module.add("SWITCHES", Switch::ALL.iter().map(|switch| switch.name()).collect::<Vec<_>>())?;
    module.add("PIECES_SVG", include_str!("../../crates/web/page/pieces.svg"))?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<rules::RuleSet>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<tables::Endings>()?;
    module.add_function(wrap_pyfunction!(games::rules_of_tags, module)?)
}

fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

//! Engines as child processes, trusted in nothing.

mod adviser;
mod entrant;
mod fault;
mod line;
mod link;
mod listener;
mod player;
mod process;
mod program;
mod trace;
mod uci;
mod xboard;

pub use adviser::Adviser;
pub(crate) use entrant::Entrant;
pub(crate) use fault::{Fault, Halt};
pub(crate) use line::Offer;
pub(crate) use player::{Player, Thought, Turn};
pub(crate) use program::programs;
pub(crate) use trace::Trace;

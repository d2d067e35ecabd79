//! UCI engines as child processes, trusted in nothing.

mod adviser;
mod entrant;
mod fault;
mod listener;
mod player;
mod process;
mod trace;
mod uci;

pub use adviser::Adviser;
pub(crate) use entrant::Entrant;
pub(crate) use fault::{Fault, Halt};
pub(crate) use player::{Answer, Player};
pub(crate) use uci::Evaluation;

//! UCI and XBoard engines as child processes, trusted in nothing. It serves Ettu's own crates.

#![doc(hidden)]

mod adviser;
mod clock;
mod config;
mod entrant;
mod fault;
mod line;
mod link;
mod listener;
mod player;
mod process;
mod program;
mod stop;
mod trace;
mod uci;
mod xboard;

pub use adviser::Adviser;
pub use clock::Clock;
pub use config::{EngineConfig, Protocol};
pub use entrant::Entrant;
pub use fault::{Fault, Halt};
pub use line::{Counter, Offer};
pub use player::{Player, Thought, Turn};
pub use program::{command_words, programs};
pub use stop::Stop;
pub use trace::Trace;

//! Where games come from. A game depends on the player, the series and its own number, and on nothing else.

mod author;
mod distil;
mod opening;
mod player;
mod playout;
mod selfplay;
pub mod solved;
mod starts;
mod teacher;

pub use author::Series;
pub use distil::{Oracle, Scorer};
pub use player::{Player, Source};

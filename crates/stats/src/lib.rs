//! Tournament tables, from games as PGN describes them.

mod breakdown;
#[doc(hidden)]
mod bulletin;
mod census;
#[doc(hidden)]
mod elo;
mod finished;
mod json;
mod laplacian;
mod openings;
mod play;
mod ratings;
#[doc(hidden)]
mod report;
mod section;
mod sprt;
#[doc(hidden)]
mod stamp;
#[doc(hidden)]
mod standings;
#[doc(hidden)]
mod text;

pub use census::Stats;
pub use sprt::Sprt;
#[doc(hidden)]
pub use {bulletin::Duel, elo::Sample, report::Report, stamp::Stamp, standings::Standings, text::count};

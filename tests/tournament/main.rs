//! `ettu match`, `ettu stats` and `ettu book`, driven as a user drives them.

mod book;
mod books;
mod endings;
mod faults;
mod files;
mod formats;
mod laws;
mod lines;
mod mock;
mod mock_xboard;
mod play;
mod ponder;
mod released;
mod resume;
mod stats;
mod support;
mod systems;
mod tune;
mod xboard;

//! `ettu match`, `ettu stats` and `ettu book`, driven as a user drives them.

mod book;
mod faults;
mod mock;
mod play;
mod resume;
mod stats;
mod support;

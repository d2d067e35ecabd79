//! The UCI protocol and the shell commands, through the real binary.

mod book;
mod engine;
mod input;
mod limits;
mod mates;
mod options;
mod paths;
mod results;
mod shell;
mod tables;

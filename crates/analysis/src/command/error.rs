//! What ends an analysis early.

use std::io;

/// Why an analysis could not start, or go on. A bad game or position is no such case: the others go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input, by its name, cannot be opened.
    #[error("cannot read {0}: {1}")]
    Input(String, io::Error),
    /// The input cannot be read.
    #[error(transparent)]
    Records(#[from] ettu_records::Error),
    /// The input, by its name, is empty.
    #[error("{0} holds no game and no position")]
    Empty(String),
    /// A mate was asked for, and the input, by its name, is not a list of positions.
    #[error("--mate takes a FEN or an EPD file, and {0} is PGN")]
    MateInGames(String),
    /// Puzzles were asked for, and the input, by its name, is a list of positions.
    #[error("puzzles are found in the games of a PGN file, and {0} holds positions")]
    PuzzlesInPositions(String),
    /// The output, by its name, cannot be written.
    #[error("cannot write {0}: {1}")]
    Output(String, io::Error),
    /// The output, by its name, is the input or one of the tables.
    #[error("{0} is also the input, which is never overwritten: choose another output")]
    OutputIsInput(String),
    /// The folder of tables cannot be used.
    #[error(transparent)]
    Tables(#[from] ettu_tables::Error),
    /// The machine cannot give the searches their threads or memory.
    #[error(transparent)]
    Resources(#[from] ettu_search::ResourceError),
}

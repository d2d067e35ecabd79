//! The answer to a request that cannot be met: a sentence for the user.

use ettu_core::{FenError, MoveError, RulesError};

/// Why a request cannot be met. `Display` gives it as a sentence.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each case has its sentence")]
pub enum Refused {
    #[error("The board has no request '{0}'.")]
    Route(String),
    #[error("Ettu cannot read this request: {0}.")]
    Json(#[from] serde_json::Error),
    #[error("These rules are not known: {0}.")]
    Rules(#[from] RulesError),
    #[error("This is not a legal position: {0}.")]
    Fen(#[from] FenError),
    #[error("{}", sentence(.0))]
    Move(#[from] MoveError),
    #[error("{0}")]
    Pgn(#[from] ettu_records::Error),
    #[error("{0} (The game has no Variant tag, so it was read as chess.)")]
    NotChess(ettu_records::Error),
    #[error("There is no game in this text.")]
    NoGame,
    #[error("Move {0} of the sheet does not follow an earlier one.")]
    Orphan(usize),
    #[error("The main line has no move {0}, counted from 0.")]
    NoMove(usize),
    #[error("'{0}' is not a result. It must be 1-0, 0-1, 1/2-1/2 or *.")]
    Result(String),
    #[error("'{0}' is not a piece to practise with. It must be Q, R, B, N or P.")]
    Piece(char),
    #[error("The board holds at most {0} {1}.")]
    Limit(usize, &'static str),
}

fn sentence(error: &MoveError) -> String {
    match error {
        MoveError::Illegal(..) => error.to_string(),
        _ => format!("{error}. Write it like Nf3, Nbd2 or g1f3."),
    }
}

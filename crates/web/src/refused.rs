//! The answer to a request that cannot be met: a sentence for the user.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use ettu_core::{FenError, MoveError, RulesError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refused {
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
    #[error("Ettu is busy with {0} other searches. Close a tab that is analysing, and try again.")]
    Busy(usize),
    #[error("The board holds at most {0} {1}.")]
    Limit(usize, &'static str),
}

fn sentence(error: &MoveError) -> String {
    match error {
        MoveError::Illegal(..) => error.to_string(),
        _ => format!("{error}. Write it like Nf3, Nbd2 or g1f3."),
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::UNPROCESSABLE_ENTITY,
        };
        (status, self.to_string()).into_response()
    }
}

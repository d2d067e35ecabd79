//! Carries the board's requests over HTTP.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use ettu_board::{Answer, Board, Refused};
use ettu_core::Rules;
use ettu_tables::Tables;

use crate::pool::Pool;
use crate::{files, guard};

const MAX_REQUEST_BYTES: usize = 8 << 20;

pub(crate) fn router(first_game: Rules, tables: Tables) -> Router {
    let board = Board::new(first_game).with_tables(tables.clone());
    Router::new()
        .route("/api/{*route}", post(answer))
        .fallback(get(files::serve))
        .with_state((board, Pool::new(tables)))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::own_page_only))
}

async fn answer(State((board, pool)): State<(Board, Pool)>, Path(route): Path<String>, body: Bytes) -> Response {
    match board.answer(&route, &body) {
        Ok(Answer::Ready(json)) => ([(header::CONTENT_TYPE, "application/json")], json).into_response(),
        Ok(Answer::Search(search)) => pool.run(search).await,
        Err(refused) => (status(&refused), refused.to_string()).into_response(),
    }
}

fn status(refused: &Refused) -> StatusCode {
    match refused {
        Refused::Route(_) => StatusCode::NOT_FOUND,
        Refused::Json(error) if !error.is_data() => StatusCode::BAD_REQUEST,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

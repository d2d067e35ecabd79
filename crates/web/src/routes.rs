//! The routes, which `page/js/api.js` calls.

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use ettu_core::Rules;
use ettu_records::pgn::Record;
use serde::Deserialize;

use crate::import::Import;
use crate::line::Line;
use crate::pool::Pool;
use crate::refused::Refused;
use crate::sheet::Sheet;
use crate::view::{PositionView, RuleSet};
use crate::{engine, files, guard};

const MAX_REQUEST_BYTES: usize = 8 << 20;

type Answer<T> = Result<Json<T>, Refused>;

pub(crate) fn router(first_game: Rules) -> Router {
    Router::new()
        .route("/api/rules", post(move |request| rule_set(request, first_game)))
        .route("/api/position", post(position))
        .route("/api/move", post(play))
        .route("/api/sheet", post(sheet))
        .route("/api/pgn/read/{rules}/{index}", post(read_pgn))
        .route("/api/pgn/write", post(write_pgn))
        .route("/api/reply", post(reply))
        .route("/api/analyse", post(analyse))
        .route("/api/review", post(review))
        .fallback(get(files::serve))
        .with_state(Pool::new())
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::own_page_only))
}

#[derive(Deserialize)]
struct RulesRequest {
    rules: Option<String>,
}

async fn rule_set(Json(request): Json<RulesRequest>, first_game: Rules) -> Answer<RuleSet> {
    Ok(Json(RuleSet::new(request.rules.map_or(Ok(first_game), |text| text.parse())?)))
}

async fn position(Json(line): Json<Line>) -> Answer<PositionView> {
    Ok(Json(PositionView::new(&line.game()?)))
}

#[derive(Deserialize)]
struct MoveRequest {
    line: Line,
    /// As a person would type it: in SAN, or by its squares.
    text: String,
}

async fn play(Json(request): Json<MoveRequest>) -> Answer<PositionView> {
    let mut game = request.line.game()?;
    let (position, text) = (game.position(), request.text.trim());
    let mv = position.parse_san(text).or_else(|error| position.parse_uci(text).map_err(|_| error))?;
    game.play(mv)?;
    Ok(Json(PositionView::new(&game)))
}

async fn sheet(Json(line): Json<Line>) -> Answer<Sheet> {
    Ok(Json(Sheet::new(Record::from(&line.game()?))?))
}

async fn read_pgn(Path((rules, index)): Path<(String, usize)>, text: Bytes) -> Answer<Import> {
    Ok(Json(Import::read(&text, index, rules.parse()?)?))
}

async fn write_pgn(Json(sheet): Json<Sheet>) -> Answer<String> {
    Ok(Json(sheet.record()?.to_string()))
}

#[derive(Deserialize)]
struct ReplyRequest {
    line: Line,
    level: u8,
}

async fn reply(State(pool): State<Pool>, Json(request): Json<ReplyRequest>) -> Result<Response, Refused> {
    let game = request.line.game()?;
    pool.run(move |searcher, outlet| engine::reply(searcher, outlet, &game, request.level)).await
}

#[derive(Deserialize)]
struct AnalysisRequest {
    line: Line,
    lines: usize,
}

async fn analyse(State(pool): State<Pool>, Json(request): Json<AnalysisRequest>) -> Result<Response, Refused> {
    let game = request.line.game()?;
    pool.run(move |searcher, outlet| engine::analyse(searcher, outlet, &game, request.lines)).await
}

async fn review(State(pool): State<Pool>, Json(line): Json<Line>) -> Result<Response, Refused> {
    let game = line.game()?;
    pool.run(move |searcher, outlet| engine::review(searcher, outlet, game)).await
}

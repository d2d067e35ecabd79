//! The board's requests, as either transport carries them.

mod endings;
mod engine;
mod pgn;
mod positions;
mod puzzles;
mod shatranj;

use std::cell::RefCell;

use ettu_board::{Answer, Board};
use ettu_core::Rules;
use ettu_search::{Searcher, Signals};
use serde_json::{Value, json};

const REPETITION: &str = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8";

fn attempt(route: &str, body: impl ToString) -> Result<Vec<Value>, String> {
    let answer = Board::new(Rules::default()).answer(route, body.to_string().as_bytes());
    let texts = RefCell::new(Vec::new());
    match answer.map_err(|refused| refused.to_string())? {
        Answer::Ready(json) => texts.borrow_mut().push(json),
        Answer::Search(search) => {
            search.run(&mut Searcher::new(), &Signals::new(), &|json| texts.borrow_mut().push(json));
        }
    }
    Ok(texts.take().iter().map(|json| serde_json::from_str(json).unwrap()).collect())
}

fn ask(route: &str, body: impl ToString) -> Value {
    attempt(route, body).unwrap().remove(0)
}

fn refusal(route: &str, body: impl ToString) -> String {
    attempt(route, body).unwrap_err()
}

fn line(rules: &str, fen: &str, moves: &str) -> Value {
    json!({ "rules": rules, "fen": fen, "moves": moves.split(' ').collect::<Vec<_>>() })
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

fn written(sheet: &Value) -> String {
    ask("pgn/write", sheet).as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The ending after an exercise's plies of perfect play.
fn played_out(rules: &str, exercise: &Value) -> Value {
    let mut game = json!({ "rules": rules, "fen": exercise["fen"], "moves": [] });
    for _ in 0..exercise["plies"].as_u64().unwrap() {
        let best = ask("solve", &game)["moves"][0]["uci"].take();
        game["moves"].as_array_mut().unwrap().push(best);
    }
    ask("position", &game)["ending"].take()
}

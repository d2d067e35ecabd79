//! A finished game as PGN.

use std::time::SystemTime;

use ettu_records::pgn::{GameResult, Record, Tags};

use crate::config::Options;
use crate::engine::Entrant;
use crate::referee::{Played, Thought};
use crate::stamp::Stamp;

pub(crate) fn write_up(played: &Played, options: &Options, entrants: &[Entrant], tournament: u64) -> Record {
    let mut record = Record::from(&played.game);
    record.result = GameResult::from_winner(played.conclusion.winner());
    record.tags.set(Stamp::TAG, Stamp::new(tournament, &played.fixture).to_string());
    add_tags(&mut record.tags, played, options, entrants);

    let (book, moves) = record.line.moves.split_at_mut(played.game.moves().len() - played.thoughts.len());
    if !options.pgn.as_ref().is_some_and(|pgn| pgn.minimal) {
        book.iter_mut().for_each(|node| node.comments.push("book".to_owned()));
        moves.iter_mut().zip(&played.thoughts).for_each(|(node, thought)| node.comments.push(comment(thought)));
    }
    // The reason may quote an engine, whose braces would break the comment.
    let reason = played.conclusion.to_string().replace('{', "(").replace('}', ")");
    let last = record.line.moves.last_mut().map_or(&mut record.line.comments, |node| &mut node.comments);
    match last.first_mut() {
        Some(comment) => *comment += &format!(", {reason}"),
        None => last.push(reason),
    }
    record
}

fn add_tags(tags: &mut Tags, played: &Played, options: &Options, entrants: &[Entrant]) {
    let [white, black] = played.fixture.engines.map(|engine| &entrants[engine]);
    let today = humantime::format_rfc3339_seconds(SystemTime::now()).to_string()[..10].replace('-', ".");
    tags.set("Event", options.event.as_deref().unwrap_or("Ettu match"));
    tags.set("Site", options.site.as_deref().unwrap_or("?"));
    tags.set("Date", today);
    tags.set("Round", (played.fixture.round + 1).to_string());
    tags.set("White", &white.name);
    tags.set("Black", &black.name);
    match [white, black].map(|entrant| entrant.config.time_control().to_string()) {
        [white, black] if white == black => tags.set("TimeControl", white),
        [white, black] => {
            tags.set("WhiteTimeControl", white);
            tags.set("BlackTimeControl", black);
        }
    }
    tags.set("PlyCount", played.game.moves().len().to_string());
    tags.set("Termination", played.conclusion.termination());
}

/// `+0.31/12 0.204s`, as Cute Chess writes it.
fn comment(thought: &Thought) -> String {
    let seconds = thought.spent.as_secs_f64();
    match thought.evaluation {
        Some(evaluation) => format!("{evaluation} {seconds:.3}s"),
        None => format!("{seconds:.3}s"),
    }
}

//! A finished game as PGN.

use ettu_clients::Entrant;
use ettu_records::pgn::{GameResult, Record, Tags};
use ettu_stats::Stamp;

use crate::Tournament;
use crate::config::{Options, PgnOut};
use crate::fingerprint::Identity;
use crate::referee::{Played, Searched};
use crate::schedule::Fixture;

impl Played {
    pub fn write_up(&self, Tournament { options, .. }: &Tournament, entrants: &[Entrant], id: Identity) -> Record {
        let mut record = Record::from(&self.game);
        record.result = GameResult::from_winner(self.conclusion.winner());
        let Fixture { number: game, pair, engines, .. } = self.fixture;
        record.tags.set(
            Stamp::TAG,
            Stamp { tournament: id.fingerprint, game, pair, engines: engines.map(|it| it as u64) }.to_string(),
        );
        record.tags.set(Stamp::TERMS_TAG, id.terms.to_string());
        self.opening_tags.iter().for_each(|(name, value)| record.tags.set(name, value));
        add_tags(&mut record.tags, self, options, entrants);

        if let Some(pgn) = options.pgn.as_ref().filter(|pgn| !pgn.minimal) {
            for (node, thought) in record.line.moves.iter_mut().zip(&self.thoughts) {
                node.comments.push(thought.map_or_else(|| "book".to_owned(), |thought| comment(thought, pgn)));
            }
        }
        let reason = self.conclusion.account().unwrap_or_else(|| self.conclusion.to_string());
        // The reason may quote an engine, whose braces would break the comment.
        let reason = reason.replace('{', "(").replace('}', ")");
        let last = record.line.moves.last_mut().map_or(&mut record.line.comments, |node| &mut node.comments);
        match last.first_mut() {
            Some(comment) => *comment += &format!(", {reason}"),
            None => last.push(reason),
        }
        record
    }
}

fn add_tags(tags: &mut Tags, played: &Played, options: &Options, entrants: &[Entrant]) {
    let [white, black] = played.fixture.engines.map(|engine| &entrants[engine]);
    let date = humantime::format_rfc3339_seconds(played.started).to_string()[..10].replace('-', ".");
    tags.set("Event", options.event.as_deref().unwrap_or("Ettu match"));
    tags.set("Site", options.site.as_deref().unwrap_or("?"));
    tags.set("Date", date);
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

/// `+0.31/12 0.204s`, as Cute Chess writes it, and then what fastchess can add: `, tl=9.796s, n=48211`.
fn comment((thought, time_left): Searched, pgn: &PgnOut) -> String {
    let evaluation = thought.evaluation.map(|evaluation| format!("{evaluation} ")).unwrap_or_default();
    let mut text = format!("{evaluation}{:.3}s", thought.spent.as_secs_f64());
    text.extend(time_left.filter(|_| pgn.has_time_left).map(|time| format!(", tl={:.3}s", time.as_secs_f64())));
    for &counter in &pgn.counters {
        text.extend(thought.counters[counter as usize].map(|figure| format!(", {}={figure}", counter.label())));
    }
    text
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use ettu_core::{Game, Position};

    use super::*;
    use crate::adjudication::Ruling;
    use crate::conclusion::Conclusion;
    use crate::terms::Terms;

    #[test]
    fn the_date_is_that_of_the_start() {
        let tournament @ Tournament { engines, schedule, options } = &Tournament::from_args(&[]).unwrap();
        let entrant = |config| Entrant::new(config, "Ettu".into());
        let played = Played {
            fixture: schedule.fixture(0),
            started: UNIX_EPOCH + Duration::from_secs(2 * 86_400 - 1),
            game: Game::new(Position::start(options.rules)),
            opening_tags: Box::default(),
            thoughts: Vec::new(),
            conclusion: Conclusion::Adjudication(Ruling { winner: None, ground: None }),
        };
        let id = Identity { fingerprint: 0, terms: Terms::parse("v1 0 0 0 0").unwrap() };
        let record = played.write_up(tournament, &engines.iter().map(entrant).collect::<Vec<_>>(), id);
        assert_eq!(record.tags.get("Date"), Some("1970.01.02"));
    }
}

//! What the standings need to know of a finished game, from its PGN.

use ettu_core::{Color, Game, Position};
use ettu_records::pgn::{GameResult, Tags};
use unicode_normalization::UnicodeNormalization;

use crate::stamp::Stamp;

pub(crate) const TIME_FORFEIT: &str = "time forfeit";
/// The `Termination` tags that blame the loser.
const FORFEITS: [&str; 5] = ["abandoned", "illegal move", "rules infraction", "stalled connection", TIME_FORFEIT];

pub(crate) struct FinishedGame {
    /// White and Black, who differ.
    pub players: [String; 2],
    /// White's half points: 0, 1 or 2.
    pub half_points: usize,
    pub ending: String,
    /// The side whose time ran out.
    pub flagged: Option<Color>,
    /// The same for the two games of a pair.
    pub pair: String,
}

impl FinishedGame {
    /// `termination` is in the words of the `Termination` tag.
    pub fn new(tags: &Tags, game: &Game, result: GameResult, termination: Option<&str>) -> Self {
        let mut players = ["White", "Black"].map(|tag| printable(tags.get(tag).unwrap_or("?")));
        if players[0] == players[1] {
            players = [format!("{} (White)", players[0]), format!("{} (Black)", players[1])];
        }
        let (half_points, loser) = match result {
            GameResult::WhiteWins => (2, Some(Color::Black)),
            GameResult::BlackWins => (0, Some(Color::White)),
            _ => (1, None),
        };
        let termination = printable(termination.unwrap_or_default()).to_lowercase();
        let termination = if tells_of_a_flag(&termination) { TIME_FORFEIT } else { &termination };
        let outcome = game.outcome().filter(|outcome| GameResult::from_winner(outcome.winner) == result);
        let ending = match (outcome, loser) {
            (Some(outcome), _) => outcome.ending.to_string(),
            (_, Some(loser)) if FORFEITS.contains(&termination) => {
                format!("{termination} by {}", players[loser.index()])
            }
            _ if termination == "adjudication" || FORFEITS.contains(&termination) => termination.to_owned(),
            (_, Some(_)) => "resignation, or not stated".to_owned(),
            (_, None) => "agreement, or not stated".to_owned(),
        };
        let flagged =
            (outcome.is_none() && termination == TIME_FORFEIT).then(|| loser.unwrap_or(game.position().turn()));
        Self { players, half_points, ending, flagged, pair: pair(tags, game) }
    }
}

/// Chess.com and XBoard have words of their own for a time forfeit.
fn tells_of_a_flag(termination: &str) -> bool {
    ["won on time", "wins on time", "loses on time", "by timeout"].iter().any(|words| termination.contains(words))
}

/// One spelling for text that reads the same, such as an `é` of one character or of two.
pub(crate) fn printable(text: &str) -> String {
    text.trim().nfc().map(|letter| if letter.is_control() { '?' } else { letter }).collect()
}

/// What the two games of a pair have in common. Other programs give them the same round and first position.
fn pair(tags: &Tags, game: &Game) -> String {
    match Stamp::read(tags) {
        Some(stamp) => format!("{:x} {}", stamp.tournament, stamp.pair),
        None => {
            let round = tags.get("Round").and_then(|round| round.trim().split('.').next()).unwrap_or_default();
            // Cute Chess's `-repeat` without `-games 2` spreads a pair over two rounds; then the position must tell.
            let is_from_book = *game.start() != Position::start(game.start().rules());
            let number = round.parse::<u64>().ok().filter(|_| is_from_book);
            let round = number.map_or(round.to_owned(), |number| number.div_ceil(2).to_string());
            format!("{}\n{round}\n{:x}", tags.get("Event").unwrap_or_default(), game.start().key())
        }
    }
}

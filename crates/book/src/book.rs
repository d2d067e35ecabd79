//! A book of either format, and the choice of a move from it.

use std::collections::HashMap;

use ettu_core::{Game, Move, Rules};
use ettu_records::pgn::Reader;

#[cfg(not(target_family = "wasm"))]
use crate::polyglot::Polyglot;
use crate::tree::{BookMove, Tree, is_onward};

/// The moves that are known in some positions. A move serves only the very rules that it was recorded under.
pub struct Book(pub(crate) Content);

pub(crate) enum Content {
    Pgn(HashMap<Rules, Tree>),
    #[cfg(not(target_family = "wasm"))]
    Polyglot(Polyglot),
}

impl Book {
    /// Takes every move of every game and variation. Each warning names its place.
    pub(crate) fn from_pgn(text: &[u8], name: &str) -> Result<(Self, Vec<String>), ettu_records::Error> {
        let (mut trees, mut warnings) = (HashMap::<_, Tree>::new(), Vec::new());
        for entry in Reader::new(text, name) {
            let entry = entry?;
            let (record, faults) = entry.mended_record(None)?;
            warnings.extend(faults.iter().map(ToString::to_string));
            if !record.line.moves.is_empty() {
                let unread = trees.entry(record.start().rules()).or_default().add(&record);
                warnings.extend(unread.iter().map(|fault| format!("{name}:{}: {fault}", entry.line())));
            }
        }
        Ok((Self(Content::Pgn(trees)), warnings))
    }

    /// Whether it has moves for these rules.
    pub fn serves(&self, rules: Rules) -> bool {
        match &self.0 {
            Content::Pgn(trees) => trees.contains_key(&rules),
            #[cfg(not(target_family = "wasm"))]
            Content::Polyglot(_) => rules.is_chess(),
        }
    }

    /// All that it has for the game's last position, however that was reached. The best score is first.
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let position = game.position();
        match &self.0 {
            Content::Pgn(trees) => trees.get(&position.rules()).map(|tree| tree.moves(position)).unwrap_or_default(),
            #[cfg(not(target_family = "wasm"))]
            Content::Polyglot(book) => book.moves(game),
        }
    }

    /// One of the moves that are [about as good as the best](crate::MARGIN), by weight. `seed` is any random number,
    /// and may stay the same for a whole game. No move repeats a position or ends the game: that is left to a search.
    pub fn choose(&self, game: &Game, seed: u64) -> Option<Move> {
        let (mut moves, key) = match &self.0 {
            Content::Pgn(trees) => (trees.get(&game.position().rules())?.sound_moves(game), game.position().key()),
            #[cfg(not(target_family = "wasm"))]
            Content::Polyglot(book) => (book.moves(game), crate::polyglot::key(game)?),
        };
        moves.retain(|known| is_onward(game, known.mv));
        let total: u64 = moves.iter().map(|known| u64::from(known.weight)).sum();
        let (ticket, mut so_far) = (fastrand::Rng::with_seed(seed ^ key).u64(..total.max(1)), 0);
        let holds_the_ticket = |known: &BookMove| {
            so_far += u64::from(known.weight);
            so_far > ticket
        };
        moves.into_iter().find(holds_the_ticket).map(|known| known.mv)
    }
}

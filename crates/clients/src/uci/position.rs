//! UCI's `position` command.

use ettu_core::{Bitboard, Color, Game, Position, Variant};

/// The command for a game, grown move by move rather than written anew.
#[derive(Default)]
pub(super) struct PositionCommand {
    start: String,
    moves: String,
    move_count: usize,
}

impl PositionCommand {
    pub fn new(start: &Position) -> Self {
        // An engine's idea of `startpos` can be trusted only in chess.
        let is_usual = *start == Position::start(Variant::Chess.into());
        Self { start: if is_usual { "startpos".into() } else { format!("fen {}", fen(start)) }, ..Self::default() }
    }

    /// The command for the game as it now stands, and then any move that is only expected.
    pub fn text(&mut self, game: &Game, expected: Option<&str>) -> String {
        for (position, &mv) in game.positions().iter().zip(game.moves()).skip(self.move_count) {
            self.moves += " ";
            self.moves += &position.uci(mv);
            self.move_count += 1;
        }
        let keyword = if self.moves.is_empty() && expected.is_none() { "" } else { " moves" };
        let expected = expected.map(|text| format!(" {text}")).unwrap_or_default();
        format!("position {}{keyword}{}{expected}", self.start, self.moves)
    }
}

/// A FEN as UCI engines take it: in Chess960, each castling right is its rook's file.
pub(crate) fn fen(position: &Position) -> String {
    let (fen, rooks) = (position.fen(), position.setup().castling);
    if position.rules().variant() != Variant::Chess960 || rooks.is_empty() {
        return fen;
    }
    let files = |side| {
        let files: String =
            (rooks & Bitboard::rank(side, 0)).into_iter().map(|rook| char::from(b'a' + rook.file())).collect();
        files.chars().rev().collect::<String>()
    };
    let rights = files(Color::White).to_uppercase() + &files(Color::Black);
    let mut fields: Vec<_> = fen.split(' ').collect();
    fields[2] = &rights;
    fields.join(" ")
}

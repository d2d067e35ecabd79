//! A book of chess, in Polyglot's format.

use ettu_core::{Game, Kind, Move, Position, Square};
use shakmaty::fen::Fen;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, PositionError};

use crate::BookMove;

/// A position's key, a move, its weight, and four bytes that only learning uses; all big-endian.
type Entry = [u8; 16];

/// Its entries, in order of their keys.
pub(crate) struct Polyglot(Vec<u8>);

impl Polyglot {
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let (entries, rest) = bytes.as_chunks();
        (!entries.is_empty() && rest.is_empty() && entries.is_sorted_by_key(key_of)).then_some(Self(bytes))
    }

    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let (Some(key), entries) = (key(game), self.0.as_chunks().0) else { return Vec::new() };
        let found = entries[entries.partition_point(|entry| key_of(entry) < key)..].iter();
        let read = |entry| {
            Some(BookMove { mv: move_of(entry, game.position())?, score: None, weight: number_at(entry, 10) as u32 })
        };
        found.take_while(|entry| key_of(entry) == key).filter_map(read).collect()
    }
}

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

fn number_at(entry: &Entry, at: usize) -> usize {
    u16::from_be_bytes([entry[at], entry[at + 1]]).into()
}

/// Castling is the king taking its rook, which UCI's reader knows from Chess960.
fn move_of(entry: &Entry, position: &Position) -> Option<Move> {
    let bits = number_at(entry, 8);
    let [from, to] = [bits >> 6, bits].map(|square| Square::from_index(square % 64));
    let promotion = ["", "n", "b", "r", "q"].get(bits >> 12)?;
    position.parse_uci(&format!("{from}{to}{promotion}")).ok()
}

/// The format's key, whose table of random numbers `shakmaty` has. Only chess has one.
pub(crate) fn key(game: &Game) -> Option<u64> {
    let position = Some(game.position()).filter(|position| position.rules().is_chess())?;
    let mut setup = position.fen().parse::<Fen>().ok()?.into_setup();
    // The key counts a capture en passant even by a pinned pawn, which our positions do not note.
    let last = game.moves().last().filter(|mv| position.kind_at(mv.to()) == Some(Kind::Pawn));
    if let Some(step) = last.filter(|mv| mv.from().distance(mv.to()) == 2) {
        setup.ep_square = Some(shakmaty::Square::new(step.from().index().midpoint(step.to().index()) as u32));
    }
    let chess = setup.position::<Chess>(CastlingMode::Chess960).or_else(PositionError::ignore_too_much_material);
    Some(chess.ok()?.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
}

#[cfg(test)]
mod tests {
    use ettu_core::Rules;

    use super::*;
    use crate::book::{Book, Content};

    fn game(moves: &str) -> Game {
        Game::from_fen(Rules::default(), &format!("startpos moves {moves}")).unwrap()
    }

    fn book(game: &Game, moves: &[(u16, u16)]) -> Book {
        let key = u128::from(key(game).unwrap()) << 64;
        let entry = |&(mv, weight)| (key | u128::from(mv) << 48 | u128::from(weight) << 32).to_be_bytes();
        Book(Content::Polyglot(Polyglot(moves.iter().flat_map(entry).collect())))
    }

    #[test]
    fn the_keys_are_those_of_the_specification() {
        for (moves, expected) in [
            ("e2e4", 0x823c_9b50_fd11_4196),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
        ] {
            assert_eq!(key(&game(moves)), Some(expected), "{moves}");
        }
    }

    #[test]
    fn legal_moves_come_by_weight() {
        let game = game("e4 e5 Nf3 Nc6 Bc4 Bc5");
        let (castles, c3, d3, illegal, repeats) = (4 << 6 | 7, 10 << 6 | 18, 11 << 6 | 19, 8 << 6 | 40, 21 << 6 | 6);
        let book = book(&game, &[(castles, 3), (c3, 1), (d3, 0), (illegal, 50), (repeats, 0)]);
        let picks: Vec<_> = (0..400).map(|seed| game.position().san(book.choose(&game, seed).unwrap())).collect();
        let count = |san| picks.iter().filter(|&pick| pick == san).count();
        assert!((260..340).contains(&count("O-O")) && count("O-O") + count("c3") == 400);
    }

    #[test]
    fn a_book_that_goes_round_in_circles_is_left() {
        let game = game("Nf3 Nf6 Ng1");
        assert_eq!(book(&game, &[(45 << 6 | 62, 1)]).choose(&game, 0), None);
    }

    #[test]
    fn another_game_with_the_same_board_gets_no_move() {
        let start = |rules: &str| Game::from_fen(rules.parse().unwrap(), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1").unwrap();
        let book = book(&start("chess"), &[(12 << 6 | 20, 1)]);
        assert!(book.choose(&start("chess"), 0).is_some() && book.moves(&start("shatren")).is_empty());
    }
}

//! Building a position from its parts, with the checks that make it legal.

use crate::{Bitboard, Color, DoubleStep, Kind, KingLeap, Piece, Position, Promotion, Rules, Square, Variant, zobrist};

/// The parts of a position, not yet checked: what a FEN says, or what a board editor holds.
///
/// ```
/// use ettu_core::{Piece, Position, Setup, Square, Variant};
///
/// let mut setup = Setup::default();
/// setup.board["a1".parse::<Square>()?.index()] = Piece::from_letter('K');
/// let error = Position::from_setup(Variant::Shatren.into(), &setup).unwrap_err();
/// assert_eq!(error.to_string(), "Black has 0 kings, and needs exactly one");
///
/// setup.board["h8".parse::<Square>()?.index()] = Piece::from_letter('k');
/// setup.leap_rights = [true, false];
/// assert_eq!(Position::from_setup(Variant::Shatren.into(), &setup)?.fen(), "7k/8/8/8/8/8/8/K7 w K - 0 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The pieces, by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// The side to move.
    pub turn: Color,
    /// Which kings may leap, by [`Color::index`].
    pub leap_rights: [bool; 2],
    /// The rooks that may castle.
    pub castling: Bitboard,
    /// The square that a pawn has just passed in a double step.
    pub en_passant: Option<Square>,
    /// The plies since the last capture or pawn move.
    pub halfmove_clock: u32,
    /// The number of the move to be made.
    pub move_number: u32,
}

impl Default for Setup {
    /// An empty board, with White to move.
    fn default() -> Self {
        Self {
            board: [None; 64],
            turn: Color::White,
            leap_rights: [false; 2],
            castling: Bitboard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

/// Why the pieces cannot stand as they do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A side has no king, or several.
    #[error("{0} has {1} kings, and needs exactly one")]
    KingCount(Color, usize),
    /// The side to move could capture the king.
    #[error("{0} is in check, but it is not {0}'s move")]
    WaitingSideInCheck(Color),
    /// A pawn stands on its own first rank.
    #[error("the pawn on {0} stands on its first rank")]
    PawnOnFirstRank(Square),
    /// A pawn stands on its last rank, and the rules let none stay there.
    #[error("the pawn on {0} stands on its last rank, where these rules let no pawn stay")]
    PawnOnLastRank(Square),
}

impl Position {
    /// The start position. For Chess960 that is the one of chess: see [`Position::chess960`] for the others.
    pub fn start(rules: Rules) -> Self {
        Self::with_first_rank(rules, rules.first_rank())
    }

    /// The Chess960 start position of a number, taken modulo 960, in Scharnagl's numbering. Chess is 518.
    ///
    /// ```
    /// assert!(ettu_core::Position::chess960(0).fen().starts_with("bbqnnrkr/"));
    /// ```
    pub fn chess960(number: u32) -> Self {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
        let number = number as usize % 960;
        let (knight, other_knight) = KNIGHTS[number / 96];
        let mut rank = vec![Kind::Rook, Kind::King, Kind::Rook];
        rank.insert(other_knight, Kind::Knight);
        rank.insert(knight, Kind::Knight);
        rank.insert(number / 16 % 6, Kind::Queen);
        let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
        rank.insert(light.min(dark), Kind::Bishop);
        rank.insert(light.max(dark), Kind::Bishop);
        Self::with_first_rank(Variant::Chess960.into(), std::array::from_fn(|file| rank[file]))
    }

    fn with_first_rank(rules: Rules, first_rank: [Kind; 8]) -> Self {
        let mut setup = Setup { leap_rights: [true; 2], castling: Bitboard::ALL, ..Setup::default() };
        for color in Color::ALL {
            for (file, kind) in (0..).zip(first_rank) {
                for (rank, kind) in [(0, kind), (1, Kind::Pawn)] {
                    setup.board[Square::new(file, rank).relative_to(color).index()] = Some(Piece { color, kind });
                }
            }
        }
        Self::from_setup(rules, &setup).expect("a start position is legal")
    }

    /// Checks a setup. Leap, castling and en passant rights that cannot exist are dropped, not refused.
    pub fn from_setup(rules: Rules, setup: &Setup) -> Result<Self, SetupError> {
        let mut position = Self::empty(rules, setup.turn, setup.leap_rights);
        (position.halfmove_clock, position.move_number) = (setup.halfmove_clock, setup.move_number.max(1));
        for (square, piece) in Bitboard::ALL.into_iter().zip(setup.board) {
            if let Some(piece) = piece {
                position.put(piece, square);
            }
        }
        for color in Color::ALL {
            position.check_pieces(color)?;
            position.castling |= position.possible_castling(color, setup.castling);
        }
        position.key ^= zobrist::castling(position.castling);

        // This comes first because a check may end the very leap right that would attack the waiting king.
        let us = setup.turn;
        position.find_checks_and_pins(us);
        if position.is_waiting_side_in_check() {
            return Err(SetupError::WaitingSideInCheck(!us));
        }
        if let Some(square) = setup.en_passant.filter(|&square| position.could_follow_double_step(square)) {
            position.offer_en_passant(us, square);
        }
        Ok(position)
    }

    /// A board to put the pieces on.
    pub(crate) fn empty(rules: Rules, turn: Color, leap_rights: [bool; 2]) -> Self {
        let leap_rights = leap_rights.map(|right| right && rules.king_leap() != KingLeap::None);
        let leapers = Color::ALL.into_iter().filter(|color| leap_rights[color.index()]);
        Self {
            by_kind: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            kinds: [None; 64],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            castling: Bitboard::EMPTY,
            key: leapers.fold(turn.pick(0, zobrist::BLACK_TO_MOVE), |key, color| key ^ zobrist::leap(color)),
            halfmove_clock: 0,
            move_number: 1,
            rules,
            turn,
            leap_rights,
            en_passant: None,
        }
    }

    #[inline(always)]
    pub(crate) fn is_waiting_side_in_check(&self) -> bool {
        (self.attackers(self.king(!self.turn), self.occupied()) & self.by_color(self.turn)).any()
    }

    /// The parts of this position, to be changed and built again.
    pub fn setup(&self) -> Setup {
        Setup {
            board: std::array::from_fn(|index| self.piece_at(Square::from_index(index))),
            turn: self.turn,
            leap_rights: self.leap_rights,
            castling: self.castling,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
        }
    }

    /// A pawn on its last rank that no game can have left there, with what it must have become. A FEN may hold one
    /// wherever the rules let some pawns stay.
    pub fn overdue_pawn(&self) -> Option<(Square, Kind)> {
        // The piece may have been captured only after the pawn arrived.
        if self.rules.promotion() == Promotion::FileIfCaptured {
            return None;
        }
        Color::ALL.into_iter().find_map(|color| {
            let mut arrived = (self.pieces(color, Kind::Pawn) & Bitboard::rank(color, 7)).into_iter();
            arrived.find_map(|square| Some((square, self.promotion_on(color, square.file())?)))
        })
    }

    fn check_pieces(&self, color: Color) -> Result<(), SetupError> {
        let kings = self.pieces(color, Kind::King).len();
        let pawn_on = |rank| (self.pieces(color, Kind::Pawn) & Bitboard::rank(color, rank)).first();
        match (pawn_on(0), pawn_on(7)) {
            _ if kings != 1 => Err(SetupError::KingCount(color, kings)),
            (Some(square), _) => Err(SetupError::PawnOnFirstRank(square)),
            (_, Some(square)) if !self.rules.unpromotable_stays() => Err(SetupError::PawnOnLastRank(square)),
            _ => Ok(()),
        }
    }

    /// Of the `claimed` rooks, at most one on each side of a king that could still be at home.
    fn possible_castling(&self, color: Color, claimed: Bitboard) -> Bitboard {
        let (king, home) = (self.king(color), Bitboard::rank(color, 0));
        let mut rooks = claimed & self.pieces(color, Kind::Rook) & home.when(home.contains(king));
        if self.rules.variant() != Variant::Chess960 {
            rooks &= (Bitboard::file(0) | Bitboard::file(7)).when(self.rules.has_castling() && king.file() == 4);
        }
        let (west, east) = (rooks.first(), rooks.into_iter().last());
        west.filter(|&rook| rook < king).into_iter().chain(east.filter(|&rook| rook > king)).collect()
    }

    fn could_follow_double_step(&self, passed: Square) -> bool {
        let them = !self.turn;
        self.rules.double_step() == DoubleStep::EnPassant
            && (Bitboard::rank(them, 2) & !self.occupied()).contains(passed)
            && (passed.bitboard().forward(them) & self.pieces(them, Kind::Pawn)).any()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pawn_is_overdue_only_where_it_could_never_have_stayed() {
        let overdue = |rules: &str, board| {
            let position = Position::from_fen(rules.parse().unwrap(), &format!("{board} w Kk -")).unwrap();
            position.overdue_pawn().map(|(square, kind)| format!("{square} {kind}"))
        };
        assert_eq!(overdue("chadarangam", "P7/8/8/7k/8/8/8/4K3").unwrap(), "a8 rook");
        assert_eq!(overdue("chadarangam,KingFile=none", "4P3/8/8/7k/8/8/8/K5p1").unwrap(), "g1 knight");
        assert_eq!(overdue("shatren", "P7/8/8/7k/8/8/8/4K3"), None);
    }
}

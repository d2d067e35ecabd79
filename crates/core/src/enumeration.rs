//! What a solver of endings asks of the rules. It asks for thousands of millions of positions, so all of it is inlined.

use crate::movegen::Wanted;
use crate::{Bitboard, Color, Kind, Move, Piece, Position, Rules, Sink, Square, attacks};

/// A position that lacks only Black's king. It has no castling or en passant, and its clock stands at 0.
#[derive(Clone, Copy)]
pub struct Placement(Position);

impl Placement {
    /// An empty board.
    pub fn new(rules: Rules, turn: Color, leap_rights: [bool; 2]) -> Self {
        Self(Position::empty(rules, turn, leap_rights))
    }

    /// Adds a piece, unless the square is taken. The caller keeps pawns to their ranks, and adds one king, White's.
    #[inline(always)]
    pub fn with(mut self, piece: Piece, square: Square) -> Option<Self> {
        self.free_squares().contains(square).then(|| {
            self.0.put(piece, square);
            self
        })
    }

    /// The squares that hold nothing.
    #[inline(always)]
    pub fn free_squares(&self) -> Bitboard {
        !self.0.occupied()
    }

    /// The position with Black's king on a free square, if it is legal with exactly the leap rights that were given.
    #[inline(always)]
    pub fn with_black_king(&self, square: Square) -> Option<Position> {
        let mut position = self.0;
        position.put(Piece { color: Color::Black, kind: Kind::King }, square);
        position.find_checks_and_pins(position.turn);
        (position.leap_rights == self.0.leap_rights && !position.is_waiting_side_in_check()).then_some(position)
    }
}

impl Position {
    /// Sends every legal move to `sink`. `us` is the side to move, so that a constant gives code for one colour.
    #[doc(hidden)]
    #[inline(always)]
    pub fn send_moves(&self, us: Color, sink: &mut impl Sink) {
        self.generate(us, Wanted::ALL, sink);
    }

    /// [`Position::play`], compiled into its caller.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_inline(&self, us: Color, mv: Move) -> Self {
        let mut next = *self;
        next.apply(us, mv);
        next
    }

    /// The squares where a move of the piece on `from`, not a pawn, might capture or end a leap right. No move to any
    /// other square does either.
    #[doc(hidden)]
    #[inline(always)]
    pub fn irreversible_targets(&self, us: Color, from: Square) -> Bitboard {
        let (leap, kind) = (self.rules.king_leap(), self.kind_at(from).unwrap_or(Kind::Pawn));
        let spends_leap = kind == Kind::King && leap.lost_by_leaping();
        let mut targets = self.by_color(!us) | attacks::knight(from).when(spends_leap);
        if leap.lost_by_check() && self.may_leap(!us) {
            let (king, occupied) = (self.king(!us), self.occupied() ^ from.bitboard());
            let aimed = attacks::rook_rays(king) & self.straight_sliders()
                | attacks::bishop_rays(king) & self.diagonal_sliders();
            let uncovers = |slider| attacks::between(king, slider).contains(from);
            targets |= Bitboard::ALL.when((aimed & self.by_color(us)).into_iter().any(uncovers));
            // A king cannot come near one that still leaps, so it checks only by uncovering.
            targets |= self.rules.pieces().attacks(Piece { color: us, kind }, king, occupied).when(kind != Kind::King);
        }
        targets
    }
}

//! Making a move.

use crate::{
    Bitboard, Color, DoubleStep, Kind, Move, Piece, PieceSet, Position, Square, attacks, castling, cpu, zobrist,
};

impl Position {
    /// The position after a legal move. After any other move it is meaningless: [`Game::play`](crate::Game::play)
    /// is the form that checks.
    ///
    /// ```
    /// use ettu_core::{Color, Position, Variant};
    ///
    /// // Chadarangam's king has one leap.
    /// let start = Position::start(Variant::Chadarangam.into());
    /// let next = start.play(start.parse_uci("e1f3")?);
    /// assert!(start.may_leap(Color::White) && !next.may_leap(Color::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn play(&self, mv: Move) -> Self {
        debug_assert!(self.is_legal(mv), "{mv:?} is illegal in {self:?}");
        let mut next = *self;
        let changing = &mut next;
        cpu::tuned(
            #[inline(always)]
            move || changing.apply(changing.turn, mv),
        );
        next
    }

    /// The same position with the other side to move, for null-move pruning. A side in check cannot pass.
    #[inline]
    pub fn pass(&self) -> Option<Self> {
        (!self.in_check()).then(|| {
            let mut next = *self;
            next.clear_en_passant();
            next.hand_over(self.turn);
            next
        })
    }

    /// `us` is the side to move, passed in so that a caller who knows it gets code for that colour alone.
    #[inline(always)]
    pub(crate) fn apply(&mut self, us: Color, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let piece = Piece { color: us, kind: self.moved(mv).kind };
        self.halfmove_clock = if piece.kind == Kind::Pawn { 0 } else { self.halfmove_clock.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(us.pick(0, 1));
        self.clear_en_passant();

        self.remove(piece, from);
        if mv.is_plain() {
            self.capture(!us, to);
            self.put(piece, to);
        } else if let Some(kind) = mv.promotion() {
            self.capture(!us, to);
            self.put(Piece { color: us, kind }, to);
        } else if mv.is_en_passant() {
            self.capture(!us, Square::new(to.file(), from.rank()));
            self.put(piece, to);
        } else {
            let (rook, (king_to, rook_to)) = (Piece { color: us, kind: Kind::Rook }, castling::destinations(from, to));
            self.remove(rook, to);
            self.put(rook, rook_to);
            self.put(piece, king_to);
        }

        self.end_castling(from.bitboard() | to.bitboard());
        if piece.kind == Kind::King {
            self.end_castling(Bitboard::rank(us, 0));
            if self.rules.king_leap().lost_by_leaping() && attacks::knight(from).contains(to) {
                self.end_leap_right(us);
            }
        }
        self.hand_over(us);
        if self.rules.double_step() == DoubleStep::EnPassant
            && piece.kind == Kind::Pawn
            && from.index() ^ to.index() == 16
        {
            self.offer_en_passant(!us, from.offset(us.pick(8, -8)));
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.kinds[square.index()] = Some(piece.kind);
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, square);
        self.kinds[square.index()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_kind[piece.kind.index()] ^= square.bitboard();
        self.by_color[piece.color.index()] ^= square.bitboard();
        self.key ^= zobrist::piece(piece, square);
    }

    #[inline(always)]
    fn capture(&mut self, color: Color, square: Square) {
        if let Some(kind) = self.kind_at(square) {
            self.remove(Piece { color, kind }, square);
            self.halfmove_clock = 0;
        }
    }

    #[inline(always)]
    fn end_castling(&mut self, squares: Bitboard) {
        let lost = self.castling & squares.when(self.rules.has_castling());
        if lost.any() {
            self.castling ^= lost;
            self.key ^= zobrist::castling(lost);
        }
    }

    #[inline(always)]
    fn end_leap_right(&mut self, color: Color) {
        if std::mem::take(&mut self.leap_rights[color.index()]) {
            self.key ^= zobrist::leap(color);
        }
    }

    #[inline(always)]
    fn clear_en_passant(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.key ^= zobrist::en_passant(square);
        }
    }

    /// Records the square only if `us`, now to move, can capture there, so that equal positions get equal keys.
    #[inline(always)]
    pub(crate) fn offer_en_passant(&mut self, us: Color, square: Square) {
        if self.en_passant_capturers(us, square).any() {
            self.en_passant = Some(square);
            self.key ^= zobrist::en_passant(square);
        }
    }

    #[inline(always)]
    fn hand_over(&mut self, mover: Color) {
        self.turn = !mover;
        self.key ^= zobrist::BLACK_TO_MOVE;
        self.find_checks_and_pins(!mover);
    }

    /// Looks at the king of `us`, the side to move. A check ends its leap right at once where the rules say so.
    #[inline(always)]
    pub(crate) fn find_checks_and_pins(&mut self, us: Color) {
        let (king, occupied) = (self.king(us), self.occupied());
        let mut checkers =
            attacks::knight(king) & self.jumpers(!us) | attacks::pawn(us, king) & self.pieces(!us, Kind::Pawn);
        let mut pinned = Bitboard::EMPTY;
        let aimed = match self.rules.pieces() {
            PieceSet::Chess => {
                attacks::rook_rays(king) & self.straight_sliders()
                    | attacks::bishop_rays(king) & self.diagonal_sliders()
            }
            PieceSet::Shatranj => {
                checkers |= self.ferzes_and_alfils_at(king) & self.by_color(!us);
                attacks::rook_rays(king) & self.straight_sliders()
            }
        };
        for slider in aimed & self.by_color(!us) {
            let shield = attacks::between(king, slider) & occupied;
            checkers |= slider.bitboard().when(shield.is_empty());
            pinned |= shield.when(!shield.several());
        }
        (self.checkers, self.pinned) = (checkers, pinned & self.by_color(us));
        if checkers.any() && self.rules.king_leap().lost_by_check() {
            self.end_leap_right(us);
        }
    }
}

//! Saying why a move is illegal, in a sentence from which a person can learn the rule.

use crate::{Bitboard, Color, DoubleStep, Kind, KingLeap, Piece, PieceSet, Position, Promotion, Square, attacks};

/// The rule that forbids a move. `Display` gives it as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each case has its sentence")]
pub enum Refusal {
    #[error("No piece can make that move.")]
    NoSuchMove,
    #[error("There is no piece on {0}.")]
    EmptySquare(Square),
    #[error("It is {0}'s move.")]
    WrongTurn(Color),
    #[error("A piece cannot capture one of its own side.")]
    OwnPiece,
    #[error("A {0} does not move that way.")]
    WrongWay(Kind),
    #[error("A ferz steps one square diagonally.")]
    FerzSteps,
    #[error("An alfil jumps exactly two squares diagonally.")]
    AlfilJumps,
    #[error("Another piece is in the way.")]
    Obstructed,
    #[error("There is nothing to capture there.")]
    NothingToCapture,
    #[error("A pawn moves one square at a time in this game, even on its first move.")]
    NoDoubleStep,
    #[error("A pawn moves diagonally only to capture, and this game has no capture en passant.")]
    NoEnPassant,
    #[error("A pawn has nothing to become on that file now, so it may not enter the last rank.")]
    Unpromotable,
    #[error("Only a pawn that reaches its last rank is promoted.")]
    NotAPromotion,
    #[error("A pawn that arrives there now can only be a {0}.")]
    MustBecome(Kind),
    #[error("A pawn always becomes a ferz in this game.")]
    MustBecomeFerz,
    #[error("The pawn must be promoted to a queen, rook, bishop or knight.")]
    ChoosePromotion,
    #[error("This game has no castling.")]
    NoCastling,
    #[error("Castling needs an unmoved king and rook, an empty way, and no attack on the king's path.")]
    CannotCastle,
    #[error("This king may no longer leap: {}.", match (.0.lost_by_check(), .0.lost_by_leaping()) {
        (true, false) => "the first check ends that right for good",
        (false, true) => "it has only one leap in a game",
        _ => "its one leap ends that right, and so does a check",
    })]
    LeapLost(KingLeap),
    #[error("The king's leap is an escape, and cannot capture.")]
    LeapCannotCapture,
    #[error("The king would be attacked there.")]
    Attacked,
    #[error("The other king attacks that square with its leap.")]
    AttackedByLeap,
    #[error("The king is in check, and that move does not end it.")]
    StillInCheck,
    #[error("That move would expose the king to check.")]
    Pinned,
}

impl Position {
    /// Why the piece on `from` may not go to `to`, or `None` if it may.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// let start = Position::start(Variant::Shatren.into());
    /// assert_eq!(start.refusal("e2".parse()?, "e3".parse()?), None);
    /// let refusal = start.refusal("e2".parse()?, "e4".parse()?).expect("there is no double step");
    /// assert!(refusal.to_string().starts_with("A pawn moves one square at a time"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn refusal(&self, from: Square, to: Square) -> Option<Refusal> {
        if !self.moves_for_gesture(from, to).is_empty() {
            return None;
        }
        let Some(piece) = self.piece_at(from) else { return Some(Refusal::EmptySquare(from)) };
        let by_movement = match piece.kind {
            _ if piece.color != self.turn => Some(Refusal::WrongTurn(self.turn)),
            Kind::King if self.looks_like_castling(from, to) => Some(self.castling_refusal()),
            _ if self.by_color(self.turn).contains(to) => Some(Refusal::OwnPiece),
            Kind::King => Some(self.king_refusal(from, to)),
            Kind::Pawn => self.pawn_refusal(from, to),
            _ => self.piece_refusal(piece, from, to),
        };
        by_movement.or(Some(if self.in_check() { Refusal::StillInCheck } else { Refusal::Pinned }))
    }

    pub(crate) fn castling_refusal(&self) -> Refusal {
        if self.rules.has_castling() { Refusal::CannotCastle } else { Refusal::NoCastling }
    }

    /// Why a pawn that arrives as `kind` can be nothing else.
    pub(crate) fn promotion_refusal(&self, kind: Kind) -> Refusal {
        if self.rules.promotion() == Promotion::Ferz { Refusal::MustBecomeFerz } else { Refusal::MustBecome(kind) }
    }

    fn looks_like_castling(&self, from: Square, to: Square) -> bool {
        let home = Bitboard::rank(self.turn, 0);
        let two_steps = from.file() == 4 && from.distance(to) == 2;
        home.contains(from) && home.contains(to) && (two_steps || self.pieces(self.turn, Kind::Rook).contains(to))
    }

    fn king_refusal(&self, from: Square, to: Square) -> Refusal {
        let (leap, leaps) = (self.rules.king_leap(), attacks::knight(from).contains(to));
        let by_leap = self.leap_attacks(!self.turn) && attacks::knight(self.king(!self.turn)).contains(to);
        if from.distance(to) > 1 && (!leaps || leap == KingLeap::None) {
            Refusal::WrongWay(Kind::King)
        } else if leaps && !self.may_leap(self.turn) {
            Refusal::LeapLost(leap)
        } else if leaps && !leap.attacks() && self.occupied().contains(to) {
            Refusal::LeapCannotCapture
        } else if by_leap {
            Refusal::AttackedByLeap
        } else {
            Refusal::Attacked
        }
    }

    fn pawn_refusal(&self, from: Square, to: Square) -> Option<Refusal> {
        let (us, double_step) = (self.turn, self.rules.double_step());
        let ahead = from.bitboard().forward(us);
        if attacks::pawn(us, from).contains(to) {
            if !self.occupied().contains(to) && self.en_passant != Some(to) {
                let beside_pawn = (self.pieces(!us, Kind::Pawn) & Bitboard::rank(us, 4)).forward(us).contains(to);
                let hoped = beside_pawn && double_step != DoubleStep::EnPassant;
                return Some(if hoped { Refusal::NoEnPassant } else { Refusal::NothingToCapture });
            }
        } else if !(ahead | ahead.forward(us) & Bitboard::rank(us, 3)).contains(to) {
            return Some(Refusal::WrongWay(Kind::Pawn));
        } else if !ahead.contains(to) && double_step == DoubleStep::Off {
            return Some(Refusal::NoDoubleStep);
        } else if ((ahead | to.bitboard()) & self.occupied()).any() {
            return Some(Refusal::Obstructed);
        }
        let stuck = !self.rules.unpromotable_stays() && self.promotion_on(us, to.file()).is_none();
        (stuck && Bitboard::rank(us, 7).contains(to)).then_some(Refusal::Unpromotable)
    }

    fn piece_refusal(&self, piece: Piece, from: Square, to: Square) -> Option<Refusal> {
        let pieces = self.rules.pieces();
        if !pieces.attacks(piece, from, Bitboard::EMPTY).contains(to) {
            return Some(match (pieces, piece.kind) {
                (PieceSet::Shatranj, Kind::Queen) => Refusal::FerzSteps,
                (PieceSet::Shatranj, Kind::Bishop) => Refusal::AlfilJumps,
                (_, kind) => Refusal::WrongWay(kind),
            });
        }
        (pieces.way(piece.kind, from, to) & self.occupied()).any().then_some(Refusal::Obstructed)
    }
}

//! The order of quiet moves: by their history, and by what the board says before any history does.

use ettu_core::{Bitboard, Kind, Move, Piece, PieceSet, Position, Sink, Square, attacks};

use crate::history::{Context, History, PieceTo, QuietScores};
use crate::params::*;
use crate::ranking::Ranking;

/// Fills `ranking` with the position's quiet moves.
#[inline(always)]
pub fn rank(position: &Position, history: &History, context: &Context, ranking: &mut Ranking) {
    ranking.clear();
    position.send_quiet_moves(Ranker {
        position,
        history: history.for_quiets(position, context),
        with_pawns: history.with_pawns(position),
        safe_checks: direct_checks(position).map(|checks| checks & !context.threats.all),
        perils: context.threats.by_cheaper(position.rules().pieces()),
        ranking,
    });
    ranking.close();
}

/// For each kind of piece of the side to move, the squares from which it would give check.
#[inline(always)]
pub fn direct_checks(position: &Position) -> [Bitboard; 6] {
    let them = !position.turn();
    let (king, occupied) = (position.king(them), position.occupied());
    let (knight, rook) = (attacks::knight(king), attacks::rook(king, occupied));
    let (bishop, queen) = match position.rules().pieces() {
        PieceSet::Chess => (attacks::bishop(king, occupied), attacks::bishop(king, occupied) | rook),
        PieceSet::Shatranj => (attacks::alfil(king), attacks::ferz(king)),
    };
    [attacks::pawn(them, king), knight, bishop, rook, queen, knight.when(position.leap_attacks(!them))]
}

/// Both sets are by the kind of piece.
struct Ranker<'a> {
    position: &'a Position,
    history: QuietScores<'a>,
    with_pawns: &'a [i16; PieceTo::COUNT],
    safe_checks: [Bitboard; 6],
    perils: [Bitboard; 6],
    ranking: &'a mut Ranking,
}

impl Ranker<'_> {
    /// What depends only on the piece is looked up once for all its moves.
    #[inline(always)]
    fn rank_piece(&mut self, kind: Kind, from: Square, moves: impl Iterator<Item = Move>) {
        let (checks, perils) = (self.safe_checks[kind.index()], self.perils[kind.index()]);
        let (history, escape) = (self.history.of_piece(kind, from), i32::from(perils.contains(from)));
        let with_pawns = &self.with_pawns[Piece { color: self.position.turn(), kind }.index() * 64..][..64];
        for mv in moves {
            let structure = i32::from(with_pawns[mv.to().index()]) * pawn_history_sixteenths() / 16;
            let check = check_order_bonus() * i32::from(checks.contains(mv.to()));
            let safety = escape_order_bonus() * (escape - i32::from(perils.contains(mv.to())));
            self.ranking.push(mv, history(mv.to()) + structure + check + safety);
        }
    }
}

impl Sink for Ranker<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.rank_piece(self.position.moved(mv).kind, mv.from(), std::iter::once(mv));
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        if targets.any() {
            let kind = self.position.kind_at(from).unwrap_or(Kind::Pawn);
            self.rank_piece(kind, from, targets.into_iter().map(|to| Move::plain(from, to)));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            let from = Square::from_index(to.index().wrapping_add_signed((-step).into()));
            self.rank_piece(Kind::Pawn, from, std::iter::once(Move::plain(from, to)));
        }
    }
}

//! Legal move generation.
//!
//! One generator serves every use. It hands whole sets of destinations to a [`Sink`], which lists them, ranks them,
//! counts them with a popcount, or looks for one move among them.

use crate::attacks::Approaches;
use crate::{
    Bitboard, Color, DoubleStep, Kind, Move, MoveList, PieceSet, Position, Promotion, Square, attacks, castling, cpu,
};

/// Receives legal moves.
pub trait Sink {
    /// A move that comes by itself.
    fn one(&mut self, mv: Move);

    /// The piece on `from` has a plain move to each of `targets`.
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(from, to));
        }
    }

    /// Each of `targets` is reached by the pawn `step` squares before it.
    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        for to in targets {
            self.one(Move::plain(to.offset(-step), to));
        }
    }
}

impl<F: FnMut(Move)> Sink for F {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self(mv);
    }
}

/// Counts moves without making them.
pub(crate) struct Count(pub usize);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// Which moves to generate. Callers pass constants, so the compiler removes whatever is not asked for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    from: Bitboard,
    to: Bitboard,
    noisy: bool,
    quiet: bool,
}

impl Wanted {
    pub const ALL: Self = Self { from: Bitboard::ALL, to: Bitboard::ALL, noisy: true, quiet: true };
}

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// use ettu_core::{Position, Variant};
    ///
    /// let start = Position::start(Variant::Shatren.into());
    /// let moves = start.legal_moves();
    /// let leaps: Vec<_> = moves.iter().filter(|&&mv| start.is_leap(mv)).map(|&mv| start.san(mv)).collect();
    /// assert_eq!(moves.len(), 14);
    /// assert_eq!(leaps, ["Kd3", "Kf3"]);
    /// ```
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_tuned(Wanted::ALL, &mut |mv| moves.push(mv));
        moves
    }

    /// Calls `visit` with each legal capture and promotion.
    ///
    /// ```
    /// use ettu_core::{Game, Variant};
    ///
    /// let game = Game::from_fen(Variant::Chess.into(), "startpos moves e4 d5")?;
    /// let mut captures = Vec::new();
    /// game.position().for_each_noisy_move(|mv| captures.push(game.position().san(mv)));
    /// assert_eq!(captures, ["exd5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn for_each_noisy_move(&self, mut visit: impl FnMut(Move)) {
        cpu::tuned(
            #[inline(always)]
            || self.generate(self.turn, Wanted { quiet: false, ..Wanted::ALL }, &mut visit),
        );
    }

    /// Calls `visit` with each legal move that neither captures nor promotes.
    #[inline]
    pub fn for_each_quiet_move(&self, visit: impl FnMut(Move)) {
        self.send_quiet_moves(visit);
    }

    /// The same, for a receiver that can share work between the moves of one piece.
    #[doc(hidden)]
    #[inline(always)]
    pub fn send_quiet_moves(&self, mut sink: impl Sink) {
        cpu::tuned(
            #[inline(always)]
            move || self.generate(self.turn, Wanted { noisy: false, ..Wanted::ALL }, &mut sink),
        );
    }

    /// Whether a move is legal here. It may come from anywhere, such as a hash table.
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        let wanted = Wanted { from: mv.from().bitboard(), to: mv.to().bitboard(), ..Wanted::ALL };
        self.generate_tuned(wanted, &mut |legal| found |= legal == mv);
        found
    }

    /// Whether the side to move has a legal move. This is cheap enough to ask at every leaf of a search.
    #[inline]
    pub fn has_legal_move(&self) -> bool {
        let free_pawns = self.pieces(self.turn, Kind::Pawn) & !self.pinned;
        let pushes = free_pawns.forward(self.turn) & !self.occupied() & !Bitboard::rank(self.turn, 7);
        (pushes.any() && !self.in_check()) || self.count_legal_moves() > 0
    }

    fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        self.generate_tuned(Wanted::ALL, &mut count);
        count.0
    }

    /// The legal moves from the squares `from` to the squares `to`.
    pub(crate) fn moves_between(&self, from: Bitboard, to: Bitboard) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_tuned(Wanted { from, to, ..Wanted::ALL }, &mut |mv| moves.push(mv));
        moves
    }

    #[inline(always)]
    fn generate_tuned(&self, wanted: Wanted, sink: &mut impl Sink) {
        cpu::tuned(
            #[inline(always)]
            || self.generate(self.turn, wanted, sink),
        );
    }

    /// `us` is the side to move, passed in so that a caller who knows it gets code for that colour alone.
    #[inline(always)]
    pub(crate) fn generate(&self, us: Color, wanted: Wanted, sink: &mut impl Sink) {
        let king = self.king(us);
        let targets = self.by_color(!us).when(wanted.noisy) | (!self.occupied()).when(wanted.quiet);
        if !self.checkers.several() {
            // In check, every piece but the king must capture the checker or step in its way.
            let allowed =
                wanted.to & self.checkers.first().map_or(Bitboard::ALL, |from| self.answers_to_check(from, king));
            self.pawn_moves(us, king, Wanted { to: allowed, ..wanted }, sink);
            self.piece_moves(king, self.by_color(us) & wanted.from, targets & allowed, sink);
            if wanted.noisy
                && self.rules.double_step() == DoubleStep::EnPassant
                && let Some(to) = self.en_passant.filter(|&to| wanted.to.contains(to))
            {
                for from in self.en_passant_capturers(us, to) & wanted.from {
                    sink.one(Move::en_passant(from, to));
                }
            }
        }
        if wanted.from.contains(king) {
            self.king_moves(us, king, targets & wanted.to, wanted.to.when(wanted.quiet), sink);
        }
    }

    /// The checker's square, and those where its check can be blocked.
    #[inline(always)]
    fn answers_to_check(&self, checker: Square, king: Square) -> Bitboard {
        checker.bitboard() | self.rules.pieces().way(self.kind_at(checker).unwrap_or(Kind::Pawn), king, checker)
    }

    #[inline(always)]
    fn piece_moves(&self, king: Square, movers: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
        let (occupied, free) = (self.occupied(), movers & !self.pinned);
        for from in self.by_kind(Kind::Knight) & free {
            sink.piece(from, attacks::knight(from) & targets);
        }
        match self.rules.pieces() {
            PieceSet::Chess => {
                for from in self.diagonal_sliders() & free {
                    sink.piece(from, attacks::bishop(from, occupied) & targets);
                }
            }
            // Only a rook pins here, and neither piece can stay on its line.
            PieceSet::Shatranj => {
                for from in (self.by_kind(Kind::Bishop) | self.by_kind(Kind::Queen)) & free {
                    let is_ferz = self.by_kind(Kind::Queen).contains(from);
                    sink.piece(from, if is_ferz { attacks::ferz(from) } else { attacks::alfil(from) } & targets);
                }
            }
        }
        for from in self.straight_sliders() & free {
            sink.piece(from, attacks::rook(from, occupied) & targets);
        }
        if self.pinned.any() {
            for from in self.diagonal_sliders() & movers & self.pinned {
                sink.piece(from, attacks::bishop(from, occupied) & targets & attacks::ray(king, from));
            }
            for from in self.straight_sliders() & movers & self.pinned {
                sink.piece(from, attacks::rook(from, occupied) & targets & attacks::ray(king, from));
            }
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, us: Color, king: Square, wanted: Wanted, sink: &mut impl Sink) {
        let (pawns, empty) = (self.pieces(us, Kind::Pawn) & wanted.from, !self.occupied());
        let free = (pawns & !self.pinned).forward(us);
        let (mut ahead, mut east, mut west) = (free, free.east(), free.west());
        for from in pawns & self.pinned {
            let (next, line) = (from.bitboard().forward(us), attacks::ray(king, from));
            ahead |= next & line;
            east |= next.east() & line;
            west |= next.west() & line;
        }
        ahead &= empty;

        let (up, last_rank, victims) = (us.pick(8, -8), Bitboard::rank(us, 7), self.by_color(!us) & wanted.to);
        let (single, east, west) = (ahead & wanted.to, east & victims, west & victims);
        if wanted.quiet {
            let passing = ahead & Bitboard::rank(us, 2).when(self.rules.double_step() != DoubleStep::Off);
            sink.pawns(up, single & !last_rank);
            sink.pawns(2 * up, passing.forward(us) & empty & wanted.to);
        }
        if wanted.noisy {
            sink.pawns(up + 1, east & !last_rank);
            sink.pawns(up - 1, west & !last_rank);
        }
        if ((single | east | west) & last_rank).any() {
            for (step, targets) in [(up, single), (up + 1, east), (up - 1, west)] {
                for to in targets & last_rank {
                    self.last_rank_moves(us, to.offset(-step), to, wanted, sink);
                }
            }
        }
    }

    #[inline(always)]
    fn last_rank_moves(&self, us: Color, from: Square, to: Square, wanted: Wanted, sink: &mut impl Sink) {
        let plain_move_wanted = if from.file() == to.file() { wanted.quiet } else { wanted.noisy };
        match self.promotion_on(us, to.file()) {
            Some(best) if wanted.noisy => {
                sink.one(Move::promoting(from, to, best));
                if self.rules.promotion() == Promotion::Any {
                    for kind in [Kind::Knight, Kind::Rook, Kind::Bishop] {
                        sink.one(Move::promoting(from, to, kind));
                    }
                }
            }
            None if self.rules.unpromotable_stays() && plain_move_wanted => sink.one(Move::plain(from, to)),
            _ => {}
        }
    }

    /// The pawns that may capture on `to`. Two pawns leave one rank at once, so the pins alone cannot tell.
    #[inline(always)]
    pub(crate) fn en_passant_capturers(&self, us: Color, to: Square) -> Bitboard {
        let victim = to.bitboard().forward(!us);
        let mut capturers = Bitboard::EMPTY;
        for from in attacks::pawn(!us, to) & self.pieces(us, Kind::Pawn) {
            let occupied = self.occupied() ^ from.bitboard() ^ to.bitboard() ^ victim;
            let checkers = self.attackers(self.king(us), occupied) & self.by_color(!us) & !victim;
            capturers |= from.bitboard().when(checkers.is_empty());
        }
        capturers
    }

    #[inline(always)]
    fn king_moves(&self, us: Color, king: Square, targets: Bitboard, partners: Bitboard, sink: &mut impl Sink) {
        let landings = !self.occupied().when(!self.rules.king_leap().attacks());
        let reach = (attacks::king(king) | attacks::knight(king) & landings.when(self.may_leap(us))) & targets;
        let may_castle = self.rules.has_castling() && (self.castling & partners).any() && !self.in_check();
        let rooks = if may_castle { self.unobstructed_castling(us, king) & partners } else { Bitboard::EMPTY };
        if (reach | rooks).is_empty() {
            return;
        }
        let approaches = if rooks.any() { &Approaches::ANYWHERE } else { Approaches::to_king(king, self.may_leap(us)) };
        let attacked = self.attacked_from(!us, approaches);
        sink.piece(king, reach & !attacked);
        for rook in rooks {
            let mv = Move::castling(king, rook);
            if (castling::path(king, mv.landing()) & attacked).is_empty() {
                sink.one(mv);
            }
        }
    }
}

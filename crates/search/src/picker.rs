//! Staged move ordering. Most nodes cut off early, so each stage is generated only when it is reached.

use arrayvec::ArrayVec;
use ettu_core::{Bitboard, Kind, MAX_MOVES, Move, Piece, Position, Promotion, attacks};

use crate::exchange;
use crate::history::{Context, History};
use crate::params::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// A score above a move, so that comparing them is comparing integers.
#[derive(Clone, Copy)]
struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    fn new(mv: Move, score: i32) -> Self {
        Self(score.clamp(i16::MIN.into(), i16::MAX.into()) << 16 | i32::from(mv.to_bits()))
    }

    #[inline(always)]
    fn mv(self) -> Option<Move> {
        Move::from_bits(self.0 as u16)
    }
}

pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    /// The losing captures that have been put off, then the moves of the present stage.
    moves: ArrayVec<Ranked, MAX_MOVES>,
    put_off: usize,
    retried: usize,
    threshold: Option<i32>,
}

impl Picker {
    /// Gives every legal move, or with a `threshold` only the captures and promotions whose exchange wins that much.
    /// The hash move need not be legal.
    #[inline(always)]
    pub fn new(position: &Position, hash_move: Option<Move>, threshold: Option<i32>) -> Self {
        let hash_move = hash_move.filter(|&mv| threshold.is_none() || position.is_noisy(mv));
        Self { stage: Stage::HashMove, hash_move, moves: ArrayVec::new(), put_off: 0, retried: 0, threshold }
    }

    /// Drops the quiet moves that have not been given yet, except those that `keep` asks for.
    pub fn drop_quiet_moves(&mut self, keep: impl Fn(Move) -> bool) {
        if self.stage == Stage::Quiet {
            let mut place = 0;
            self.moves.retain(|ranked| {
                place += 1;
                place <= self.put_off || ranked.mv().is_some_and(&keep)
            });
        }
    }

    pub fn next(&mut self, position: &Position, history: &History, context: &Context) -> Option<Move> {
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::GenerateNoisy;
                    if self.hash_move.is_some_and(|mv| position.is_legal(mv)) {
                        return self.hash_move;
                    }
                }
                Stage::GenerateNoisy => {
                    position
                        .for_each_noisy_move(|mv| self.moves.push(Ranked::new(mv, rank_noisy(position, history, mv))));
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match (self.take_best(), self.threshold) {
                    (Some(mv), Some(threshold)) if exchange::wins_at_least(position, mv, threshold) => return Some(mv),
                    (Some(_), Some(_)) => {}
                    (Some(mv), None) if is_promising(position, history, mv) => return Some(mv),
                    (Some(mv), None) => self.put_off(mv),
                    (None, Some(_)) => return None,
                    (None, None) => self.stage = Stage::GenerateQuiet,
                },
                Stage::GenerateQuiet => {
                    let (tactics, quiets) = (Tactics::new(position), history.for_quiets(position, context));
                    position.for_each_quiet_move(
                        #[inline(always)]
                        |mv| {
                            let score = quiets.score(position, mv) + tactics.bonus(position, context, mv);
                            self.moves.push(Ranked::new(mv, score));
                        },
                    );
                    self.stage = Stage::Quiet;
                }
                Stage::Quiet => match self.take_best() {
                    None => self.stage = Stage::BadNoisy,
                    found => return found,
                },
                Stage::BadNoisy => {
                    self.retried += 1;
                    return self.moves.get(self.retried - 1)?.mv();
                }
            }
        }
    }

    /// Removes the best move of the present stage, passing over the hash move.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let waiting = &self.moves[self.put_off..];
            // With its place in the low bits, one pass without a branch finds the best.
            let best = (0..).zip(waiting).map(|(place, ranked)| i64::from(ranked.0) << 16 | place).max()?;
            let best = self.moves.swap_remove(self.put_off + usize::from(best as u16));
            if best.mv() != self.hash_move {
                return best.mv();
            }
        }
    }

    fn put_off(&mut self, mv: Move) {
        self.moves.push(Ranked::new(mv, 0));
        let last = self.moves.len() - 1;
        self.moves.swap(self.put_off, last);
        self.put_off += 1;
    }
}

#[inline(always)]
fn rank_noisy(position: &Position, history: &History, mv: Move) -> i32 {
    VICTIM_ORDER_WEIGHT * exchange::gain(position, mv) + history.noisy(position, mv) / 2
        - position.moved(mv).index() as i32
}

/// A knight or bishop is a needless choice where a queen is on offer, but it is all that its file gives.
fn is_promising(position: &Position, history: &History, mv: Move) -> bool {
    let has_choice = position.rules().promotion() == Promotion::Any;
    let underpromotes = has_choice && mv.promotion().is_some_and(|kind| kind != Kind::Queen);
    !underpromotes
        && exchange::wins_at_least(
            position,
            mv,
            -history.noisy(position, mv) / NOISY_HISTORY_PER_CENTIPAWN - EVEN_TRADE_SLACK,
        )
}

/// For each kind of piece of the side to move, the squares from which it would give check.
pub fn direct_checks(position: &Position) -> [Bitboard; 6] {
    let them = !position.turn();
    let from_king = |kind| attacks::of(Piece { color: them, kind }, position.king(them), position.occupied());
    let (knight, bishop, rook) = (from_king(Kind::Knight), from_king(Kind::Bishop), from_king(Kind::Rook));
    [from_king(Kind::Pawn), knight, bishop, rook, bishop | rook, knight.when(position.leap_attacks(!them))]
}

/// What the board says about quiet moves, before any history does.
struct Tactics {
    checks: [Bitboard; 6],
    pawn_threats: Bitboard,
}

impl Tactics {
    fn new(position: &Position) -> Self {
        let them = !position.turn();
        Self { checks: direct_checks(position), pawn_threats: attacks::pawns(them, position.pieces(them, Kind::Pawn)) }
    }

    #[inline(always)]
    fn bonus(&self, position: &Position, context: &Context, mv: Move) -> i32 {
        let kind = position.moved(mv).kind;
        let safe_check = (self.checks[kind.index()] & !context.threats).contains(mv.to());
        let threats = self.pawn_threats.when(kind != Kind::Pawn);
        let escape = i32::from(threats.contains(mv.from())) - i32::from(threats.contains(mv.to()));
        CHECK_ORDER_BONUS * i32::from(safe_check) + PAWN_THREAT_ORDER_BONUS * escape
    }
}

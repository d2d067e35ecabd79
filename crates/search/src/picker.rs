//! Staged move ordering. Most nodes cut off early, so each stage is generated only when it is reached.

use ettu_core::{Kind, Move, MoveList, Position, Promotion};

use crate::history::{Context, History};
use crate::params::*;
use crate::ranking::Ranking;
use crate::{exchange, quiets};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    hash_move: Option<Move>,
    /// The moves of the present stage.
    ranking: Ranking,
    /// The losing captures, which wait until last.
    put_off: MoveList,
    retried: usize,
    threshold: Option<i32>,
}

impl Picker {
    /// Gives every legal move, or with a `threshold` only the captures and promotions whose exchange wins that much.
    /// The hash move need not be legal.
    #[inline(always)]
    pub fn new(position: &Position, hash_move: Option<Move>, threshold: Option<i32>) -> Self {
        let hash_move = hash_move.filter(|&mv| threshold.is_none() || position.is_noisy(mv));
        let (ranking, put_off) = (Ranking::new(), MoveList::new());
        Self { stage: Stage::HashMove, hash_move, ranking, put_off, retried: 0, threshold }
    }

    /// Whether the move last given is a capture or promotion whose exchange was found to be sound.
    #[inline(always)]
    pub fn vouches(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// Drops the quiet moves that have not been given yet, except those that `keep` asks for.
    #[inline(always)]
    pub fn drop_quiet_moves(&mut self, keep: Option<impl Fn(Move) -> bool>) {
        match keep {
            _ if self.stage != Stage::Quiet => {}
            Some(keep) => self.ranking.retain(keep),
            None => self.stage = Stage::BadNoisy,
        }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History, context: &Context) -> Option<Move> {
        if self.stage == Stage::HashMove {
            self.stage = Stage::GenerateNoisy;
            if self.hash_move.is_some_and(|mv| position.is_legal(mv)) {
                return self.hash_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            position.for_each_noisy_move(
                #[inline(always)]
                |mv| self.ranking.push(mv, rank_noisy(position, history, mv)),
            );
            self.ranking.close();
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.take_best() {
                match self.threshold {
                    Some(threshold) if exchange::wins_at_least(position, mv, threshold) => return Some(mv),
                    Some(_) => {}
                    None if is_promising(position, history, context, mv) => return Some(mv),
                    None => self.put_off.push(mv),
                }
            }
            if self.threshold.is_some() {
                return None;
            }
            self.stage = Stage::Quiet;
            quiets::rank(position, history, context, &mut self.ranking);
        }
        if self.stage == Stage::Quiet {
            if let Some(mv) = self.take_best() {
                return Some(mv);
            }
            self.stage = Stage::BadNoisy;
        }
        self.retried += 1;
        self.put_off.get(self.retried - 1).copied()
    }

    /// The best move that is left in the present stage, passing over the hash move.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        loop {
            let best = self.ranking.take_best()?;
            if Some(best) != self.hash_move {
                return Some(best);
            }
        }
    }
}

#[inline(always)]
fn rank_noisy(position: &Position, history: &History, mv: Move) -> i32 {
    victim_order_weight() * exchange::gain(position, mv) + history.noisy(position, mv) / noisy_history_order_divisor()
        - position.moved(mv).index() as i32
}

/// A knight or bishop is a needless choice where a queen is on offer, but it is all that its file gives.
#[inline(always)]
fn is_promising(position: &Position, history: &History, context: &Context, mv: Move) -> bool {
    let has_choice = position.rules().promotion() == Promotion::Any;
    let underpromotes = has_choice && mv.promotion().is_some_and(|kind| kind != Kind::Queen);
    let slack = history.noisy(position, mv) / noisy_history_per_centipawn() + even_trade_slack();
    !underpromotes && exchange::wins_at_least_given(context.threats.all, position, mv, -slack)
}

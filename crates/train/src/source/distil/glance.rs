//! Choosing moves at a glance: one ply deep, and among a few of them.

use std::sync::Arc;

use ettu_core::{Kind, Move, Position};
use ettu_eval::{Evaluation, Evaluator, MAX_EVALUATION, Network};
use fastrand::Rng;

const MAX_PLY: usize = 6;
/// Captures are always seen, so without this the board would empty too soon.
const CAPTURE_RELUCTANCE: i32 = 60;
const WORTH: [i32; 6] = [1, 3, 3, 5, 9, 0];
/// How far a quiet move is thought to fall short of the best before it has been tried, and at most after that.
const UNTRIED_REGRET: u8 = 25;
const MAX_REGRET: i32 = 100;
/// What else decides whether a quiet move is tried: luck, and whether the piece leaves or enters an attack.
const LUCK: i32 = 40;
const DANGER: i32 = 40;

pub struct Glance {
    evaluator: Evaluator,
    /// By colour, origin and destination: how far each move fell short when it was last tried. A good move mostly
    /// stays good, so trying a few does nearly as well as trying all.
    regrets: [[[u8; 64]; 64]; 2],
    rng: Rng,
}

impl Glance {
    pub fn new(network: &Arc<Network>) -> Self {
        let evaluator = Evaluator::new(Evaluation::Network(Arc::clone(network)), MAX_PLY);
        Self { evaluator, regrets: [[[UNTRIED_REGRET; _]; _]; _], rng: Rng::with_seed(0) }
    }

    pub fn new_game(&mut self, seed: u64) {
        (self.regrets, self.rng) = ([[[UNTRIED_REGRET; _]; _]; _], Rng::with_seed(seed));
    }

    /// The side that leads tries fewer moves, which keeps games level, where scores teach most.
    pub fn choose(&mut self, position: &Position, lead: i64) -> Move {
        let mut quiets_left = match lead {
            ..-100 => 7,
            -100..150 => 4,
            150.. => 2,
        };
        let (mut moves, mut tried) = (self.ranked_moves(position), Vec::new());
        let mut best = (moves[0].1, -MAX_EVALUATION);
        self.evaluator.prepare(0, position);
        while quiets_left > 0
            && let Some(next) = (0..moves.len()).max_by_key(|&at| moves[at].0)
        {
            let (_, mv) = moves.swap_remove(next);
            let cost = if position.is_noisy(mv) { CAPTURE_RELUCTANCE } else { 0 };
            let score = -self.after_captures(position, mv, 1, -MAX_EVALUATION, -best.1 - cost) - cost;
            if score > best.1 {
                best = (mv, score);
            }
            if !position.is_noisy(mv) {
                tried.push((mv, score));
                quiets_left -= 1;
            }
        }
        for (mv, score) in tried {
            *self.regret(position, mv) = (best.1 - score).min(MAX_REGRET) as u8;
        }
        best.0
    }

    fn regret(&mut self, position: &Position, mv: Move) -> &mut u8 {
        &mut self.regrets[position.turn().index()][mv.from().index()][mv.to().index()]
    }

    /// Each move with how soon it should be tried. A capture that gives up more than it takes comes last.
    fn ranked_moves(&mut self, position: &Position) -> Vec<(i32, Move)> {
        let guarded = position.attacked_by(!position.turn());
        let rank = |mv: Move| {
            if position.is_noisy(mv) {
                return (if naive_gain(position, guarded.contains(mv.to()), mv) < -1 { -1000 } else { 1000 }, mv);
            }
            let stake = if position.moved(mv).kind == Kind::Pawn { DANGER / 4 } else { DANGER };
            let escape = i32::from(guarded.contains(mv.from())) - i32::from(guarded.contains(mv.to()));
            (self.rng.i32(0..LUCK) + stake * escape - i32::from(*self.regret(position, mv)), mv)
        };
        position.legal_moves().into_iter().map(rank).collect()
    }

    fn after_captures(&mut self, before: &Position, mv: Move, ply: usize, mut alpha: i32, beta: i32) -> i32 {
        let position = &before.play(mv);
        alpha = alpha.max(self.evaluator.evaluate_after(Some(mv), ply, position));
        if alpha >= beta || ply == MAX_PLY {
            return alpha;
        }
        // The likeliest capture stands for them all.
        let (guarded, mut likeliest) = (position.attacked_by(!position.turn()), (None, 0));
        position.for_each_noisy_move(|mv| {
            let gain = naive_gain(position, guarded.contains(mv.to()), mv);
            if gain > likeliest.1 {
                likeliest = (Some(mv), gain);
            }
        });
        likeliest.0.map_or(alpha, |mv| alpha.max(-self.after_captures(position, mv, ply + 1, -beta, -alpha)))
    }
}

/// In pawns, if a guarded square costs the piece that goes there.
fn naive_gain(position: &Position, is_guarded: bool, mv: Move) -> i32 {
    let worth = |kind: Option<Kind>| kind.map_or(0, |kind| WORTH[kind.index()]);
    let moved = Some(position.moved(mv).kind);
    worth(position.captured(mv)) + if is_guarded { -worth(moved) } else { worth(mv.promotion()) }
}

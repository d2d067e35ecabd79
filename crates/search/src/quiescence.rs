//! The search beyond the horizon: captures and promotions, until the position is quiet enough to evaluate.

use ettu_core::{Move, Position, cpu};

use crate::history::Context;
use crate::node::{baring_in_reach, best_guess, is_hunted, stalemate_in_reach};
use crate::params::*;
use crate::picker::Picker;
use crate::request::Searched;
use crate::table::Entry;
use crate::threats::Threats;
use crate::value::{self, Window};
use crate::worker::Worker;
use crate::{Bound, exchange};

impl Worker<'_> {
    #[inline(always)]
    pub fn quiesce(&mut self, position: &Position, ply: usize, window: Window, is_pv: bool) -> Searched {
        cpu::tuned(
            #[inline(always)]
            move || self.quiesce_node(position, ply, window, is_pv),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, position: &Position, ply: usize, window: Window, is_pv: bool) -> Searched {
        // 1. The game may be over, here as anywhere: a stalemated side has no evaluation to stand on.
        if let Some(score) = self.final_score(position, ply) {
            return Ok(score);
        }

        // 2. Any earlier search of this position was at least this deep.
        let entry = self.recall(position, ply);
        if let Some(score) = entry.and_then(|entry| entry.score_against(window.beta)).filter(|_| !is_pv) {
            return Ok(score);
        }

        // 3. A capture may have led into a solved ending.
        if let Some(score) = self.solved_score(position, ply, 0) {
            return Ok(score);
        }

        // 4. Unless in check, the side to move may decline every capture and stand on the evaluation.
        let (static_eval, _) = self.corrected_eval(position, ply);
        let mut best = static_eval.map_or(-value::win_at(ply), |eval| best_guess(eval, entry));
        if best >= window.beta {
            return Ok(if best.max(-window.beta) < DECIDED { (best + window.beta) / 2 } else { best });
        }

        // 5. Try the captures that lose nothing, or in check every evasion until one holds.
        let any_may_win = stalemate_in_reach(position) || baring_in_reach(position);
        let threshold = static_eval.map(|_| if any_may_win { -value::WIN } else { -even_trade_slack() });
        let mut picker = Picker::new(position, entry.and_then(|entry| entry.best), threshold);
        let threats = if position.in_check() { Threats::new(position) } else { Threats::NONE };
        let context = Context { threats, recent: self.frames[ply].recent };
        let (mut alpha, mut best_move, mut number) = (window.alpha.max(best), None, 0);
        while let Some(mv) = picker.next(position, &self.knows.history, &context) {
            if position.in_check() && !value::is_loss(best) && !position.is_noisy(mv) {
                break;
            }
            number += 1;
            let child = position.play(mv);
            if let Some(eval) = static_eval
                && let Some(ceiling) = futile_capture(position, mv, &child, eval, alpha, number)
            {
                best = best.max(ceiling);
                continue;
            }
            self.descend(position, ply, Some(mv), &child)?;
            let score = -self.quiesce(&child, ply + 1, Window { alpha, ..window }.flipped(), is_pv)?;
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if is_pv {
                    self.extend_variation(ply, mv);
                }
                if score >= window.beta {
                    break;
                }
            }
        }

        let bound = if best >= window.beta { Bound::Lower } else { Bound::Upper };
        let was_on_pv = entry.is_some_and(|entry| entry.was_on_pv);
        self.frames[ply].place.store(ply, Entry { best: best_move, score: best, bound, depth: 0, was_on_pv });
        Ok(best)
    }
}

/// The most that a capture could score, if that is too little to be worth a search.
#[inline(always)]
fn futile_capture(position: &Position, mv: Move, child: &Position, eval: i32, alpha: i32, number: i32) -> Option<i32> {
    let may_decide = baring_in_reach(position) || (stalemate_in_reach(position) && !child.has_legal_move());
    if child.in_check() || is_hunted(position) || may_decide {
        return None;
    }
    let ceiling = eval + quiescence_futility_margin() + exchange::gain(position, mv) * quiescence_gain_percent() / 100;
    if ceiling <= alpha {
        return Some(ceiling);
    }
    let is_late = number > quiescence_max_moves() && mv.promotion().is_none();
    let wins_nothing = || eval + quiescence_futility_margin() <= alpha && !exchange::wins_at_least(position, mv, 1);
    (is_late || wins_nothing()).then_some(eval.min(alpha))
}

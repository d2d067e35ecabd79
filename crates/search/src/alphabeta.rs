//! The principal variation search.

use arrayvec::ArrayVec;
use ettu_core::{Move, Position, cpu};

use crate::Bound;
use crate::history::{self, Context, quiet_slot};
use crate::node::{Expect, Node};
use crate::params::*;
use crate::picker::Picker;
use crate::request::Searched;
use crate::selectivity::{Candidate, Singularity, is_hopeless};
use crate::table::Entry;
use crate::threats::Threats;
use crate::value::{self, DRAW, INFINITY, MAX_PLY, Window, win_at};
use crate::worker::Worker;

/// What the search of a node's moves came to.
struct Verdict {
    score: i32,
    /// The best move, if it beat alpha.
    best: Option<Move>,
    /// The first moves that were searched in vain.
    failures: ArrayVec<Move, 32>,
}

impl Worker<'_> {
    /// The score of `position` for the side to move: exact within `window`, and a bound outside it.
    #[inline(always)]
    pub fn search(&mut self, position: &Position, ply: usize, depth: i32, window: Window, expect: Expect) -> Searched {
        // 1. At the horizon, play out the captures.
        if depth <= 0 {
            return self.quiesce(position, ply, window, expect == Expect::Pv);
        }
        cpu::tuned(
            #[inline(always)]
            move || self.search_node(position, ply, depth, window, expect),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, position: &Position, ply: usize, depth: i32, window: Window, expect: Expect) -> Searched {
        if ply > 0 {
            // 2. The rules may end the game here.
            if let Some(score) = self.final_score(position, ply) {
                return Ok(score);
            }
            // A side that can repeat has a draw in hand.
            if window.beta <= DRAW && self.trail.can_repeat(position, ply) {
                return Ok(DRAW);
            }
            // 3. No win from here can beat a quicker one that is already known, nor any loss a quicker loss.
            let (worst, best) = (-win_at(ply), win_at(ply + 1));
            if window.alpha >= best || window.beta <= worst {
                return Ok(window.alpha.clamp(worst, best));
            }
        }

        // 4. A search of this position that was as deep may already have settled it.
        let entry = self.recall(position, ply);
        let settled = entry.filter(|entry| entry.depth >= depth).and_then(|entry| entry.score_against(window.beta));
        if let Some(score) = settled.filter(|_| expect != Expect::Pv) {
            return Ok(score);
        }

        // 5. A solved ending needs no search.
        if ply > 0
            && let Some(score) = self.solved_score(position, ply, depth)
        {
            return Ok(score);
        }

        // 6. Off the best line, a score far from the window may not be worth the search.
        let mut node = self.open_node(position, ply, depth.min(MAX_PLY as i32), window, expect, entry);
        self.reconsider_last_move(&mut node);
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }

        // 7. A node that earlier iterations left without a best move is probably not worth its full depth.
        if node.hash_move.is_none() && expect != Expect::FailLow && depth >= unknown_node_min_depth() {
            node.depth -= 1;
        }

        // 8. Search the moves. Only they need the threats, which most nodes never come to.
        self.search_moves(&Node { context: Context { threats: Threats::new(position), ..node.context }, ..node })
    }

    #[inline(always)]
    pub fn search_moves(&mut self, node: &Node) -> Searched {
        cpu::tuned(
            #[inline(always)]
            move || self.move_loop(node),
        )
    }

    #[inline(always)]
    fn move_loop(&mut self, node: &Node) -> Searched {
        let &Node { position, ply, mut window, .. } = node;
        let mut verdict = Verdict { score: -INFINITY, best: None, failures: ArrayVec::new() };
        let mut picker = Picker::new(position, node.hash_move, None);
        let mut number = 0;

        loop {
            // Most loops are short. Hiding the node stops the compiler working out in advance all that one might need.
            let node = std::hint::black_box(node);
            let Some(mv) = picker.next(position, &self.knows.history, &node.context) else { break };
            if Some(mv) == node.excluded || (ply == 0 && !self.root.is_open(mv)) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);

            // 8a. Once one move is known not to lose, skip those that show no promise.
            if ply > 0 && !value::is_loss(verdict.score) && is_hopeless(node, &candidate, window.alpha, &mut picker) {
                continue;
            }

            // 8b. Look deeper at a move that is much better than all the others.
            let extension = match self.singularity(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::SeveralCutoffs(score) => return Ok(score),
            };

            // 8c. Search it, as cheaply as will show that it is no better than the best so far.
            let nodes_before = self.nodes;
            let score = self.search_move(node, &candidate, node.depth - 1 + extension, window, verdict.score)?;
            if ply == 0 {
                self.record_root_move(mv, score, window, number == 1, self.nodes - nodes_before);
            }

            // 8d. Keep the best. A score of beta or more refutes the move before, so the rest need no search.
            verdict.score = verdict.score.max(score);
            if score <= window.alpha {
                let _ = verdict.failures.try_push(mv); // Moves later than these have nothing left to unlearn.
                continue;
            }
            (window.alpha, verdict.best) = (score, Some(mv));
            if node.is_pv() {
                self.extend_variation(ply, mv);
            }
            if score >= window.beta {
                self.frames[ply].cutoffs += 1;
                break;
            }
        }

        // 9. No move at all is checkmate, unless the only one was left out.
        if number == 0 {
            return Ok(if node.excluded.is_some() { window.alpha } else { value::without_a_move(position, ply) });
        }

        // A shallow search that lands far above beta has probably overshot.
        if verdict.score >= window.beta && !node.is_pv() && verdict.score.max(-window.beta) < DECIDED {
            verdict.score = (verdict.score * node.depth + window.beta) / (node.depth + 1);
        }

        // 10. Remember what was learned.
        self.learn_ordering(node, &verdict);
        if node.excluded.is_none() && (ply > 0 || self.root.is_whole_position()) {
            self.learn_score(node, &verdict);
        }
        Ok(verdict.score)
    }

    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        mut depth: i32,
        window: Window,
        best: i32,
    ) -> Searched {
        let (child, ply) = (&node.position.play(candidate.mv), node.ply + 1);
        self.descend(node.position, node.ply, Some(candidate.mv), child)?;
        self.frames[node.ply].quiet_slot =
            (!candidate.is_noisy).then_some(quiet_slot(node.context.threats.all, candidate.mv));
        let beats_alpha = Window::reaching(window.alpha + 1).flipped();

        if candidate.number > 1 && node.depth > 1 {
            let reduced = (depth - self.reduction(node, candidate, child)).clamp(1, depth.max(0) + 1);
            self.frames[node.ply].reduction = depth - reduced;
            let mut score = -self.search(child, ply, reduced, beats_alpha, Expect::Cutoff)?;
            self.frames[node.ply].reduction = 0;
            if score > window.alpha && reduced < depth {
                depth += i32::from(score > best + deeper_research_margin() + deeper_research_per_ply() * depth);
                depth -= i32::from(score < best + shallower_research_margin() && node.ply > 0);
                if reduced < depth {
                    score = -self.search(child, ply, depth, beats_alpha, node.expect.opposite())?;
                }
            }
            if score <= window.alpha || !node.is_pv() {
                return Ok(score);
            }
        } else if candidate.number > 1 || !node.is_pv() {
            let score = -self.search(child, ply, depth, beats_alpha, node.expect.opposite())?;
            if score <= window.alpha || !node.is_pv() {
                return Ok(score);
            }
        }
        Ok(-self.search(child, ply, depth, window.flipped(), Expect::Pv)?)
    }

    fn learn_ordering(&mut self, node: &Node, verdict: &Verdict) {
        let (position, bonus) = (node.position, history::bonus(node.depth));
        if let Some(best) = verdict.best {
            self.knows.history.reward(position, &node.context, best, bonus);
            // Captures come first, so one that succeeds says nothing against the quiet moves.
            for &mv in verdict.failures.iter().filter(|&&mv| position.is_noisy(mv) || !position.is_noisy(best)) {
                self.knows.history.reward(position, &node.context, mv, -bonus);
            }
        } else if let Some(parent) = node.ply.checked_sub(1)
            && let Some(slot) = self.frames[parent].quiet_slot
            && node.expect != Expect::FailLow
            && node.excluded.is_none()
        {
            // Against expectation nothing answered the opponent's move, so it was a good one.
            let bonus = bonus / unanswered_bonus_divisor();
            self.knows.history.reward_sequence(self.frames[parent].recent, node.context.recent.last(), bonus);
            self.knows.history.reward_squares(!position.turn(), slot, bonus);
        }
    }

    #[inline(always)]
    fn learn_score(&mut self, node: &Node, &Verdict { score, best, .. }: &Verdict) {
        let &Node { position, ply, depth, was_on_pv, .. } = node;
        let bound = Bound::of(score, node.window.alpha, node.window.beta);
        self.frames[ply].place.store(ply, Entry { best, score, bound, depth, was_on_pv });

        // The evaluation is not meant to foresee captures, so what they win is not its error.
        if let Some(eval) = node.static_eval
            && bound.decides(score, eval)
            && !best.is_some_and(|mv| position.is_noisy(mv))
        {
            self.knows.corrections.learn(self.frames[ply].slots, depth, score - eval);
        }
    }
}

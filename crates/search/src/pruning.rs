//! Shortcuts that settle a whole node without searching its moves in full.

use ettu_core::Kind;

use crate::Bound;
use crate::history::PieceTo;
use crate::node::{Expect, Node, baring_in_reach, best_guess, is_hunted, risks_stalemate, stalemate_in_reach};
use crate::params::*;
use crate::picker::Picker;
use crate::request::Searched;
use crate::table::Entry;
use crate::value::{self, Window};
use crate::worker::Worker;

impl Worker<'_> {
    /// A score to return in place of a search, if one of the shortcuts gives one.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Searched<Option<i32>> {
        // An evaluation says nothing in check, nor about how soon a decided game will end.
        let Some(static_eval) = node.static_eval.filter(|_| !node.is_pv() && node.window.beta.abs() < DECIDED) else {
            return Ok(None);
        };
        let guess = best_guess(static_eval, node.entry);
        if let Some(score) = reverse_futility(node, guess) {
            return Ok(Some(score));
        }
        if let Some(score) = self.razoring(node, guess)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node, guess)? {
            return Ok(Some(score));
        }
        self.probcut(node, static_eval)
    }

    /// Far below alpha near the horizon, only a capture could help, so ask the captures. A quiet move that
    /// stalemates would help too.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, guess: i32) -> Searched<Option<i32>> {
        let far_below =
            node.depth <= razoring_max_depth() && guess + razoring_margin() * node.depth < node.window.alpha;
        if !far_below || stalemate_in_reach(node.position) || is_hunted(node.position) {
            return Ok(None);
        }
        let score = self.quiesce(node.position, node.ply, node.window, false)?;
        Ok((score <= node.window.alpha).then_some(score))
    }

    /// If even passing keeps the score above beta, a real move will. That fails in zugzwang, so it needs a piece that
    /// can lose a move, and an opponent whom the pass itself cannot stalemate. Fights for a last man turn on zugzwang too.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, guess: i32) -> Searched<Option<i32>> {
        let &Node { position, ply, depth, window, .. } = node;
        let has_piece = (position.by_color(position.turn()) & !position.by_kind(Kind::Pawn)).several();
        let allowed = ply >= self.first_null_ply && self.frames[ply].recent.last() != PieceTo::NONE;
        let promising = depth >= null_move_min_depth() && guess >= window.beta && node.expect == Expect::Cutoff;
        if !(promising && allowed && has_piece) || stalemate_in_reach(position) || baring_in_reach(position) {
            return Ok(None);
        }
        let Some(child) = position.pass() else { return Ok(None) };
        let lead = ((guess - window.beta) / null_move_lead_per_ply()).min(null_move_max_lead_plies());
        let reduced = depth - null_move_reduction() - depth / null_move_depth_divisor() - lead;
        self.descend(position, ply, None, &child)?;
        let score = -self.search(&child, ply + 1, reduced, window.flipped(), Expect::FailLow)?;
        // A forced win that starts with a pass is no proof of anything.
        if score < window.beta || value::is_win(score) {
            return Ok(None);
        }
        if depth < null_move_verification_depth() || self.first_null_ply > 0 {
            return Ok(Some(score));
        }
        self.first_null_ply = ply + 1 + (reduced.max(0) * null_move_ban_percent() / 100) as usize;
        let verified = self.search(position, ply, reduced, window, Expect::FailLow);
        self.first_null_ply = 0;
        Ok((verified? >= window.beta).then_some(score))
    }

    /// A capture that beats beta by a margin in a shallow search will almost surely beat it in the full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, static_eval: i32) -> Searched<Option<i32>> {
        let &Node { position, ply, was_on_pv, context, .. } = node;
        let target = node.window.beta + probcut_margin();
        let known_to_fail = node.entry.is_some_and(|entry| entry.score < target);
        if node.depth < probcut_min_depth() || known_to_fail {
            return Ok(None);
        }
        let (window, depth) = (Window::reaching(target).flipped(), node.depth - probcut_reduction());
        let mut picker = Picker::new(position, node.hash_move, Some(target - static_eval));
        while let Some(mv) = picker.next(position, &self.knows.history, &context) {
            let child = position.play(mv);
            self.descend(position, ply, Some(mv), &child)?;
            let mut score = -self.quiesce(&child, ply + 1, window, false)?;
            if score >= target {
                score = -self.search(&child, ply + 1, depth, window, node.expect.opposite())?;
            }
            if score >= target {
                let entry = Entry { best: Some(mv), score, bound: Bound::Lower, depth: depth + 1, was_on_pv };
                self.frames[ply].place.store(ply, entry);
                return Ok(Some(if value::is_win(score) { score } else { score - probcut_margin() }));
            }
        }
        Ok(None)
    }
}

/// So far above beta that the few plies left will not bring the score back, unless they end in our stalemate or a
/// bare king.
#[inline(always)]
fn reverse_futility(node: &Node, guess: i32) -> Option<i32> {
    let margin = reverse_futility_margin() * (node.depth - i32::from(node.improving))
        + node.doubt / reverse_futility_doubt_divisor();
    let far_above = node.depth <= reverse_futility_max_depth() && guess - margin >= node.window.beta;
    let is_safe = || !risks_stalemate(node.position, node.position.turn()) && !baring_in_reach(node.position);
    (far_above && !node.was_on_pv && is_safe()).then_some((guess + node.window.beta) / 2)
}

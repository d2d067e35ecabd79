//! How much search each move deserves: none, less than the others, or more.

use std::sync::LazyLock;

use ettu_core::{Bitboard, Kind, Move, Piece, Position, attacks};

use crate::node::{Expect, Node, baring_in_reach, is_hunted, leap_right_at_stake, stalemate_in_reach};
use crate::params::*;
use crate::picker::Picker;
use crate::quiets::direct_checks;
use crate::request::Searched;
use crate::table::Entry;
use crate::value::{self, Window};
use crate::worker::Worker;
use crate::{Bound, exchange};

/// By depth and by the move's number.
static BASE_REDUCTIONS: LazyLock<[[i16; 64]; 64]> =
    LazyLock::new(|| std::array::from_fn(|depth| std::array::from_fn(|number| base_reduction(depth, number))));

fn base_reduction(depth: usize, number: usize) -> i16 {
    let log = |count: usize| (count.max(1) as f64).ln();
    reduction_base() as i16 + (f64::from(reduction_slope()) * log(depth) * log(number)) as i16
}

/// A move that is about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_noisy: bool,
    history: i32,
    /// The reduction that its place and history call for, in 1024ths of a ply.
    reduction: i32,
}

pub enum Singularity {
    /// By this many plies, which may be none or fewer.
    Extend(i32),
    /// Another move beats beta too, so the node will surely cut off.
    SeveralCutoffs(i32),
}

/// Whether to skip a move. If its reason holds for all the later quiet moves as well, they leave the picker.
#[inline(always)]
pub fn is_hopeless(node: &Node, candidate: &Candidate, alpha: i32, picker: &mut Picker) -> bool {
    let &Node { position, depth, .. } = node;
    // Such a move, like one that ends a leap right, gains what neither the evaluation nor an exchange foresees.
    if stalemates(position, candidate.mv) || is_hunted(position) {
        return false;
    }
    if candidate.is_noisy {
        let margin = noisy_exchange_margin() * depth + candidate.history / noisy_history_per_centipawn();
        return !picker.vouches() && !baring_in_reach(position) && loses_more_than(node, candidate.mv, margin);
    }

    let likely_depth = (depth - candidate.reduction / REDUCTION_UNIT).max(0);
    let is_late = candidate.number
        > (late_move_base() + depth * depth * late_move_sixteenths() / 16) >> i32::from(!node.improving);
    let is_futile = likely_depth <= futility_max_depth()
        && alpha < DECIDED
        && node.static_eval.is_some_and(|eval| eval + futility_base() + futility_margin() * likely_depth <= alpha)
        && !gives_check(position, candidate.mv);
    if (is_late || is_futile) && !ends_leap_right(position, candidate.mv) {
        picker.drop_quiet_moves((leap_right_at_stake(position) || stalemate_in_reach(position)).then(|| {
            let checks = direct_checks(position);
            let may_check = move |mv: Move| checks[position.moved(mv).kind.index()].contains(mv.to());
            move |mv| (may_check(mv) && ends_leap_right(position, mv)) || stalemates(position, mv)
        }));
        return true;
    }
    candidate.history < -history_pruning_margin() * depth
        || loses_more_than(node, candidate.mv, quiet_exchange_margin() * likely_depth * likely_depth)
}

/// Most quiet moves neither come into line with the king nor leave its lines, and need not be made to tell. A ferz
/// and an alfil check from the lines of a queen and a bishop.
#[inline(always)]
fn gives_check(position: &Position, mv: Move) -> bool {
    let (them, kind) = (!position.turn(), position.moved(mv).kind);
    let (king, open) = (position.king(them), Bitboard::EMPTY);
    let may_check = !mv.is_plain()
        || kind == Kind::King
        || attacks::of(Piece { color: them, kind }, king, open).contains(mv.to())
        || attacks::of(Piece { color: them, kind: Kind::Queen }, king, open).contains(mv.from());
    may_check && position.play(mv).in_check()
}

#[inline(always)]
fn stalemates(position: &Position, mv: Move) -> bool {
    stalemate_in_reach(position) && !position.play(mv).has_legal_move()
}

#[inline(always)]
fn ends_leap_right(position: &Position, mv: Move) -> bool {
    leap_right_at_stake(position) && gives_check(position, mv)
}

#[inline(always)]
fn loses_more_than(&Node { position, context, .. }: &Node, mv: Move, margin: i32) -> bool {
    !(exchange::wins_at_least_given(context.threats.all, position, mv, -margin)
        || (ends_leap_right(position, mv) && exchange::wins_at_least(position, mv, -margin - leap_right_value())))
}

impl Worker<'_> {
    #[inline(always)]
    pub fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let (is_noisy, histories) = (node.position.is_noisy(mv), &self.knows.history);
        let history = if is_noisy {
            histories.noisy(node.position, mv)
        } else {
            histories.for_quiets(node.position, &node.context).of_piece(node.position.moved(mv).kind, mv.from())(
                mv.to(),
            )
        };
        let (depth, place) = ((node.depth as usize).min(63), (number as usize).min(63));
        // A table would keep the numbers that it was first made with.
        let base = if cfg!(feature = "tune") { base_reduction(depth, place) } else { BASE_REDUCTIONS[depth][place] };
        Candidate { mv, number, is_noisy, history, reduction: i32::from(base) - history / reduction_history_divisor() }
    }

    /// The plies to take off a late move's first search. With good ordering it is rarely best, and if it surprises
    /// it is searched again in full.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, candidate: &Candidate, child: &Position) -> i32 {
        let reasons = [
            (candidate.is_noisy, reduction_noisy()),
            (node.was_on_pv, reduction_on_pv()),
            (node.is_pv(), reduction_pv()),
            (node.expect == Expect::Cutoff, reduction_expected_cutoff()),
            (!node.improving, reduction_not_improving()),
            (node.hash_move.is_some_and(|mv| node.position.is_noisy(mv)), reduction_noisy_hash_move()),
            (child.in_check(), reduction_check()),
            (self.frames[node.ply + 1].cutoffs as i32 > easy_refutations(), reduction_easy_refutations()),
        ];
        let adjustment: i32 = reasons.iter().map(|&(holds, amount)| i32::from(holds) * amount).sum();
        ((candidate.reduction + adjustment + reduction_per_correction() * node.doubt) / REDUCTION_UNIT).max(0)
    }

    /// The evaluation shows at once what the opponent's last move achieved. That goes into the move's history, and
    /// if the move was reduced, it may have deserved a ply more or less.
    #[inline(always)]
    pub fn reconsider_last_move(&mut self, node: &mut Node) {
        let Some(parent) = node.ply.checked_sub(1).map(|ply| &self.frames[ply]) else { return };
        let Some(gain) = node.static_eval.zip(parent.static_eval).map(|(ours, theirs)| -ours - theirs) else { return };
        if let Some(slot) = parent.quiet_slot.filter(|_| node.entry.is_none()) {
            let bonus = (swing_bonus() * gain).clamp(swing_min_bonus(), swing_max_bonus());
            self.knows.history.reward_squares(!node.position.turn(), slot, bonus);
        }
        let looks_good = (parent.reduction >= hindsight_extension_min_reduction()) & (gain > 0);
        let looks_bad =
            (parent.reduction > 0) & (gain < -hindsight_reduction_margin()) & (node.depth > 1) & !node.was_on_pv;
        node.depth += i32::from(looks_good) - i32::from(looks_bad);
    }

    /// Tests the hash move by a shallow search of all the others. If none comes near it, the node hangs on that move.
    #[inline(always)]
    pub fn singularity(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        // Without the bound on the ply, extensions could follow one another for ever.
        let worth_testing = Some(mv) == node.hash_move && (1..2 * self.iteration as usize).contains(&node.ply);
        let entry =
            node.entry.filter(|entry| worth_testing && entry.bound != Bound::Upper && !value::is_forced(entry.score));
        let Some(Entry { score: known, depth: known_depth, bound, .. }) = entry else {
            return Ok(Singularity::Extend(0));
        };
        if node.depth < singular_min_depth() {
            // Too shallow for the test. A move that once cut off from so poor a position is likely the only one.
            let is_poor = node.static_eval.is_some_and(|eval| eval + shallow_singular_margin() <= node.window.alpha);
            return Ok(Singularity::Extend((is_poor && bound == Bound::Lower && node.expect == Expect::Cutoff).into()));
        }
        if known_depth < node.depth - singular_depth_slack() {
            return Ok(Singularity::Extend(0));
        }

        let margin = if node.was_on_pv && !node.is_pv() { singular_margin_off_pv() } else { singular_margin() };
        let target = known - node.depth * margin / 96;
        let others = Node {
            depth: (node.depth - 1) / 2,
            window: Window::reaching(target),
            expect: if node.is_pv() { Expect::FailLow } else { node.expect },
            excluded: Some(mv),
            hash_move: None,
            ..*node
        };
        let score = self.search_moves(&others)?;
        Ok(if score < target {
            let beyond = |margin| i32::from(!node.is_pv() && score < target - margin);
            let is_quiet = i32::from(!node.position.is_noisy(mv));
            Singularity::Extend(1 + beyond(double_extension_margin()) + beyond(triple_extension_margin()) * is_quiet)
        } else if score >= node.window.beta && !node.is_pv() && !value::is_forced(score) {
            Singularity::SeveralCutoffs(score)
        } else if known >= node.window.beta || node.expect == Expect::Cutoff {
            Singularity::Extend(-not_singular_reduction())
        } else {
            Singularity::Extend(0)
        })
    }
}

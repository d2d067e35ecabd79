//! One search thread: what it remembers, the line that it is on, and when it must stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use ettu_core::{Move, Position};
use ettu_eval::{Evaluation, Evaluator};

use crate::Bound;
use crate::correction::{Corrections, Slots};
use crate::history::{History, PieceTo, Recent};
use crate::probing::Prober;
use crate::request::{POLL_NODES, Request, Searched, Stopped};
use crate::root::{Finding, RootMoves, ShortWin, Variation};
use crate::table::{Place, Table};
use crate::trail::Trail;
use crate::value::{self, DRAW, MAX_PLY, Window};

/// What all the threads of one search share.
pub struct Shared<'a> {
    pub request: Request<'a>,
    pub table: &'a Table,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
    /// Set when one thread has finished, to call in the others.
    pub finished: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub struct Knowledge {
    pub history: History,
    pub corrections: Corrections,
    pub evaluator: Evaluator,
}

impl Knowledge {
    pub fn new(evaluation: &Evaluation) -> Self {
        let evaluator = Evaluator::new(evaluation.clone(), MAX_PLY);
        Self { history: History::new(), corrections: Corrections::new(), evaluator }
    }
}

/// One ply of the line being searched.
#[derive(Clone)]
pub struct Frame<'a> {
    pub place: Place<'a>,
    pub slots: Slots,
    pub static_eval: Option<i32>,
    /// The moves that led here. A pass is `PieceTo::NONE`.
    pub recent: Recent,
    /// The place in the history by squares of the move being searched, if it is a quiet move of the main search.
    pub quiet_slot: Option<usize>,
    /// The plies that were taken off its search.
    pub reduction: i32,
    /// How many nodes at this ply have cut off since the ply two before it was entered.
    pub cutoffs: u32,
    pub variation: Variation,
}

#[repr(align(128))] // Workers lie side by side, and each writes to itself at every node: they must share no cache line.
pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub knows: &'a mut Knowledge,
    pub root: RootMoves,
    pub short_win: ShortWin,
    prober: Prober<'a>,
    pub frames: Box<[Frame<'a>; MAX_PLY + 2]>,
    pub trail: Trail,
    pub iteration: i32,
    pub deepest_ply: usize,
    /// While a null move is being verified, no other is tried before this ply.
    pub first_null_ply: usize,
    pub nodes: u64,
    published_nodes: u64,
    unpublished_hits: u64,
    next_poll: u64,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, knows: &'a mut Knowledge, moves: &[Move]) -> Self {
        let root = shared.request.game.position();
        let place = shared.table.locate(root);
        knows.evaluator.prepare(0, root);
        let frames = Box::new(std::array::from_fn(|_| Frame {
            place,
            slots: Slots::new(root, Recent::NONE),
            static_eval: None,
            recent: Recent::NONE,
            quiet_slot: None,
            reduction: 0,
            cutoffs: 0,
            variation: Variation::new(),
        }));
        Self {
            shared,
            knows,
            root: RootMoves::new(root, moves),
            short_win: ShortWin::NotWithin(0),
            prober: Prober::new(&shared.request),
            frames,
            trail: Trail::new(shared.request.game),
            iteration: 0,
            deepest_ply: 0,
            first_null_ply: 0,
            nodes: 0,
            published_nodes: 0,
            unpublished_hits: 0,
            // However tight the limits, this is nearly always enough to finish the first iteration.
            next_poll: POLL_NODES,
        }
    }

    /// Steps down the line by a move, or by a pass if there is none, to `child`.
    #[inline(always)]
    pub fn descend(&mut self, position: &Position, ply: usize, mv: Option<Move>, child: &Position) -> Searched<()> {
        // First of all, so that the entry is on its way from memory during the rest.
        let place = self.shared.table.locate(child);
        place.prefetch();
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        self.trail.extend(ply, child, mv.is_none());
        let [here, next] = &mut self.frames[ply..ply + 2] else { unreachable!() };
        (here.quiet_slot, here.reduction) = (None, 0);
        next.place = place;
        next.recent = here.recent.then(mv.map_or(PieceTo::NONE, |mv| PieceTo::new(position, mv)));
        next.slots = Slots::new(child, next.recent);
        self.knows.corrections.prefetch(next.slots);
        next.variation.clear();
        self.knows.evaluator.follow(mv, ply + 1, child);
        Ok(())
    }

    /// The nodes of all threads, with this one's up to date.
    pub fn publish_nodes(&mut self) -> u64 {
        self.shared.table_hits.fetch_add(std::mem::take(&mut self.unpublished_hits), Relaxed);
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    pub fn poll(&mut self) -> Searched<()> {
        let all_nodes = self.publish_nodes();
        self.next_poll = self.nodes + self.shared.request.allowance(all_nodes)?;
        if self.shared.finished.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn record_root_move(&mut self, mv: Move, score: i32, window: Window, is_first: bool, nodes: u64) {
        self.root.add_effort(mv, nodes);
        if is_first || score > window.alpha {
            self.extend_variation(0, mv);
            self.root.propose(Finding {
                score: score.clamp(window.alpha, window.beta),
                bound: Bound::of(score, window.alpha, window.beta),
                depth: self.iteration,
                deepest_ply: self.deepest_ply,
                moves: self.frames[0].variation.clone(),
            });
        }
    }

    /// Makes `mv`, followed by the best line after it, the best line at `ply`.
    pub fn extend_variation(&mut self, ply: usize, mv: Move) {
        let (frames, later) = self.frames.split_at_mut(ply + 1);
        frames[ply].variation.clear();
        frames[ply].variation.push(mv);
        frames[ply].variation.extend(later[0].variation.iter().copied());
    }

    /// The score of a node below the root, if the game or the search ends there.
    ///
    /// Stalemate is found here, ahead of every shortcut that trusts the evaluation. Checkmate can wait for the move
    /// loop, since no shortcut is taken in check, unless another rule would end the game first.
    #[inline(always)]
    pub fn final_score(&mut self, position: &Position, ply: usize) -> Option<i32> {
        self.deepest_ply = self.deepest_ply.max(ply);
        let by_material = position.outcome_by_material();
        let is_over = by_material.is_some() || position.plies_left() == 0 || self.trail.is_repetition(position, ply);
        if (is_over || !position.in_check()) && !position.has_legal_move() {
            Some(value::without_a_move(position, ply))
        } else if is_over {
            Some(by_material.map_or(DRAW, |outcome| value::of_outcome(outcome, position, ply)))
        } else {
            (ply >= MAX_PLY).then(|| self.last_estimate(position))
        }
    }

    #[cold]
    fn last_estimate(&mut self, position: &Position) -> i32 {
        self.knows.evaluator.score(MAX_PLY, position)
    }

    /// The score of a node below the root, if its ending is solved.
    #[inline(always)]
    pub fn solved_score(&mut self, position: &Position, ply: usize, depth: i32) -> Option<i32> {
        let verdict = self.prober.probe(position, depth)?;
        self.unpublished_hits += 1;
        // Reading a file can take as long as many nodes, so the next look at the clock comes that much sooner.
        if self.shared.request.limits.is_timed() {
            self.next_poll = self.next_poll.saturating_sub(POLL_NODES / 32);
        }
        Some(value::of_verdict(verdict, ply))
    }
}

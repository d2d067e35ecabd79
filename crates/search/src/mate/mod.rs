//! The search for the shortest win, which ends in a proof either way.
//!
//! The prover asks for a win in one move, then in two, and so on. Between its rounds the ordinary search gets a share
//! of the work: it has a move to play if there is no win, and may see a long one far sooner than it can be proved.

mod memo;
pub mod prover;

use ettu_core::Move;

use self::prover::Prover;
use crate::request::{Request, Searched, Stopped};
use crate::team::Team;
use crate::{Bound, Limits, Line, MAX_MATE, Proof, Report, Score};

/// The ordinary search gets this many nodes at first, and later one for so many of the prover's.
const FIRST_ESTIMATE_NODES: u64 = 20_000;
const PROVER_NODES_PER_ESTIMATE_NODE: u64 = 2;

/// Looks for the shortest win within `moves` moves, with `mib` MiB for what it has settled.
pub fn search(team: &mut Team, request: Request, moves: u32, mib: usize, progress: &mut dyn FnMut(Report)) -> Report {
    let prover = Prover::new(request, mib);
    let mut hunt = Hunt { team, request, prover, refuted: 0, keys: Vec::new(), estimate: None, estimate_nodes: 0 };
    let proof = hunt.deepen(moves.min(MAX_MATE) as u8, progress).unwrap_or(Proof::CutShort);
    Report { proof: Some(proof), ..hunt.report() }
}

struct Hunt<'a> {
    team: &'a mut Team,
    request: Request<'a>,
    prover: Prover<'a>,
    /// There is no win within this many moves.
    refuted: u8,
    /// The wins in one more than that, each with its own first move.
    keys: Vec<Line>,
    /// The ordinary search's last report, and the nodes that it was given.
    estimate: Option<Report>,
    estimate_nodes: u64,
}

impl Hunt<'_> {
    fn deepen(&mut self, most: u8, progress: &mut dyn FnMut(Report)) -> Searched<Proof> {
        let Request { limits, signals, timer, .. } = self.request;
        for moves in 1..=most {
            let has_had_enough = limits.depth.is_some_and(|depth| plies(moves) > depth)
                || limits.soft_nodes.is_some_and(|nodes| self.prover.nodes >= nodes)
                || timer.has_had_its_share(signals, 1.0);
            if moves > 1 && has_had_enough {
                return Err(Stopped);
            }
            self.find_keys(moves)?;
            if !self.keys.is_empty() {
                return Ok(Proof::Win);
            }
            self.refuted = moves;
            if moves < most && self.estimate_share() > 2 * self.estimate_nodes {
                self.estimate = None;
                progress(self.report());
            }
        }
        Ok(Proof::NoWin)
    }

    fn find_keys(&mut self, moves: u8) -> Searched<()> {
        let root = self.request.game.position();
        let hint = self.estimate.as_ref().and_then(Report::best_move);
        let mut candidates = self.request.moves();
        candidates.sort_by_cached_key(|&mv| (Some(mv) != hint, root.play(mv).legal_moves().len()));
        for mv in candidates {
            if self.keys.len() < self.request.limits.multi_pv.max(1)
                && let Some(line) = self.prover.winning_line(root, mv, moves)?
            {
                self.keys.push(winning_line(moves, line));
            }
        }
        Ok(())
    }

    fn report(&mut self) -> Report {
        let mut report = if self.keys.is_empty() { self.estimate() } else { Report::of(self.keys.clone()) };
        (report.nodes, report.elapsed) = (self.prover.nodes, self.request.timer.elapsed());
        report.table_hits = self.prover.table_hits;
        report
    }

    /// The ordinary search's opinion, where a win is only a bound unless every shorter one has been refuted.
    fn estimate(&mut self) -> Report {
        let mut report = self.estimate.take().unwrap_or_else(|| self.search_for_a_move());
        self.estimate = Some(report.clone());
        for line in &mut report.lines {
            if matches!(line.score, Score::Mate(moves) if moves > i32::from(self.refuted) + 1) {
                line.bound = Bound::Lower;
            }
        }
        report
    }

    fn estimate_share(&self) -> u64 {
        FIRST_ESTIMATE_NODES.max(self.prover.nodes / PROVER_NODES_PER_ESTIMATE_NODE)
    }

    fn search_for_a_move(&mut self) -> Report {
        self.estimate_nodes = self.estimate_share();
        let asked = self.request.limits;
        let limits = Limits {
            nodes: asked.nodes.map(|nodes| nodes.saturating_sub(self.prover.nodes) / 2),
            soft_nodes: Some(self.estimate_nodes),
            multi_pv: 1,
            ..asked.clone()
        };
        let report = self.team.search(Request { limits: &limits, ..self.request }, &mut drop);
        self.prover.nodes += report.nodes;
        self.prover.table_hits += report.table_hits;
        report
    }
}

fn plies(moves: u8) -> u32 {
    2 * u32::from(moves) - 1
}

fn winning_line(length: u8, moves: Vec<Move>) -> Line {
    let (score, depth) = (Score::Mate(length.into()), plies(length));
    Line { score, bound: Bound::Exact, depth, selective_depth: depth, moves, is_solved: false }
}

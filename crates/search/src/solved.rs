//! A root position that the tables have solved.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem::discriminant;

use ettu_core::Move;
use ettu_tables::{RankedMove, Verdict};

use crate::request::Request;
use crate::team::Team;
use crate::{Bound, Limits, Line, MAX_MATE, Proof, Report, Score, value};

pub struct Solved<'a> {
    request: Request<'a>,
    /// The moves that may be played, best first. There is at least one.
    ranked: Vec<RankedMove>,
    /// The lines that have been read, by their first moves.
    lines: HashMap<Move, Line>,
}

impl<'a> Solved<'a> {
    /// An ending that is not solved within half of the move's time is left to the search, this once.
    pub fn find(request: Request<'a>) -> Option<Self> {
        let Request { game, limits, signals, tables, timer } = request;
        if !limits.uses_tables() {
            return None;
        }
        if limits.is_timed() {
            tables.anticipate(game.position());
        }
        let mut ranked = tables.rank(game, &|| signals.is_stopped() || timer.is_half_out(signals))?;
        let allowed = request.moves();
        ranked.retain(|ranked| allowed.contains(&ranked.mv));
        (!ranked.is_empty()).then(|| Self { request, ranked, lines: HashMap::new() })
    }

    /// The answer to a request for a mate, unless it depends on a win whose length the tables do not know.
    pub fn prove(mut self, moves: u32) -> Option<Report> {
        let (best, most) = (self.ranked[0].verdict, 2 * moves.min(MAX_MATE));
        let shortest = if let Verdict::Win(Some(plies)) = best { plies } else { u32::MAX };
        // Without the fifty-move rule a win can only be quicker.
        let is_too_slow = |ranked: &RankedMove| {
            let free = self.request.tables.verdict(&self.request.game.position().play(ranked.mv), false);
            matches!(free, Some(Verdict::Loss(Some(plies))) if plies >= shortest.min(most))
        };
        if !self.ranked.iter().filter(|ranked| ranked.verdict == Verdict::Win(None)).all(is_too_slow) {
            return None;
        }
        let keys = self.ranked.iter().take_while(|ranked| ranked.verdict == best).count();
        let (proof, shown) = if shortest < most { (Proof::Win, keys) } else { (Proof::NoWin, 1) };
        self.ranked.truncate(shown);
        Some(Report { proof: Some(proof), ..self.report(Vec::new()) })
    }

    /// Where the tables know the distance to the end, they are the whole answer. Otherwise the search chooses among the
    /// moves that keep the result: a draw can be made hard to hold, and a win may have a mate in sight.
    pub fn search(mut self, team: &mut Team, progress: &mut dyn FnMut(Report)) -> Report {
        let best = self.ranked[0].verdict;
        // If only the clock makes it a draw, the tables' quickest attack or longest defence leaves least room for error.
        let Request { game, tables, .. } = self.request;
        let is_cut_off = best == Verdict::Draw && tables.verdict(game.position(), false).is_some_and(has_distance);
        if is_cut_off || has_distance(best) {
            return self.report(Vec::new());
        }
        let sound = self.ranked.iter().filter(|ranked| discriminant(&ranked.verdict) == discriminant(&best));
        let search_moves = sound.map(|ranked| ranked.mv).collect();
        let limits = Limits { search_moves, tables: false, ..self.request.limits.clone() };
        let found =
            team.search(Request { limits: &limits, ..self.request }, &mut |found| progress(self.correct(found)));
        self.correct(found)
    }

    /// Keeps the search's choice of a draw, and the mates that it has found. For all else the tables know better.
    fn correct(&mut self, found: Report) -> Report {
        let is_drawn = self.ranked[0].verdict == Verdict::Draw;
        let kept = found.lines.iter().filter_map(|line| match line.score {
            _ if is_drawn => Some(self.line(line.moves[0], Verdict::Draw)),
            Score::Mate(_) => Some(Line { is_solved: true, ..line.clone() }),
            Score::Centipawns(_) => None,
        });
        let kept = kept.collect();
        let mut report = Report { nodes: found.nodes, hashfull: found.hashfull, ..self.report(kept) };
        report.lines.iter_mut().for_each(|line| line.depth = found.lines[0].depth);
        report
    }

    /// Fills up `lines` with the best of the other moves.
    fn report(&mut self, mut lines: Vec<Line>) -> Report {
        for RankedMove { mv, verdict, .. } in self.ranked.clone() {
            if lines.len() < self.request.limits.multi_pv.max(1) && lines.iter().all(|line| line.moves[0] != mv) {
                lines.push(self.line(mv, verdict));
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
        let count = self.ranked.len() as u64;
        Report { nodes: count, table_hits: count, elapsed: self.request.timer.elapsed(), ..Report::of(lines) }
    }

    /// No search could change it, so it has whatever depth was asked for.
    fn line(&mut self, mv: Move, verdict: Verdict) -> Line {
        let request = &self.request;
        let read = || {
            let moves = request.tables.line(request.game, mv, &|| request.is_over());
            Line {
                score: Score::from_value(value::of_verdict(verdict, 0)),
                bound: Bound::Exact,
                depth: request.limits.last_depth() as u32,
                selective_depth: moves.len() as u32,
                moves,
                is_solved: true,
            }
        };
        self.lines.entry(mv).or_insert_with(read).clone()
    }
}

fn has_distance(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Win(Some(_)) | Verdict::Loss(Some(_)))
}

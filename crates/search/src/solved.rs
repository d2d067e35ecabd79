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
        if self.may_win_within(shortest.min(most)) {
            return None;
        }
        let keys = self.ranked.iter().take_while(|ranked| ranked.verdict == best).count();
        let (proof, shown) = if shortest < most { (Proof::Win, keys) } else { (Proof::NoWin, 1) };
        self.ranked.truncate(shown);
        Some(Report { proof: Some(proof), ..self.report(Vec::new(), 0) })
    }

    /// Where the tables know the distance to the end, they are the whole answer. Otherwise the search chooses among the
    /// moves that keep the result: a draw can be made hard to hold, and a win may have a mate in sight.
    pub fn search(mut self, team: &mut Team, progress: &mut dyn FnMut(Report)) -> Report {
        let (best, Request { game, tables, .. }) = (self.ranked[0].verdict, self.request);
        let is_settled = match best {
            Verdict::Win(Some(plies)) => !self.may_win_within(plies - 1),
            // If only the clock makes it a draw, the quickest attack or the longest defence leaves most room for error.
            Verdict::Draw => tables.verdict(game.position(), false).is_some_and(has_distance),
            _ => has_distance(best),
        };
        if is_settled {
            return self.report(Vec::new(), 0);
        }
        let sound = self.ranked.iter().filter(|ranked| discriminant(&ranked.verdict) == discriminant(&best));
        let search_moves = sound.map(|ranked| ranked.mv).collect();
        // Without distances, the way forward is a capture or a pawn's move that the search finds to keep the result.
        let limits = Limits { search_moves, tables: !self.ranked[0].is_measured, ..self.request.limits.clone() };
        let found =
            team.search(Request { limits: &limits, ..self.request }, &mut |found| progress(self.correct(found)));
        self.correct(found)
    }

    /// Whether a win of unknown length could take `plies` or fewer. With no fifty-move rule it could only be quicker.
    fn may_win_within(&self, plies: u32) -> bool {
        self.ranked.iter().filter(|ranked| ranked.verdict == Verdict::Win(None)).any(|ranked| {
            let free = self.request.tables.verdict(&self.request.game.position().play(ranked.mv), false);
            !matches!(free, Some(Verdict::Loss(Some(left))) if left >= plies)
        })
    }

    /// Keeps the search's choice of a draw, and the mates that it has found. For all else the tables know better.
    fn correct(&mut self, found: Report) -> Report {
        let mut kept = Vec::new();
        for line in &found.lines {
            let Some(&ranked) = self.ranked.iter().find(|ranked| ranked.mv == line.moves[0]) else { continue };
            match (ranked.verdict, line.score) {
                (Verdict::Win(None) | Verdict::Loss(None), Score::Mate(_)) => {
                    kept.push(Line { is_solved: true, ..line.clone() })
                }
                (Verdict::Draw, _) | (Verdict::Loss(_), Score::Mate(_)) => kept.push(self.line(ranked)),
                _ if !self.ranked[0].is_measured => kept.push(self.unmeasured(line, ranked.verdict)),
                _ => {}
            }
        }
        // A win that the search has found may be slower than one that the tables know.
        let rivals = if self.ranked[0].verdict > Verdict::Draw && self.ranked[0].is_measured { kept.len() } else { 0 };
        let mut report = Report { nodes: found.nodes, hashfull: found.hashfull, ..self.report(kept, rivals) };
        report.lines.iter_mut().for_each(|line| line.depth = found.lines[0].depth);
        report
    }

    /// The search's line with the tables' result, unless the search has seen the clock or a repetition spoil that.
    fn unmeasured(&self, line: &Line, verdict: Verdict) -> Line {
        let game = self.request.game;
        let sees_draws = line.depth >= game.position().plies_left() || game.repeated().next().is_some();
        let is_spoilt = sees_draws && line.score == Score::Centipawns(0);
        Line { score: if is_spoilt { line.score } else { score(verdict) }, ..line.clone() }
    }

    /// Fills up `lines` with the best of the other moves, and `extra` more than were asked for.
    fn report(&mut self, mut lines: Vec<Line>, extra: usize) -> Report {
        for ranked in self.ranked.clone() {
            if lines.len() < self.request.limits.multi_pv.max(1) + extra
                && lines.iter().all(|line| line.moves[0] != ranked.mv)
            {
                lines.push(self.line(ranked));
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
        let count = self.ranked.len() as u64;
        Report { nodes: count, table_hits: count, elapsed: self.request.timer.elapsed(), ..Report::of(lines) }
    }

    /// No search could change it, so it has whatever depth was asked for.
    fn line(&mut self, RankedMove { mv, verdict, is_certain, .. }: RankedMove) -> Line {
        let request = &self.request;
        let read = || {
            let moves =
                if is_certain { request.tables.line(request.game, mv, &|| request.is_over()) } else { vec![mv] };
            Line {
                score: score(verdict),
                bound: Bound::Exact,
                depth: request.limits.last_depth() as u32,
                selective_depth: moves.len() as u32,
                moves,
                is_solved: is_certain,
            }
        };
        self.lines.entry(mv).or_insert_with(read).clone()
    }
}

fn score(verdict: Verdict) -> Score {
    Score::from_value(value::of_verdict(verdict, 0))
}

fn has_distance(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Win(Some(_)) | Verdict::Loss(Some(_)))
}

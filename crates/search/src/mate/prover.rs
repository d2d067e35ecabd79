//! Whether a win can be forced within so many moves. Nothing is pruned or estimated: every defence is answered.
//!
//! The shortest win never passes through a position twice. So repetition matters only for the positions that the
//! game has already seen twice, and no result depends on the line that led to it.

use ettu_core::{Kind, Move, Position, attacks};
use ettu_tables::Verdict;

use super::memo::{Known, Memo};
use crate::probing::Prober;
use crate::quiets::direct_checks;
use crate::request::{POLL_NODES, Request, Searched};

pub struct Prover<'a> {
    request: Request<'a>,
    prober: Prober<'a>,
    memo: Memo,
    /// The keys of the positions that would occur for the third time.
    repeated: Vec<u64>,
    /// By the moves left, the attack and the defence that last worked. They are tried first.
    attacks: [Option<Move>; 256],
    defences: [Option<Move>; 256],
    pub nodes: u64,
    pub table_hits: u64,
    next_poll: u64,
}

impl<'a> Prover<'a> {
    pub fn new(request: Request<'a>, mib: usize) -> Self {
        Self {
            request,
            prober: Prober::new(&request),
            memo: Memo::new(mib),
            repeated: request.game.repeated().map(Position::key).collect(),
            attacks: [None; 256],
            defences: [None; 256],
            nodes: 0,
            table_hits: 0,
            next_poll: POLL_NODES,
        }
    }

    /// The whole line, if `mv` forces a win in `moves` moves where there is none in fewer.
    pub fn winning_line(&mut self, position: &Position, mv: Move, moves: u8) -> Searched<Option<Vec<Move>>> {
        Ok(self.wins_with(position, mv, moves)?.then(|| {
            let mut line = vec![mv];
            // The win stands, even if there is no time to write all of it down.
            let _ = self.follow(position.play(mv), moves - 1, &mut line);
            line
        }))
    }

    /// Whether `mv` forces a win within `moves` moves, of which it is the first.
    fn wins_with(&mut self, position: &Position, mv: Move, moves: u8) -> Searched<bool> {
        let next = self.play(position, mv)?;
        if let Some(outcome) = next.outcome() {
            return Ok(outcome.winner == Some(position.turn()));
        }
        if moves == 1 || self.repeated.contains(&next.key()) {
            return Ok(false);
        }
        Ok(self.defence(&next, moves - 1)?.is_none())
    }

    /// Adds the longest defence and the quickest attack to a `line` that has led to `position`, where the side to move
    /// loses to exactly `moves` more.
    fn follow(&mut self, mut position: Position, moves: u8, line: &mut Vec<Move>) -> Searched<()> {
        for left in (1..=moves).rev() {
            let Some(reply) = self.defence(&position, left - 1)? else { break };
            position = position.play(reply);
            let Some(mv) = self.attack(&position, left)? else { break };
            position = position.play(mv);
            line.extend([reply, mv]);
        }
        Ok(())
    }

    /// Whether the side to move wins within `moves` moves. Shorter wins are tried first, as they cost far less.
    fn wins(&mut self, position: &Position, moves: u8) -> Searched<bool> {
        if moves == 0 || position.outcome().is_some() || self.repeated.contains(&position.key()) {
            return Ok(false);
        }
        if moves == 1 {
            return Ok(self.final_blow(position)?.is_some());
        }
        if let Some(wins) = self.look_up(position, moves) {
            return Ok(wins);
        }
        let key = Memo::key(position, moves);
        let mut known = self.memo.get(key);
        while known.refuted < moves && !known.wins_next {
            let wins_next = self.attack(position, known.refuted + 1)?.is_some();
            known = Known { refuted: known.refuted + u8::from(!wins_next), wins_next };
            self.memo.put(key, known);
        }
        Ok(known.refuted < moves)
    }

    /// The tables' answer to the same question. They know nothing of the positions that the game has repeated.
    fn look_up(&mut self, position: &Position, moves: u8) -> Option<bool> {
        let verdict = self.prober.probe(position, 2 * i32::from(moves) - 1)?;
        self.table_hits += 1;
        match verdict {
            Verdict::Win(Some(plies)) if plies.div_ceil(2) > moves.into() => Some(false),
            Verdict::Win(plies) => (plies.is_some() && self.repeated.is_empty()).then_some(true),
            _ => Some(false),
        }
    }

    /// A move that wins within `moves` moves.
    fn attack(&mut self, position: &Position, moves: u8) -> Searched<Option<Move>> {
        if moves == 1 {
            return self.final_blow(position);
        }
        for mv in ordered(position, self.attacks[usize::from(moves)], moves > 2) {
            if self.wins_with(position, mv, moves)? {
                self.attacks[usize::from(moves)] = Some(mv);
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// A move after which the opponent has no win within `moves` moves.
    fn defence(&mut self, position: &Position, moves: u8) -> Searched<Option<Move>> {
        // Against a single move nearly anything holds, so the last defence is tried before any other is generated.
        let last = self.defences[usize::from(moves)].filter(|&mv| moves == 1 && position.is_legal(mv));
        let others = std::iter::once_with(|| ordered(position, None, moves > 1)).flatten();
        for mv in last.into_iter().chain(others.filter(|&mv| Some(mv) != last)) {
            let next = self.play(position, mv)?;
            if !self.wins(&next, moves)? {
                self.defences[usize::from(moves)] = Some(mv);
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// A move that ends the game with a win.
    #[inline(never)] // Its list of moves stays off the stack of the recursion.
    fn final_blow(&mut self, position: &Position) -> Searched<Option<Move>> {
        let (checks, king) = (direct_checks(position), position.king(!position.turn()));
        let screens = attacks::rook(king, position.occupied()) | attacks::bishop(king, position.occupied());
        let needs_check = !position.rules().stalemate_wins();
        let may_bare = position.rules().bare_king().loses() && position.by_color(!position.turn()).len() <= 2;
        for mv in position.legal_moves() {
            let kind = position.moved(mv).kind;
            let may_check = checks[kind.index()].contains(mv.to()) || screens.contains(mv.from()) || !mv.is_plain();
            if needs_check && !may_check && !may_bare {
                continue;
            }
            let next = self.play(position, mv)?;
            let bares = || next.outcome().is_some_and(|outcome| outcome.winner == Some(position.turn()));
            if (next.loses_without_a_move() && !next.has_legal_move()) || (may_bare && bares()) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn play(&mut self, position: &Position, mv: Move) -> Searched<Position> {
        if self.nodes >= self.next_poll {
            self.next_poll = self.nodes + self.request.allowance(self.nodes)?;
        }
        self.nodes += 1;
        Ok(position.play(mv))
    }
}

/// The legal moves, after `first`. For either side the best try is the one that leaves the fewest replies, since it
/// has the smallest tree. Near the end, where counting would cost more than it saves, captures and king moves lead.
#[inline(never)] // As for `final_blow`.
fn ordered(position: &Position, first: Option<Move>, counts_replies: bool) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    if counts_replies {
        moves.sort_by_cached_key(|&mv| (Some(mv) != first, position.play(mv).legal_moves().len()));
    } else {
        moves.sort_by_key(|&mv| (Some(mv) != first, !position.is_noisy(mv), position.moved(mv).kind != Kind::King));
    }
    moves
}

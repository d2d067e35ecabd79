//! The choice of evaluation, and the state that one search thread keeps for it.

use std::sync::Arc;

use ettu_core::{Move, PieceSet, Position};

use crate::network::{Accumulators, Instructions};
use crate::{Network, endgame, handcrafted, traditional};

/// No evaluation goes beyond this many centipawns either way, which leaves the scores above it for forced wins.
pub const MAX_EVALUATION: i32 = 20_000;

/// A way to judge positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// For each set of pieces, the network that ships with Ettu. This is the default.
    BuiltIn(BuiltIn),
    /// A trained network. It leaves a position with [other pieces](Network::check_for) to the handcrafted terms.
    Network(Arc<Network>),
    /// A tapered sum of terms that know the rules.
    Handcrafted,
    /// The values of the Chadarangam tradition: 1, 3, 3, 6 and 13. Shatranj's pieces have those of the Arab masters.
    Traditional,
}

/// The way to the built-in networks. Only [`Evaluation::default`] has it, so other programs are linked without them.
#[derive(Clone, Debug)]
pub struct BuiltIn(fn(PieceSet) -> Arc<Network>);

impl PartialEq for BuiltIn {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for BuiltIn {}

impl Default for Evaluation {
    fn default() -> Self {
        Self::BuiltIn(BuiltIn(Network::built_in_for))
    }
}

impl Evaluation {
    /// Scores one position. A search uses an [`Evaluator`] instead.
    pub fn evaluate(&self, position: &Position) -> i32 {
        Evaluator::for_pieces(self.clone(), 0, position.rules().pieces()).evaluate(0, position)
    }
}

/// Scores the positions along a line of play. The network reuses its work on the ply before; any order of calls
/// gives the same scores.
pub struct Evaluator {
    method: Method,
    /// What the method was made for, and from.
    pieces: PieceSet,
    evaluation: Evaluation,
    max_ply: usize,
}

enum Method {
    Network(Accumulators),
    Handcrafted,
    Traditional,
}

impl Evaluator {
    /// An evaluator for plies from 0 to `max_ply`.
    pub fn new(evaluation: Evaluation, max_ply: usize) -> Self {
        Self::for_pieces(evaluation, max_ply, PieceSet::Chess)
    }

    #[cold]
    fn for_pieces(evaluation: Evaluation, max_ply: usize, pieces: PieceSet) -> Self {
        let through = |network| Method::Network(Accumulators::new(network, max_ply, Instructions::chosen()));
        let method = match &evaluation {
            Evaluation::BuiltIn(BuiltIn(network_for)) => through(network_for(pieces)),
            Evaluation::Network(network) if network.pieces() == pieces => through(Arc::clone(network)),
            Evaluation::Network(_) | Evaluation::Handcrafted => Method::Handcrafted,
            Evaluation::Traditional => Method::Traditional,
        };
        Self { method, pieces, evaluation, max_ply }
    }

    /// Says that the positions at the next ply will follow from this one, which makes them cheaper to score.
    pub fn prepare(&mut self, ply: usize, position: &Position) {
        self.follow(None, ply, position);
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&mut self, ply: usize, position: &Position) -> i32 {
        self.evaluate_after(None, ply, position)
    }

    /// The same, and quicker with a move, which must lead here from the position last scored at the ply before.
    #[doc(hidden)]
    #[inline(always)]
    pub fn evaluate_after(&mut self, mv: Option<Move>, ply: usize, position: &Position) -> i32 {
        self.follow(mv, ply, position);
        self.score(ply, position)
    }

    /// The first half of that: notes the position, and leaves the arithmetic until a score needs it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn follow(&mut self, mv: Option<Move>, ply: usize, position: &Position) {
        if mv.is_none() && position.rules().pieces() != self.pieces {
            *self = Self::for_pieces(self.evaluation.clone(), self.max_ply, position.rules().pieces());
        }
        if let Method::Network(accumulators) = &mut self.method {
            accumulators.follow(mv, ply, position);
        }
    }

    /// The second half, for the position that was last noted at this ply, with none noted at an earlier ply since.
    #[doc(hidden)]
    #[inline(always)]
    pub fn score(&mut self, ply: usize, position: &Position) -> i32 {
        let score = match &mut self.method {
            Method::Network(accumulators) => accumulators.score(ply, position),
            Method::Handcrafted => handcrafted::evaluate(position),
            Method::Traditional => {
                return traditional::evaluate(position).clamp(-MAX_EVALUATION, MAX_EVALUATION);
            }
        };
        endgame::refine(position, score).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

//! A growing book: its positions, the scores that flow back through them, and where to go on.
//!
//! A move that leads out of the book has the score of a search, and any other the score of the position that it leads
//! to. Each position keeps one move that leads out, the best of those not yet followed, which speaks for all the rest.
//! This is Lincke's drop-out expansion.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use ettu_core::{Move, Position};
use ettu_search::Score;

use super::Grown;
use crate::tree::shortfall;

/// What each ply adds to the cost of a line, in centipawns. Less makes a book deeper, and more makes it wider.
const PLY_COST: u32 = 4;
/// Most games pass through the first plies, so there only a part of what a move gives up counts against it.
const EARLY_PLIES: u32 = 4;

pub(super) struct Graph {
    pub start: Position,
    nodes: HashMap<u64, Node>,
}

struct Node {
    position: Position,
    /// Best first, once the scores are backed up.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub mv: Move,
    pub score: Score,
    /// The key of the position after it.
    pub to: u64,
}

/// A position, and the cheapest line to it.
pub(super) struct Route {
    pub position: Position,
    pub moves: Vec<Move>,
}

impl Graph {
    pub fn new(start: Position) -> Self {
        Self { start, nodes: HashMap::new() }
    }

    pub fn size(&self) -> Grown {
        Grown { positions: self.nodes.len(), moves: self.nodes.values().map(|node| node.edges.len()).sum() }
    }

    pub fn edges(&self, key: u64) -> &[Edge] {
        self.nodes.get(&key).map_or(&[], |node| &node.edges)
    }

    pub fn add(&mut self, position: &Position, mv: Move, score: Score) {
        let edges = &mut self.enter(position).edges;
        if edges.iter().all(|edge| edge.mv != mv) {
            edges.push(Edge { mv, score, to: position.play(mv).key() });
        }
    }

    fn enter(&mut self, position: &Position) -> &mut Node {
        self.nodes.entry(position.key()).or_insert_with(|| Node { position: *position, edges: Vec::new() })
    }

    /// Takes in up to `count` of the positions just outside, cheapest first, and says how many there were.
    pub fn enter_best(&mut self, count: usize) -> usize {
        let (routes, size) = (self.routes(), self.nodes.len());
        for Route { position, .. } in routes {
            if self.nodes.len() < size + count && position.outcome().is_none() {
                // The counters are those of the line that the PGN shows, as they would be after a restart.
                self.enter(&position).position = position;
            } else if let Some(node) = self.nodes.get_mut(&position.key()) {
                node.position = position;
            }
        }
        self.nodes.len() - size
    }

    /// The positions that lack a move out of the book, each with the legal moves that it does not have yet.
    pub fn unsettled(&self) -> Vec<(Position, Vec<Move>)> {
        let closed = self.nodes.values().filter(|node| node.edges.iter().all(|edge| self.nodes.contains_key(&edge.to)));
        let others = |Node { position, edges }: &Node| {
            let moves = position.legal_moves().into_iter().filter(|&mv| edges.iter().all(|edge| edge.mv != mv));
            (*position, Vec::from_iter(moves))
        };
        closed.map(others).filter(|(_, moves)| !moves.is_empty()).collect()
    }

    /// Minimax. Every position starts as a draw, so a circle of moves that neither side can better stays one.
    pub fn back_up(&mut self) {
        const DRAW: Score = Score::Centipawns(0);
        let mut values: HashMap<_, _> = self.nodes.keys().map(|&key| (key, DRAW)).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (&key, Node { edges, .. }) in &mut self.nodes {
                for edge in edges.iter_mut() {
                    edge.score = values.get(&edge.to).map_or(edge.score, |value| value.of_last_move());
                }
                edges.sort_by_key(|edge| (Reverse(edge.score), edge.mv.to_bits()));
                has_changed |= values.insert(key, edges[0].score) != Some(edges[0].score);
            }
        }
    }

    /// Each position in the book or one move outside, in order of the cost of reaching it: what both sides give up on
    /// the way, and a little for each ply.
    pub fn routes(&self) -> Vec<Route> {
        let (mut routes, mut seen) = (vec![Route { position: self.start, moves: Vec::new() }], HashSet::new());
        seen.insert(self.start.key());
        // A move that waits is known by its route's place and its own, which also break ties.
        let (mut waiting, mut cost) = (BinaryHeap::new(), 0);
        loop {
            let last = routes.len() - 1;
            let (edges, plies) = (self.edges(routes[last].position.key()), routes[last].moves.len() as u32);
            for (place, edge) in edges.iter().enumerate() {
                let loss = shortfall(edges[0].score, edge.score) * (plies + 1).min(EARLY_PLIES) / EARLY_PLIES;
                waiting.push(Reverse((cost + u64::from(loss + PLY_COST), last, place, edge.to)));
            }
            let next = std::iter::from_fn(|| waiting.pop()).find(|&Reverse((.., to))| seen.insert(to));
            let Some(Reverse((next_cost, from, place, _))) = next else { return routes };
            let Route { position, moves } = &routes[from];
            let mv = self.edges(position.key())[place].mv;
            routes.push(Route { position: position.play(mv), moves: [moves, &[mv][..]].concat() });
            cost = next_cost;
        }
    }
}

#[cfg(test)]
mod tests {
    use ettu_core::{Game, Rules};
    use ettu_search::Score::{Centipawns, Mate};

    use super::*;

    fn after(moves: &str) -> Position {
        *Game::from_fen(Rules::default(), &format!("startpos moves {moves}")).unwrap().position()
    }

    /// Each line's last move gets the score. Those before it must come from other lines.
    fn graph(lines: &[(&str, Score)]) -> Graph {
        let mut graph = Graph::new(after(""));
        for &(line, score) in lines {
            let (before, last) = line.rsplit_once(' ').unwrap_or(("", line));
            graph.add(&after(before), after(before).parse_san(last).unwrap(), score);
        }
        graph.back_up();
        graph
    }

    fn scores(graph: &Graph, moves: &str) -> Vec<(String, Score)> {
        graph.edges(after(moves).key()).iter().map(|edge| (after(moves).san(edge.mv), edge.score)).collect()
    }

    #[test]
    fn a_score_flows_back_along_every_way_to_its_position() {
        let lines = ["e3", "e3 e6", "e3 e6 d3", "d3", "d3 e6", "d3 e6 e3"].map(|line| (line, Centipawns(0)));
        let graph = graph(&[&lines[..], &[("e3 e6 d3 d6", Centipawns(-30)), ("d3 e6 c3", Centipawns(40))]].concat());
        assert_eq!(scores(&graph, ""), [("d3".into(), Centipawns(40)), ("e3".into(), Centipawns(30))]);
        assert_eq!(scores(&graph, "d3 e6")[1], ("e3".into(), Centipawns(30)));
    }

    #[test]
    fn a_forced_win_grows_longer_on_its_way_back() {
        let lines = ["f3", "f3 e5", "f3 e5 g4"].map(|line| (line, Centipawns(0)));
        let graph = graph(&[&lines[..], &[("f3 e5 g4 Qh4", Mate(1))]].concat());
        assert_eq!([scores(&graph, "")[0].1, scores(&graph, "f3")[0].1], [Mate(-2), Mate(2)]);
    }

    #[test]
    fn a_circle_is_a_draw_unless_a_side_gains_by_leaving_it() {
        let circle = ["Nf3", "Nf3 Nf6", "Nf3 Nf6 Ng1", "Nf3 Nf6 Ng1 Ng8"].map(|line| (line, Centipawns(77)));
        for (way_out, value) in [(-25, 0), (25, 25)] {
            let graph = graph(&[&circle[..], &[("e4", Centipawns(way_out))]].concat());
            assert_eq!(scores(&graph, "Nf3"), [("Nf6".into(), Centipawns(-value))]);
        }
    }

    #[test]
    fn a_good_line_is_followed_deeper_before_a_bad_move_is_looked_at() {
        let mut graph = graph(&[("e4", Centipawns(0)), ("e4 e5", Centipawns(-30)), ("g4", Centipawns(-100))]);
        assert_eq!(graph.enter_best(1), 1);
        let mut unsettled: Vec<_> = graph.unsettled().iter().map(|(at, moves)| (moves.len(), at.key())).collect();
        unsettled.sort_unstable();
        assert_eq!(unsettled, [(19, after("e4").key()), (29, after("e4 e5").key())]);
    }
}

//! The network along the positions of two games, updated and scored: in each instruction set that this CPU has.

use std::hint::black_box;
use std::iter::once;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ettu_core::{Game, Move, Position, Variant};
use ettu_eval::Network;
use ettu_eval::network::{Accumulators, Instructions};
use ettu_search::{Limits, Searcher, Signals};

const PLIES: usize = 80;

fn game(variant: Variant) -> Game {
    let (mut game, mut searcher, mut limits) =
        (Game::new(Position::start(variant.into())), Searcher::new(), Limits::default());
    limits.depth = Some(6);
    while game.moves().len() < PLIES && game.outcome().is_none() {
        game.play(searcher.search(&game, &limits, &Signals::new(), |_| {}).best_move().unwrap()).unwrap();
    }
    game
}

fn network(criterion: &mut Criterion) {
    let games = [Variant::Shatren, Variant::Chadarangam].map(game);
    let line: Vec<(usize, (Option<Move>, &Position))> = (games.iter())
        .flat_map(|game| once(None).chain(game.moves().iter().copied().map(Some)).zip(game.positions()).enumerate())
        .collect();
    let mut group = criterion.benchmark_group("network");
    group.throughput(Throughput::Elements(line.len() as u64));
    for (name, instructions) in Instructions::available() {
        let mut accumulators = Accumulators::new(Network::built_in(), PLIES, instructions);
        let mut score = |&(ply, (mv, position))| {
            accumulators.follow(mv, ply, black_box(position));
            accumulators.score(ply, position)
        };
        group.bench_function(name, |bencher| bencher.iter(|| line.iter().map(&mut score).sum::<i32>()));
    }
}

criterion_group!(benches, network);
criterion_main!(benches);

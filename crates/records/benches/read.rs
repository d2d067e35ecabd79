//! Reads games as a tournament writes them: up to 150 plies, with a comment on each. Throughput is in games.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ettu_core::{Game, Position, Variant};
use ettu_records::pgn::{Reader, Record};

const GAMES: usize = 2000;

fn random_game(random: &mut fastrand::Rng) -> String {
    let mut game = Game::new(Position::start(Variant::Shatren.into()));
    while game.moves().len() < 150 && game.outcome().is_none() {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    let mut record = Record::from(&game);
    for node in &mut record.line.moves {
        node.comments.push("+0.35/12 0.105s".to_owned());
    }
    record.to_string()
}

fn read(criterion: &mut Criterion) {
    let mut random = fastrand::Rng::with_seed(8);
    let file: String = (0..GAMES).map(|_| random_game(&mut random)).collect();
    let entries = || Reader::new(file.as_bytes(), "games.pgn").map(Result::unwrap);
    let mut group = criterion.benchmark_group("pgn");
    group.sample_size(10).throughput(Throughput::Elements(GAMES as u64));
    group.bench_function("tags", |bencher| bencher.iter(|| assert_eq!(entries().count(), GAMES)));
    group.bench_function("main line", |bencher| bencher.iter(|| assert!(entries().all(|e| e.game(None).is_ok()))));
    group.bench_function("whole tree", |bencher| bencher.iter(|| assert!(entries().all(|e| e.record(None).is_ok()))));
}

criterion_group!(benches, read);
criterion_main!(benches);

//! One-thread perft without a hash table: chess beside `shakmaty` and `cozy-chess`, and the Indian games beside chess.
//!
//! All three libraries count the last ply without playing it. Throughput is in leaves per second.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ettu_core::{Position, Variant};
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

/// In the Indian games, castling rights read as leap rights.
const POSITIONS: [(&str, &str, u32); 3] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
];

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            leaves += cozy_perft(&next, depth - 1);
        }
        false
    });
    leaves
}

fn perft(criterion: &mut Criterion) {
    for (name, fen, depth) in POSITIONS {
        let mut group = criterion.benchmark_group(name);
        group.sample_size(10);
        let mut measure = |label: &str, count: &dyn Fn(u32) -> u64| {
            let leaves = count(depth);
            group.throughput(Throughput::Elements(leaves));
            group.bench_function(label, |bencher| bencher.iter(|| count(black_box(depth))));
            leaves
        };
        let leaves = [Variant::Shatren, Variant::Chadarangam, Variant::Chess].map(|variant| {
            let position = Position::from_fen(variant.into(), fen).unwrap();
            measure(&format!("ettu {variant}"), &|depth| ettu_core::perft(&position, depth))
        });
        let cozy: cozy_chess::Board = fen.parse().unwrap();
        let shakmaty: Chess = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        assert_eq!(measure("cozy-chess", &|depth| cozy_perft(&cozy, depth)), leaves[2]);
        assert_eq!(measure("shakmaty", &|depth| shakmaty::perft(&shakmaty, depth)), leaves[2]);
    }
}

criterion_group!(benches, perft);
criterion_main!(benches);

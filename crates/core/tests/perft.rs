//! Leaf counts: the published ones for chess and Chess960, and those of an independent model for the Indian games.

use ettu_core::{Position, perft, perft_divide};

#[test]
fn counts_match() {
    for line in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let [rules, fen, depth, count] = line.split(';').collect::<Vec<_>>()[..] else { panic!("bad line: {line}") };
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(perft(&position, depth.parse().unwrap()).to_string(), count, "{line}");
    }
}

#[test]
fn the_parallel_count_adds_up_and_can_be_stopped() {
    let position = Position::from_fen("chess".parse().unwrap(), "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -").unwrap();
    let shares = perft_divide(&position, 6, &|| false).unwrap();
    assert_eq!((shares.len(), shares.iter().map(|share| share.1).sum()), (14, 11_030_083_u64));
    assert_eq!(perft_divide(&position, 30, &|| true), None);
}

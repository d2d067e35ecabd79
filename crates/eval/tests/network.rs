//! What the network's inputs tell apart, that all ways to a score agree, and its file.

use std::array::from_fn;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use ettu_core::{Bitboard, Color, PieceSet, Position, Rules, Switch, Variant};
use ettu_eval::network::features::{self, PLAIN_PLANES};
use ettu_eval::network::head::{Head, Unit};
use ettu_eval::network::{Accumulators, Block, Buckets, Instructions, Scene, Shape};
use ettu_eval::{Network, NetworkError};
use fastrand::Rng;

fn random_network(width: usize, buckets: usize, spread: i16) -> Network {
    let (mut rng, shape) =
        (Rng::with_seed(1), Shape::new(PieceSet::Chess, width, Buckets::standard(buckets).unwrap()).unwrap());
    let rows = (0..features::inputs(buckets) * shape.blocks()).map(|_| Block(from_fn(|_| rng.i16(-spread..=spread))));
    let rows = rows.collect();
    let head = |_| {
        let mut head = Head::new(width);
        for unit in 0..2 * width {
            head.set(unit, Unit { direct: rng.i8(..), first: from_fn(|_| rng.i8(..) / rng.i8(1..20)) });
        }
        head.bias = rng.i32(-9000..9000);
        bytemuck::cast_slice_mut(std::slice::from_mut(&mut head.tail)).fill_with(|| rng.f32() - 0.5);
        head
    };
    Network::new(shape, rows, from_fn(head))
}

fn random_rules(variant: Variant, rng: &mut Rng) -> Rules {
    let switch = *rng.choice(Switch::ALL).unwrap();
    Rules::from(variant).with(switch, rng.choice(switch.values()).unwrap()).unwrap_or(variant.into())
}

fn inputs(position: &Position, buckets: &Buckets) -> [Vec<usize>; 2] {
    [position.turn(), !position.turn()].map(|viewer| {
        let mut inputs: Vec<usize> = Scene::new(position, buckets).all_inputs(viewer).collect();
        inputs.sort();
        inputs
    })
}

/// The manual's arithmetic, with no vectors and no updates, and its floats in another order.
fn plain_score(network: &Network, position: &Position) -> f64 {
    let (shape, head) = (network.shape(), &network.heads()[features::head(position)]);
    let sums = inputs(position, &shape.buckets).map(|inputs| {
        let mut sums = vec![0_i16; 2 * shape.width];
        for input in inputs {
            let row = network.row(input).iter().flat_map(|block| block.0);
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum = sum.wrapping_add(weight));
        }
        sums
    });
    let (mut direct, mut first) = (0, head.tail.first_biases.map(f64::from));
    for (number, unit) in head.units().enumerate() {
        let sum = |half: usize| i32::from(sums[number / 64 % 2][number / 128 * 128 + half + number % 64].clamp(0, 255));
        direct += sum(0) * sum(64) * i32::from(unit.direct);
        for (output, weight) in first.iter_mut().zip(unit.first) {
            *output += f64::from(sum(0) * sum(64) / 512 * i32::from(weight)) / (127.0 * 128.0);
        }
    }
    let inputs = [first, first.map(|output| output * output)].concat();
    let through_layers = (0..32).map(|output| {
        let terms = inputs.iter().zip(head.tail.second).map(|(it, row)| it.clamp(0.0, 1.0) * f64::from(row[output]));
        let sum = terms.sum::<f64>() + f64::from(head.tail.second_biases[output]);
        sum.clamp(0.0, 1.0) * f64::from(head.tail.last[output])
    });
    200.0 * (f64::from(direct / 255 + head.bias) / (255.0 * 64.0) + through_layers.sum::<f64>())
}

#[test]
fn every_instruction_set_gives_the_plain_score_however_lazily_it_is_asked() {
    // The wide spread makes the sums overflow, as a hostile file could.
    for network in
        [random_network(128, 8, 60), random_network(256, 1, 60), random_network(384, 4, 25_000)].map(Arc::new)
    {
        let mut rng = Rng::with_seed(2);
        let mut all: Vec<_> = Instructions::available()
            .map(|(name, set)| (name, Accumulators::new(Arc::clone(&network), 300, set)))
            .collect();
        for &variant in Variant::ALL.iter().cycle().take(12) {
            // A line need not start at ply 0, and what is before it is then left over from another.
            let (first, mut line) = (rng.usize(..3) * 40, vec![Position::start(random_rules(variant, &mut rng))]);
            all.iter_mut().for_each(|(_, accumulators)| accumulators.follow(None, first, &line[0]));
            for _ in 0..220 {
                line.truncate(line.len().saturating_sub(usize::from(rng.u8(..8) == 0) * 2).max(1));
                let before = line[line.len() - 1];
                let mv = rng.choice(before.legal_moves()).filter(|_| rng.u8(..20) > 0);
                line.push(mv.map_or(before.pass().unwrap_or(before), |mv| before.play(mv)));
                let asked = rng.bool().then(|| line.len() - 1 - rng.usize(..4) / 3);
                let follow = |(_, accumulators): &mut (_, Accumulators)| {
                    accumulators.follow(mv, first + line.len() - 1, &line[line.len() - 1]);
                    asked.map(|ply| accumulators.score(first + ply, &line[ply]))
                };
                let scores: Vec<_> = all.iter_mut().filter_map(follow).collect();
                if let Some(expected) = asked.map(|ply| plain_score(&network, &line[ply])) {
                    assert!(scores.iter().all(|&score| score == scores[0]), "{scores:?} {line:?}");
                    assert!((f64::from(scores[0]) - expected).abs() < 1.02, "{scores:?}, {expected}: {line:?}");
                }
            }
        }
    }
}

#[test]
fn a_pawn_that_a_capture_would_make_a_queen_has_a_plane_of_its_own() {
    let is_beside_queen = |rules: &str, fen: &str, square: &str| {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        usize::from(Scene::new(&position, &Buckets::ONE).man(square.parse().unwrap()).plane) >= PLAIN_PLANES
    };
    assert!(is_beside_queen("shatren", "3r4/2P3k1/8/8/8/8/6K1/8 w - -", "c7"));
    assert!(!is_beside_queen("shatren", "4r3/1k3P2/8/8/8/8/1K6/8 w - -", "f7"));
    assert!(!is_beside_queen("shatren", "3r4/2P3k1/8/8/8/8/6K1/7Q w - -", "c7"));
    assert!(is_beside_queen("chadarangam", "4r3/1k3P2/8/8/8/8/1K6/8 w - -", "f7"));
    assert!(!is_beside_queen("chess", "3r4/2P3k1/8/8/8/8/6K1/8 w - -", "c7"));
}

/// What the rules say of a position, with files counted from the side that `mirror` gives: each move, what it
/// promotes to and the leap rights after it; what every file makes of a pawn; and who wins a stalemate.
fn behaviour(position: &Position, mirror: usize) -> impl PartialEq + std::fmt::Debug + use<> {
    let describe = |mv: ettu_core::Move| {
        let rights = Color::ALL.map(|color| position.play(mv).may_leap(color));
        (mv.from().index() ^ mirror, mv.to().index() ^ mirror, mv.promotion(), rights)
    };
    let moves: BTreeSet<_> = position.legal_moves().into_iter().map(describe).collect();
    let promotions = Color::ALL.map(|color| {
        let files = (0..8).map(|file| position.promotion_on(color, file ^ mirror as u8));
        files.filter(|_| position.pieces(color, ettu_core::Kind::Pawn).any()).collect::<Vec<_>>()
    });
    (moves, promotions, position.rules().stalemate_wins())
}

#[test]
fn positions_that_the_rules_tell_apart_have_different_inputs() {
    let (mut rng, mut twins) = (Rng::with_seed(3), 0);
    for game in 0..150 {
        let next = |position: Position, _| rng.choice(position.legal_moves()).map_or(position, |mv| position.play(mv));
        let mut setup = (0..2 * game).fold(Position::start(Variant::Shatren.into()), next).setup();
        (setup.castling, setup.leap_rights) = (Bitboard::EMPTY, [rng.bool(), rng.bool()]);
        let mut seen = HashMap::new();
        for (&variant, mirror) in Variant::ALL.iter().cycle().take(60).flat_map(|variant| [(variant, 0), (variant, 7)])
        {
            let mut twin = setup.clone();
            twin.board = from_fn(|square| setup.board[square ^ mirror]);
            let Ok(position) = Position::from_setup(random_rules(variant, &mut rng), &twin) else { continue };
            if let Some((other, its_mirror)) =
                seen.insert((position.rules().pieces(), inputs(&position, &Buckets::ONE)), (position, mirror))
            {
                assert_eq!(behaviour(&position, mirror), behaviour(&other, its_mirror), "{position:?} {other:?}");
                twins += usize::from(mirror != its_mirror);
            }
        }
    }
    assert!(twins > 1000, "the mirror should still halve what there is to learn: {twins}");
}

#[test]
fn a_network_file_comes_back_whole_or_is_refused() {
    let network = random_network(128, 2, i16::MAX);
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
    assert_eq!(Network::from_bytes(&random_network(256, 1, 9).to_bytes()).unwrap(), random_network(256, 1, 9));

    let mut heads = network.heads().clone();
    heads[3].tail.last[5] = f32::NAN;
    let rows = (0..features::inputs(2)).flat_map(|input| network.row(input)).copied().collect();
    let refusal = Network::from_bytes(&Network::new(network.shape(), rows, heads).to_bytes()).unwrap_err();
    assert!(refusal.to_string().contains("out of range"));

    let with_byte = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 4;
        Network::from_bytes(&bytes)
    };
    assert!(matches!(with_byte(0), Err(NetworkError::NotANetwork)));
    assert!(matches!(with_byte(8), Err(NetworkError::Version(7))));
    assert!((12..90).chain([5000, bytes.len() - 1]).all(|at| matches!(with_byte(at), Err(NetworkError::Damaged(_)))));
    assert!((0..90).chain([9000, bytes.len() - 1]).all(|length| Network::from_bytes(&bytes[..length]).is_err()));
}

//! What the network's inputs tell apart, that all ways to a score agree, and its file.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use ettu_core::{Bitboard, Color, Position, Rules, Switch, Variant};
use ettu_eval::network::features::{self, PLAIN_PLANES};
use ettu_eval::network::{Accumulators, Buckets, Instructions, MAX_HEAD_WEIGHT, Scene, Shape};
use ettu_eval::{Network, NetworkError};
use fastrand::Rng;

fn random_network(width: usize, buckets: usize, spread: i16) -> Network {
    let (mut rng, shape) = (Rng::with_seed(1), Shape::new(width, Buckets::standard(buckets).unwrap()).unwrap());
    Network::from_rows(shape, [1, -2, 3, -4, 5, -6, 7, -8].map(|bias| bias * 1000), |row, weights| {
        let spread = if row < features::inputs(buckets) { spread } else { MAX_HEAD_WEIGHT };
        weights.fill_with(|| rng.i16(-spread..=spread));
    })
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

/// The manual's arithmetic, with no vectors and no updates.
fn plain_score(network: &Network, rows: &[&[i16]], position: &Position) -> i32 {
    let (shape, head, mut total) = (network.shape(), features::head(position), 0);
    for (view, inputs) in inputs(position, &shape.buckets).into_iter().enumerate() {
        let mut sums = vec![0_i16; shape.width];
        for input in inputs {
            sums.iter_mut().zip(rows[input]).for_each(|(sum, &weight)| *sum = sum.wrapping_add(weight));
        }
        let weights = rows[features::inputs(shape.buckets.count()) + 2 * head + view];
        total +=
            sums.iter().zip(weights).map(|(&sum, &w)| i64::from(sum.clamp(0, 255)).pow(2) * i64::from(w)).sum::<i64>();
    }
    ((total / 255 + i64::from(network.head_biases()[head])) * 200 / (255 * 64)) as i32
}

#[test]
fn every_instruction_set_gives_the_plain_score_however_lazily_it_is_asked() {
    // The wide spread makes the sums overflow, as a hostile file could.
    for network in
        [random_network(128, 8, 60), random_network(256, 1, 60), random_network(384, 4, 25_000)].map(Arc::new)
    {
        let (mut rng, rows): (_, Vec<_>) = (Rng::with_seed(2), network.rows().collect());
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
                let expected = asked.map(|ply| plain_score(&network, &rows, &line[ply]));
                for (name, accumulators) in &mut all {
                    accumulators.follow(mv, first + line.len() - 1, &line[line.len() - 1]);
                    assert_eq!(
                        asked.map(|ply| accumulators.score(first + ply, &line[ply])),
                        expected,
                        "{name} {line:?}"
                    );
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
            twin.board = std::array::from_fn(|square| setup.board[square ^ mirror]);
            let Ok(position) = Position::from_setup(random_rules(variant, &mut rng), &twin) else { continue };
            if let Some((other, its_mirror)) = seen.insert(inputs(&position, &Buckets::ONE), (position, mirror)) {
                assert_eq!(behaviour(&position, mirror), behaviour(&other, its_mirror), "{position:?} {other:?}");
                twins += usize::from(mirror != its_mirror);
            }
        }
    }
    assert!(twins > 1000, "the mirror should still halve what there is to learn: {twins}");
}

#[test]
fn a_network_file_comes_back_whole_or_is_refused() {
    let network = random_network(128, 2, 500);
    let bytes = network.to_bytes();
    assert_eq!(Network::from_bytes(&bytes).unwrap(), network);
    assert_eq!(Network::from_bytes(&random_network(256, 1, 9).to_bytes()).unwrap(), random_network(256, 1, 9));

    let with_byte = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 4;
        Network::from_bytes(&bytes)
    };
    assert!(matches!(with_byte(0), Err(NetworkError::NotANetwork)));
    assert!(matches!(with_byte(8), Err(NetworkError::Version(6))));
    assert!((12..70).chain([5000, bytes.len() - 1]).all(|at| matches!(with_byte(at), Err(NetworkError::Damaged(_)))));
    assert!((0..70).chain([bytes.len() - 1]).all(|length| Network::from_bytes(&bytes[..length]).is_err()));
}

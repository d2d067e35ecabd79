use bytemuck::{cast_slice, cast_slice_mut};
use ettu_core::{PieceSet, Position};
use ettu_eval::Network;
use ettu_eval::network::features;
use ettu_eval::network::{Accumulators, BLOCK, Buckets, Instructions, Scene, Shape, UNITS};
use fastrand::Rng;

use super::gradient::{HEAD_UNIT, Weights};
use super::layers::{BY_SUM_UNIT, COST_OF_ACTIVITY, Layers, Pieces};
use super::sample::expected_points;
use super::*;

fn shape(width: usize, buckets: usize) -> Shape {
    Shape::new(PieceSet::Chess, width, Buckets::standard(buckets).unwrap()).unwrap()
}

/// Positions of random games: chess, Shatren and Chadarangam in turn.
fn positions() -> Vec<Position> {
    let mut rng = Rng::with_seed(1);
    let play = |(plies, rules): (usize, &str)| {
        let next = |position: Position, _| rng.choice(position.legal_moves()).map_or(position, |mv| position.play(mv));
        (0..plies).fold(Position::start(rules.parse().unwrap()), next)
    };
    (0..150).zip(["chess", "shatren", "chadarangam"].into_iter().cycle()).map(play).collect()
}

fn scores(network: Network) -> Vec<i32> {
    let mut accumulators = Accumulators::new(network.into(), 0, Instructions::chosen());
    let score = |position: &Position| {
        accumulators.follow(None, 0, position);
        accumulators.score(0, position)
    };
    positions().iter().map(score).collect()
}

fn format_1() -> Network {
    Network::from_bytes(&std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version1.nnue")).unwrap()).unwrap()
}

fn grown(network: &Network, shape: Shape) -> Option<Model> {
    Some(Model::new(shape, start::grown(network, shape, &mut Rng::with_seed(1))?))
}

fn random(shape: Shape) -> Model {
    Model::new(shape, start::random(shape, &mut Rng::with_seed(1)))
}

/// Steps towards a target for each position, and returns the loss before each step.
fn train(model: &mut Model, target: impl Fn(usize) -> f32, steps: usize, rate: f32, keep_chess: bool) -> Vec<f64> {
    let samples: Vec<Sample> =
        positions().iter().enumerate().map(|(n, position)| Sample::new(position, target(n))).collect();
    let mut learners = [Learner::new(model.weights().shape)];
    let step = |_| {
        let loss = learners[0].learn(model.weights(), &samples.iter().collect::<Vec<_>>());
        model.step(&mut learners, Pace { rate, keep_chess, positions: 1 });
        loss
    };
    (0..steps).map(step).collect()
}

fn trained_with_buckets() -> Model {
    let mut model = random(shape(128, 4));
    let losses = train(&mut model, |n| (n % 5) as f32 / 4.0, 60, 0.01, false);
    assert!(losses[59] < losses[0] / 20.0, "{losses:?}");
    model
}

#[test]
fn a_network_grows_with_no_change_to_any_score() {
    let network = format_1();
    let larger = grown(&network, shape(384, 4)).unwrap().network();
    assert_eq!((larger.shape(), scores(larger.clone())), (shape(384, 4), scores(network)));
    assert!(grown(&larger, shape(256, 4)).is_none() && grown(&larger, shape(384, 2)).is_none());
}

#[test]
fn a_trained_network_is_a_start_that_loses_nothing() {
    let network = trained_with_buckets().network();
    assert_eq!(grown(&network, network.shape()).unwrap().network(), network);
    assert_eq!(scores(grown(&network, shape(256, 8)).unwrap().network()), scores(network));
}

#[test]
fn tidying_sorts_the_units_and_renews_the_idle_ones_with_no_change_to_any_score() {
    let activity = |network: &Network| {
        let (model, positions) = (grown(network, network.shape()).unwrap(), positions());
        let samples: Vec<_> = positions.iter().map(|position| Sample::new(position, 0.5)).collect();
        Learner::new(network.shape()).activity(model.weights(), &samples.iter().collect::<Vec<_>>())
    };
    let sound = trained_with_buckets().network();
    let mut rows: Vec<_> = (0..features::inputs(4)).flat_map(|input| sound.row(input)).copied().collect();
    rows[0].0[..20].fill(-9000);
    let network = Network::new(sound.shape(), rows, sound.heads().clone());
    // A unit can be too faint for a byte, and still add to the score directly.
    let before: Vec<f32> =
        (0..).zip(activity(&network)).map(|(unit, on)| if unit < 20 { on } else { on + 0.01 }).collect();
    let tidy = tidied(&network, &before, &mut Rng::with_seed(2));
    let after = activity(&tidy);
    assert!(after[..108].is_sorted_by(|one, next| one >= next), "{after:?}");
    assert!(before[..20] == [0.0; 20] && after[108..].iter().sum::<f32>() > 1.0, "{after:?}");
    assert_eq!(scores(tidy), scores(network));
}

#[test]
fn the_file_stores_a_difference_from_chess_once() {
    let bytes = trained_with_buckets().network().to_bytes().len();
    let (rows, heads) = (sharing::parameter_rows(4) * 2 * 128, 16 * Layers::strips(128) * BLOCK * 2);
    assert!(bytes < rows + heads, "{bytes}");
}

#[test]
fn the_equal_sums_and_empty_layers_of_an_older_network_come_to_life() {
    let mut model = grown(&format_1(), shape(128, 1)).unwrap();
    train(&mut model, |n| (n % 5) as f32 / 4.0, 20, 0.01, false);
    let network = model.network();
    let (left, right) = network.row(0)[0].0.split_at(UNITS);
    assert!(left != right && network.heads()[7].tail.last.iter().any(|weight| weight.abs() > 0.01));
}

#[test]
fn the_trainer_scores_as_the_engine_does() {
    let model = trained_with_buckets();
    for (position, score) in positions().iter().zip(scores(model.network())) {
        let sample = Sample::new(position, expected_points(score as f32));
        // The engine rounds to a centipawn, which is up to 1/600 of a point.
        assert!(Learner::new(model.weights().shape).loss(model.weights(), &[&sample]) < 3e-6, "{position:?}");
    }
}

#[test]
fn the_indian_games_can_be_learned_with_no_change_to_chess() {
    let mut model = grown(&format_1(), shape(128, 2)).unwrap();
    let before = scores(model.network());
    train(&mut model, |_| 1.0, 5, 0.1, true);
    let after = scores(model.network());
    let of = |scores: &[i32], game: usize| scores.iter().skip(game).step_by(3).copied().collect::<Vec<_>>();
    assert_eq!(of(&after, 0), of(&before, 0));
    assert!([1, 2].into_iter().all(|game| of(&after, game).iter().sum::<i32>() > of(&before, game).iter().sum()));
}

/// The logit of the manual's formulas with no rounding, and the sum of the units.
fn smooth_pass(sums: &[Vec<f64>; 2], layers: &mut Layers) -> (f64, f64) {
    let Pieces { tail, bias, direct, first } = layers.pieces();
    let (mut logit, mut activity, mut outputs) = (f64::from(*bias), 0.0, tail.first_biases.map(f64::from));
    for (number, (&direct, first)) in direct.iter().zip(first).enumerate() {
        let sum =
            |half: usize| sums[number / UNITS % 2][number / BLOCK * BLOCK + half + number % UNITS].clamp(0.0, 1.0);
        let unit = sum(0) * sum(UNITS);
        (logit, activity) = (logit + unit * f64::from(direct), activity + unit);
        outputs.iter_mut().zip(first).for_each(|(output, weight)| *output += unit * f64::from(*weight));
    }
    let inputs = [outputs, outputs.map(|output| output * output)].concat();
    for (output, (&bias, &last)) in tail.second_biases.iter().zip(&tail.last).enumerate() {
        let terms = inputs.iter().zip(&tail.second).map(|(it, row)| it.clamp(0.0, 1.0) * f64::from(row[output]));
        logit += (terms.sum::<f64>() + f64::from(bias)).clamp(0.0, 1.0) * f64::from(last);
    }
    (logit, activity)
}

/// For each sample, the slopes by the head and by the bias row beside those that a small step shows.
fn slopes(weights: &Weights, network: &Network, position: &Position, score: i32) -> [Vec<(f64, f64)>; 2] {
    let sample = Sample::new(position, expected_points(score as f32 - 40.0));
    let (mut learner, expected) = (Learner::new(weights.shape), f64::from(expected_points(score as f32)));
    learner.learn(weights, &[&sample]);
    let by_logit = 2.0 * (expected - f64::from(sample.target())) * expected * (1.0 - expected);
    let (scene, head) = (Scene::new(position, &weights.shape.buckets), features::head(position));
    let sums = [position.turn(), !position.turn()].map(|viewer| {
        let weight = |input, lane: usize| f64::from(network.row(input)[lane / BLOCK].0[lane % BLOCK]);
        let sum = |lane| scene.all_inputs(viewer).map(|input| weight(input, lane)).sum::<f64>() / 255.0;
        (0..2 * weights.shape.width).map(sum).collect::<Vec<_>>()
    });
    let loss = |sums: &[Vec<f64>; 2], mut layers: Layers| {
        let (logit, activity) = smooth_pass(sums, &mut layers);
        by_logit * logit + f64::from(COST_OF_ACTIVITY) * activity
    };
    let (layers, step) = (&weights.layers[head], 1.0 / 8192.0);
    let base = loss(&sums, layers.clone());
    let by_head =
        cast_slice::<_, i32>(&learner.gradient.heads[head]).iter().enumerate().step_by(7).map(|(at, &found)| {
            let mut moved = layers.clone();
            cast_slice_mut::<_, f32>(&mut moved.0)[at] += step as f32;
            (f64::from(found as f32 * HEAD_UNIT), (loss(&sums, moved) - base) / step)
        });
    let by_bias = (0..sums[0].len()).map(|lane| {
        let mut moved = sums.clone();
        moved.iter_mut().filter(|sums| sums[lane] > 0.0).for_each(|sums| sums[lane] += step);
        let found = learner.gradient.columns[lane / BLOCK][sharing::BIAS].0[lane % BLOCK];
        (f64::from(found as f32 * BY_SUM_UNIT), (loss(&moved, layers.clone()) - base) / step)
    });
    [by_head.collect(), by_bias.collect()]
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let mut model = random(shape(128, 4));
    train(&mut model, |n| (n % 5) as f32 / 4.0, 8, 0.005, false);
    let (network, mut squares) = (model.network(), [(0.0, 0.0); 2]);
    for (position, score) in positions().iter().zip(scores(network.clone())).step_by(8) {
        for ((error, size), slopes) in squares.iter_mut().zip(slopes(model.weights(), &network, position, score)) {
            *error += slopes.iter().map(|(found, expected)| (found - expected).powi(2)).sum::<f64>();
            *size += slopes.iter().map(|(_, expected)| expected.powi(2)).sum::<f64>();
        }
    }
    assert!(squares.iter().all(|(error, size)| (error / size).sqrt() < 0.1), "{squares:?}");
}

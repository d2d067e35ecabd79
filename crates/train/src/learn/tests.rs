use ettu_core::Position;
use ettu_eval::Network;
use ettu_eval::network::features::{self, HEADS};
use ettu_eval::network::{Accumulators, Buckets, CENTIPAWNS_PER_LOGIT, Instructions, Scene, Shape};
use fastrand::Rng;

use super::gradient::{BIAS_UNIT, HEAD_UNIT, INPUT_UNIT};
use super::sample::sigmoid;
use super::strip::LANES;
use super::*;

fn shape(width: usize, buckets: usize) -> Shape {
    Shape::new(width, Buckets::standard(buckets).unwrap()).unwrap()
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
    assert_eq!(grown(&network, network.shape()).unwrap().network(), network);
    let larger = grown(&network, shape(384, 4)).unwrap().network();
    assert_eq!((larger.shape(), scores(larger.clone())), (shape(384, 4), scores(network)));
    assert!(grown(&larger, shape(256, 4)).is_none() && grown(&larger, shape(384, 2)).is_none());
}

#[test]
fn a_start_with_buckets_keeps_chess_exactly_and_the_rest_to_within_rounding() {
    let network = trained_with_buckets().network();
    let again = grown(&network, shape(128, 8)).unwrap().network();
    for (n, (before, after)) in scores(network).into_iter().zip(scores(again)).enumerate() {
        assert!(
            (before - after).abs() <= if n % 3 == 0 { 0 } else { 10 + before.abs() / 50 },
            "{n}: {before}, {after}"
        );
    }
}

#[test]
fn the_trainer_scores_as_the_engine_does() {
    let model = trained_with_buckets();
    for (position, score) in positions().iter().zip(scores(model.network())) {
        let sample = Sample::new(position, sigmoid(score as f32 / CENTIPAWNS_PER_LOGIT as f32));
        // The engine rounds to a centipawn, which is up to 1/800 of a point.
        assert!(Learner::new(model.weights().shape).loss(model.weights(), &[&sample]) < 2e-6, "{position:?}");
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

/// The network and the chain rule in plain floating point, one sample at a time.
fn float_gradient(network: &Network, position: &Position, target: f32, gradient: &mut [Vec<f32>]) {
    let (rows, shape, head): (Vec<&[i16]>, _, _) =
        (network.rows().collect(), network.shape(), features::head(position));
    let (scene, first_head) = (Scene::new(position, &shape.buckets), rows.len() - 2 * HEADS + 2 * head);
    let inputs = [position.turn(), !position.turn()].map(|viewer| scene.all_inputs(viewer).collect::<Vec<_>>());
    let units = || (0..2).flat_map(|view| (0..shape.width).map(move |unit| (view, unit)));
    let hidden = |view: usize, unit: usize| {
        (inputs[view].iter().map(|&input| f32::from(rows[input][unit])).sum::<f32>() / 255.0).clamp(0.0, 1.0)
    };
    let weight = |view: usize, unit: usize| f32::from(rows[first_head + view][unit]) / 64.0;
    let logit: f32 = units().map(|(view, unit)| hidden(view, unit).powi(2) * weight(view, unit)).sum();
    let expected = sigmoid(logit + network.head_biases()[head] as f32 / (255.0 * 64.0));
    let slope = 2.0 * (expected - target) * expected * (1.0 - expected);
    gradient[rows.len()][head] += slope;
    for (view, unit) in units() {
        let hidden = hidden(view, unit);
        gradient[first_head + view][unit] += slope * hidden * hidden;
        for &input in inputs[view].iter().filter(|_| hidden < 1.0) {
            gradient[input][unit] += slope * weight(view, unit) * 2.0 * hidden;
        }
    }
}

#[test]
fn the_gradient_in_integers_is_that_of_floating_point() {
    let model = grown(&Network::built_in(), shape(Network::built_in().shape().width, 4)).unwrap();
    let (network, mut learner) = (model.network(), Learner::new(model.weights().shape));
    let mut expected = vec![vec![0.0; network.shape().width]; learner.touched.len()];
    // Errors of the size that a trained network makes, where rounding matters most.
    let targets = scores(network.clone()).into_iter().zip([-40, 25].into_iter().cycle());
    let targets = targets.map(|(score, error)| sigmoid((score + error) as f32 / 200.0));
    let samples: Vec<Sample> =
        positions().iter().zip(targets).map(|(position, target)| Sample::new(position, target)).collect();
    for (position, sample) in positions().iter().zip(&samples) {
        float_gradient(&network, position, sample.target(), &mut expected);
    }
    learner.learn(model.weights(), &samples.iter().collect::<Vec<_>>());
    let (heads, biases) = (expected.len() - 1 - 2 * HEADS, expected.len() - 1);
    for (rows, unit) in [(0..heads, INPUT_UNIT), (heads..biases, HEAD_UNIT), (biases..biases + 1, BIAS_UNIT)] {
        let (mut error, mut size) = (0.0, 0.0);
        for row in rows {
            for (lane, &expected) in expected[row].iter().enumerate() {
                error += (learner.gradient[lane / LANES][row].0[lane % LANES] as f32 * unit - expected).powi(2);
                size += expected.powi(2);
            }
        }
        assert!((error / size).sqrt() < 0.05, "{error} against {size}");
    }
}

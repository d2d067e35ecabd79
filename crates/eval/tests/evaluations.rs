//! What each evaluation knows.

use ettu_core::{Move, Piece, PieceSet, Position, Rules, Switch, Variant};
use ettu_eval::{Chances, Evaluation, Evaluator, Network};
use fastrand::Rng;

fn score(evaluation: &Evaluation, rules: &str, fen: &str) -> i32 {
    evaluation.evaluate(&Position::from_fen(rules.parse().unwrap(), fen).unwrap())
}

/// The positions of random games under random rules, each with its ply and the move that led to it.
fn random_positions() -> Vec<(usize, (Option<Move>, Position))> {
    let (mut rng, mut positions) = (Rng::with_seed(2), Vec::new());
    for &variant in Variant::ALL.iter().cycle().take(24) {
        let switch = *rng.choice(Switch::ALL).unwrap();
        let rules = Rules::from(variant).with(switch, rng.choice(switch.values()).unwrap()).unwrap_or(variant.into());
        let next =
            |(_, position): &(_, Position)| rng.choice(position.legal_moves()).map(|mv| (Some(mv), position.play(mv)));
        positions.extend(std::iter::successors(Some((None, Position::start(rules))), next).take(200).enumerate());
    }
    positions
}

#[test]
fn no_evaluation_prefers_a_colour() {
    for (_, (_, position)) in random_positions().into_iter().step_by(7) {
        let (setup, mut flipped) = (position.setup(), ettu_core::Setup::default());
        flipped.board =
            std::array::from_fn(|square| setup.board[square ^ 56].map(|piece| Piece { color: !piece.color, ..piece }));
        (flipped.turn, flipped.leap_rights) = (!setup.turn, [setup.leap_rights[1], setup.leap_rights[0]]);
        let flipped = Position::from_setup(position.rules(), &flipped).unwrap();
        for evaluation in [Evaluation::default(), Evaluation::Handcrafted, Evaluation::Traditional] {
            assert_eq!(evaluation.evaluate(&position), evaluation.evaluate(&flipped), "{evaluation:?} {position:?}");
        }
    }
}

#[test]
fn the_evaluations_know_the_rules() {
    for evaluation in [Evaluation::default(), Evaluation::Handcrafted] {
        let prefers = |better: (&str, &str), worse: (&str, &str)| {
            let [high, low] = [better, worse].map(|(rules, fen)| score(&evaluation, rules, fen));
            assert!(high > low, "{evaluation:?}: {high} for {better:?}, {low} for {worse:?}");
        };
        let rooks = |passer: &str, rights: &str| format!("r5k1/5ppp/{passer}/8/8/8/5PPP/R5K1 w {rights} -");
        prefers(("shatren", &rooks("3P4", "-")), ("shatren", &rooks("4P3", "-")));
        prefers(("chadarangam", &rooks("4P3", "-")), ("chadarangam,KingFile=none", &rooks("4P3", "-")));
        prefers(("shatren", &rooks("8", "K")), ("shatren", &rooks("8", "k")));
        prefers(("chadarangam", &rooks("8", "K")), ("chadarangam", &rooks("8", "k")));
        let with_queens = "q5k1/5ppp/3P4/8/8/8/5PPP/Q5K1 w - -";
        prefers(("shatren,Promotion=file", with_queens), ("shatren", with_queens));
        let two_knights = "8/8/8/3k4/8/8/8/1N2K1N1 w - -";
        assert!(score(&evaluation, "chadarangam", two_knights) > 1000);
        assert_eq!(score(&evaluation, "chess", two_knights), 0);
    }
}

#[test]
fn the_traditional_values_are_those_of_the_text() {
    let with = |first_rank: &str, second: &str| {
        score(&Evaluation::Traditional, "chadarangam", &format!("6k1/p7/8/8/8/8/{second}/{first_rank} w - -")) + 100
    };
    assert_eq!(["N6K", "B6K", "R6K", "Q6K"].map(|rank| with(rank, "8")), [300, 300, 600, 1300]);
    assert_eq!(with("7K", "P7"), 100);
    assert!(with("7K", "6PP") >= with("N6K", "8"));
}

#[test]
fn a_ferz_and_an_alfil_are_worth_far_less_than_a_knight() {
    for evaluation in [Evaluation::Handcrafted, Evaluation::Traditional] {
        let with = |piece| score(&evaluation, "shatranj", &format!("r5k1/5ppp/8/8/8/4{piece}3/5PPP/R5K1 w"));
        let [alfil, ferz, knight, rook] = ['B', 'Q', 'N', 'R'].map(with);
        assert!([50, alfil, ferz, knight - 100, rook - 200].is_sorted(), "{alfil} {ferz} {knight} {rook}");
    }
}

#[test]
fn chances_add_up_and_follow_the_score() {
    for &variant in Variant::ALL {
        let position = Position::start(variant.into());
        let all = [i32::MIN, -300, -50, 0, 50, 300, i32::MAX].map(|score| Chances::new(score, &position));
        assert!(all.iter().all(|chances| chances.win + chances.draw + chances.loss == 1000));
        assert!(all.is_sorted_by(|a, b| a.win < b.win && a.loss > b.loss), "{all:?}");
        assert_eq!(all[3].win, all[3].loss);
        assert!(all[3].draw > all[3].win, "a draw is the likeliest end of a level game: {all:?}");
        // The fast games behind these two models are mostly decided.
        if !matches!(variant, Variant::Shatren | Variant::Chadarangam) {
            assert!(all[3].draw > 600, "most level games are drawn: {all:?}");
        }
    }
}

#[test]
fn in_the_indian_games_a_lead_of_two_pawns_mostly_wins() {
    for rules in ["shatren", "chadarangam"] {
        let position =
            Position::from_fen(rules.parse().unwrap(), "r1b3k1/ppp2ppp/8/8/8/8/PPP2PPP/R1B3K1 w - -").unwrap();
        let chances = Chances::new(200, &position);
        assert!((700..900).contains(&chances.win), "{rules}: {chances:?}");
    }
}

#[test]
fn each_set_of_pieces_is_scored_by_its_own_network_and_never_by_the_other() {
    let [chess, shatranj] = PieceSet::ALL.map(|pieces| Evaluation::Network(Network::built_in_for(pieces)));
    let mut evaluator = Evaluator::new(Evaluation::default(), 0);
    for (rules, own, other) in
        [("shatranj", &shatranj, &chess), ("shatren", &chess, &shatranj), ("chaturanga", &shatranj, &chess)]
    {
        let position = Position::from_fen(rules.parse().unwrap(), "1n4k1/pp6/8/8/8/8/PP6/3Q2K1 w - -").unwrap();
        let score = evaluator.evaluate(0, &position);
        assert!(score == own.evaluate(&position) && (score > 0) == (rules == "shatren"), "{rules}: {score}");
        assert_eq!(other.evaluate(&position), Evaluation::Handcrafted.evaluate(&position));
    }
}

//! What the evaluation claims against a bare king, held against the tables.

use ettu_core::{Color, Piece, Position, Rules, Setup};
use ettu_eval::Evaluation;
use ettu_tables::{Plan, Tables, Verdict};
use fastrand::Rng;

/// Only a known win scores more.
const CERTAINTY: i32 = 2000;

/// Of random positions with White to move and nothing at once at stake: how many are called won and how many of those
/// are not, then the same for those that score 0.
fn claims(tables: &Tables, rules: Rules, men: &str) -> [(usize, usize); 2] {
    let (mut rng, mut claims) = (Rng::with_seed(1), [(0, 0); 2]);
    for _ in 0..20_000 {
        let mut setup = Setup::default();
        setup.leap_rights = [rng.bool(), rng.bool()];
        men.chars().for_each(|letter| setup.board[rng.usize(..64)] = Piece::from_letter(letter));
        let Ok(position) = Position::from_setup(rules, &setup) else { continue };
        let is_attacked = (position.attacked_by(Color::Black) & position.by_color(Color::White)).any();
        if position.occupied().len() != men.len() || is_attacked {
            continue;
        }
        let (score, verdict) = (Evaluation::Handcrafted.evaluate(&position), tables.verdict(&position, true).unwrap());
        // Any search sees these.
        let is_won = verdict > Verdict::Draw && verdict < Verdict::Win(Some(8));
        for ((made, wrong), (is_made, is_wrong)) in
            claims.iter_mut().zip([(score > CERTAINTY, verdict <= Verdict::Draw), (score == 0, is_won)])
        {
            *made += usize::from(is_made);
            *wrong += usize::from(is_made && is_wrong);
        }
    }
    claims
}

#[test]
fn what_is_called_won_is_won() {
    for (rules, men) in [
        ("chess", "KRk"),
        ("chess", "KBNk"),
        ("shatren", "KRk"),
        ("shatren", "KNk"),
        ("chadarangam", "KNNk"),
        ("chaturanga", "KRk"),
        ("chaturanga,Stalemate=draw", "KRk"),
    ] {
        let [(made, wrong), _] = claims(&Tables::new(), rules.parse().unwrap(), men);
        assert!(made > 1000 && wrong * 500 < made, "{men} in {rules}: {wrong} of {made}");
    }
}

#[test]
fn what_is_called_drawn_is_drawn() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), "shatren,KingLeap=none".parse().unwrap());
    Plan::new(folder.path(), rules, &["KBPvK".parse().unwrap()]).unwrap().build().unwrap();
    let [_, (made, wrong)] = claims(&Tables::open(folder.path()).unwrap(), rules, "KBPk");
    assert!(made > 1000 && wrong == 0, "{wrong} of {made}");
}

#[test]
fn a_ferz_is_no_queen_and_two_alfils_are_no_pair_of_bishops() {
    for men in ["KQk", "KBBk", "KBNk"] {
        let [(called_won, _), _] = claims(&Tables::new(), "chaturanga".parse().unwrap(), men);
        assert_eq!(called_won, 0, "{men}");
    }
    for men in ["KQk", "KBk", "KNk", "KPk"] {
        let [_, (made, wrong)] = claims(&Tables::new(), "chaturanga,Stalemate=draw".parse().unwrap(), men);
        assert!(made > 1000 && wrong == 0, "{men}: {wrong} of {made}");
    }
}

#[test]
fn the_wrong_bishop_draws_unless_the_rules_give_another_way_to_win() {
    for (rules, fen, is_drawn) in [
        ("chess", "7k/8/8/7P/7P/8/4B3/4K3 w - -", true),
        ("chess", "k7/8/8/8/8/8/P7/K1B5 w - -", true),
        ("chess", "k7/8/8/8/8/8/P7/KB6 w - -", false),
        ("chess", "4k3/4b3/8/p7/8/8/8/1K6 b - -", false),
        ("chess", "4k3/5b2/8/p7/8/8/8/1K6 b - -", true),
        ("chadarangam", "k7/8/8/8/8/8/P7/K1B5 w - -", false),
        ("shatren", "k7/8/8/8/8/8/P7/K1B5 w - -", true),
        ("shatren", "k7/8/8/8/8/8/P7/K1B5 w K -", false),
    ] {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(Evaluation::default().evaluate(&position) == 0, is_drawn, "{position:?}");
    }
}

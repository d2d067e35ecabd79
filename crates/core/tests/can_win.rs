//! Who can still win, which decides a game lost on time.

use ettu_core::{Color, Kind, Piece, Position, Rules, Setup, Square};

#[test]
fn the_men_and_the_rights_say_who_can_win() {
    for (rules, fen, white_can_win) in [
        ("chess", "7K/8/8/8/8/8/8/r3k3 b - -", false),
        ("chess", "7k/8/8/8/8/8/8/R3K3 w - -", true),
        ("chess", "7k/7p/8/8/8/8/8/N3K3 w - -", true),
        ("chess", "7k/7q/8/8/8/8/8/N3K3 w - -", false),
        ("chess", "7k/8/8/8/8/8/8/NN2K3 w - -", true),
        ("chess", "7k/7r/8/8/8/8/8/1B2K3 w - -", false),
        ("chess", "7k/7n/8/8/8/8/8/1B2K3 w - -", true),
        ("chess", "7k/6b1/8/8/8/8/8/1B2K3 w - -", true),
        ("shatren", "7k/7b/8/8/8/8/8/4K3 w K -", true),
        ("shatren", "7k/7b/8/8/8/8/8/4K3 w Kk -", false),
        ("shatren", "7k/7r/8/8/8/8/8/4K3 w - -", false),
        ("shatren", "4P2k/7r/8/8/8/8/8/4K3 w - -", false),
        ("chadarangam", "7k/7p/8/8/8/8/8/4K3 w - -", true),
        ("chadarangam", "7k/7r/8/8/8/8/8/4K3 w K -", false),
        ("chadarangam", "7k/8/8/8/8/8/8/N3K3 w - -", true),
        ("shatren,Stalemate=win", "7k/8/8/8/8/8/8/4K3 w K -", true),
        ("shatren,Stalemate=win", "7k/8/8/8/8/8/8/4K3 w k -", false),
        ("shatranj", "7k/7r/8/8/8/8/8/B3K3 w - -", true),
        ("shatranj", "7k/8/8/8/8/8/3r4/4K3 w - -", false),
        ("chaturanga", "7k/8/8/8/8/8/8/B3K3 w - -", true),
        ("chaturanga", "7k/7r/8/8/8/8/8/4K3 w - -", false),
        ("chaturanga,Stalemate=draw", "7k/8/8/8/8/8/8/Q3K3 w - -", false),
        ("chaturanga,Stalemate=draw", "7k/7q/8/8/8/8/8/N3K3 w - -", true),
        ("shatren,BareKing=loss", "7k/7q/8/8/8/8/8/N3K3 w - -", true),
    ] {
        let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_eq!(position.can_win(Color::White), white_can_win, "{rules} {fen}");
    }
}

/// A few men crowded into a corner, where mates and stalemates are common.
fn crowded_corner(rules: Rules, rng: &mut fastrand::Rng) -> Option<Position> {
    let mut setup = Setup::default();
    (setup.turn, setup.leap_rights) = (rng.choice(Color::ALL)?, [rng.bool(), rng.bool()]);
    let kinds = [Kind::Pawn, Kind::Knight, Kind::Bishop, Kind::Bishop, Kind::Rook, Kind::Queen];
    let men = [(); 3].map(|()| Piece { color: Color::ALL[rng.usize(..2)], kind: kinds[rng.usize(..kinds.len())] });
    let kings = Color::ALL.map(|color| Piece { color, kind: Kind::King });
    for &piece in men[..rng.usize(..=3)].iter().chain(&kings) {
        setup.board[Square::new(rng.u8(..4), rng.u8(..4)).index()] = Some(piece);
    }
    Position::from_setup(rules, &setup).ok()
}

/// The winner of a finished game can win, so this shows by induction that a no is never wrong.
#[test]
fn no_move_gives_a_win_to_a_side_that_could_not_win() {
    let (mut rng, mut wins) = (fastrand::Rng::with_seed(1), 0);
    let rule_sets = "chess shatren chadarangam shatren,Stalemate=win chadarangam,Unpromotable=blocked shatranj chaturanga \
        chaturanga,Stalemate=draw shatranj,BareKing=draw shatren,BareKing=loss shatren,BareKing=loss,Stalemate=win";
    for rules in rule_sets.split(' ') {
        let rules: Rules = rules.parse().unwrap();
        let positions = (0..200_000).filter_map(|_| crowded_corner(rules, &mut rng));
        for position in positions.filter(|position| position.outcome().is_none()) {
            for after in position.legal_moves().iter().map(|&mv| position.play(mv)) {
                wins += usize::from(after.outcome().is_some_and(|outcome| outcome.winner.is_some()));
                for side in Color::ALL {
                    assert!(position.can_win(side) || !after.can_win(side), "{rules} {side} {}", position.fen());
                }
            }
        }
    }
    assert!(wins > 1000, "only {wins} wins were met");
}

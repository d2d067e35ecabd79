use ettu_core::Position;
use ettu_search::{Searcher, Signals};

use super::*;

/// The goal, the themes and the solution.
fn solved(rules: &str, fen: &str) -> Option<String> {
    let start = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
    let puzzle = Solver { searcher: &mut Searcher::new(), signals: &Signals::new(), nodes: 50_000 }.puzzle(&start)?;
    let (tags, solution) = (puzzle.record().tags, &puzzle.solution);
    let moves = solution.positions().iter().zip(solution.moves()).map(|(position, &mv)| position.san(mv));
    Some(format!("{}; {}; {}", tags.get("Goal")?, tags.get("Theme")?, Vec::from_iter(moves).join(" ")))
}

fn assert_found(rules: &str, fen: &str, beginning: &str) {
    let found = solved(rules, fen).unwrap_or_default();
    assert!(found.starts_with(beginning), "{fen}: {found}");
}

#[test]
fn a_solution_runs_to_its_last_blow_and_is_named_by_its_tactics() {
    for (rules, fen, expected) in [
        ("chess", "3r2k1/3r1ppp/8/8/8/Q7/5PPP/2R3K1 b - -", "win; mate in 2, sacrifice; Rd1+ Rxd1 Rxd1#"),
        ("chess", "8/p4p1R/3q2k1/3P2N1/1p2K3/8/5P2/8 w - -", "win; sacrifice, fork, material; Rh6+ Kxh6 Nxf7+"),
    ] {
        assert_found(rules, fen, expected);
    }
}

#[test]
fn two_good_moves_or_none_make_no_puzzle() {
    for (rules, fen) in [
        ("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - -"),
        ("chess", "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - -"),
        ("chess", "7k/8/8/8/8/P7/8/KR6 w - - 99 80"),
        ("shatren", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kk -"),
        ("chess", "k7/8/8/8/8/8/1q6/K7 w - -"),
        ("chess", "k7/1Q6/1K6/8/8/8/8/8 b - -"),
    ] {
        assert_eq!(solved(rules, fen), None, "{fen}");
    }
}

#[test]
fn a_puzzle_says_which_of_the_games_own_rules_it_turns_on() {
    for (rules, fen, expected) in [
        ("shatren", "4k3/ppp5/8/8/8/5q2/PPP5/R3K3 w K -", "win; leap, material; Kxf3"),
        ("chadarangam", "7k/8/8/8/2K5/8/p7/8 w K -", "draw; leap, defence, ending, quiet move; Kb2 a1=R Kxa1"),
        ("shatren", "RN2k2b/3p1pr1/1p5p/1P3p2/2P3n1/1r2PpP1/3B1P2/4K2R w k -", "win; leap check, mate in 1; Nc6#"),
        ("shatren", "8/8/5P2/6P1/4p3/2K2kP1/1pp4r/1R6 b - -", "win; promotion file, promotion, material; cxb1=N+"),
        ("chadarangam", "8/8/8/2B5/2K5/k7/8/8 b - -", "draw; stalemate, defence, ending; Kb2"),
        ("shatranj", "7k/8/8/3q4/8/2N5/8/K7 w - -", "win; baring, ending; Nxd5"),
        ("chadarangam", "q3k3/8/8/3N4/8/8/PP6/4K3 w - -", "win; fork, ending, material; Nc7+"),
    ] {
        assert_found(rules, fen, expected);
    }
}

#[test]
fn a_theme_is_read_as_people_type_it() {
    assert_eq!(" Leap-Check".parse(), Ok(Theme::LeapCheck));
    assert!("pin".parse::<Theme>().is_err_and(|error| error.contains("promotion-file, underpromotion")));
}

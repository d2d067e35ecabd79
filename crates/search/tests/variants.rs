//! Shortcuts that are sound in chess must not hide what wins in the Indian games.

use ettu_core::{Color, Ending, Game, Kind, Piece, Position, Rules, Setup};
use ettu_search::{Bound, Evaluation, Limits, MAX_SKILL, Score, Searcher, Signals};
use fastrand::Rng;

fn position(rules: &str, fen: &str) -> Position {
    Position::from_fen(rules.parse().unwrap(), fen).unwrap()
}

fn limits(change: impl FnOnce(&mut Limits)) -> Limits {
    let mut limits = Limits::default();
    change(&mut limits);
    limits
}

fn best(evaluation: Evaluation, rules: &str, fen: &str, depth: u32) -> (String, Score) {
    let (mut searcher, position) = (Searcher::new(), position(rules, fen));
    searcher.set_evaluation(evaluation);
    let report =
        searcher.search(&Game::new(position), &limits(|limits| limits.depth = Some(depth)), &Signals::new(), |_| {});
    (position.uci(report.best_move().unwrap()), report.score())
}

/// Whether the side to move can force a win within `plies`, by trying everything.
fn wins_within(position: &Position, plies: u32) -> bool {
    position.legal_moves().iter().map(|&mv| position.play(mv)).any(|next| match next.outcome() {
        Some(outcome) => outcome.winner.is_some(),
        None => {
            let still_wins = |after: Position| after.outcome().is_none() && wins_within(&after, plies - 2);
            plies >= 3 && next.legal_moves().iter().all(|&reply| still_wins(next.play(reply)))
        }
    })
}

fn sparse_position(rules: Rules, rng: &mut Rng) -> Option<Position> {
    let mut setup = Setup::default();
    setup.leap_rights = [rng.bool(), rng.u8(..4) == 0];
    let mut put = |square: usize, color, kind| setup.board[square] = Some(Piece { color, kind });
    put(rng.usize(56..59), Color::Black, Kind::King);
    put(rng.usize(32..56), Color::White, Kind::King);
    for color in [Color::White, Color::White, Color::Black].into_iter().take(rng.usize(1..=3)) {
        put(rng.usize(8..56), color, Kind::ALL[rng.usize(..color.pick(4, 1))]);
    }
    Position::from_setup(rules, &setup).ok().filter(|position| position.outcome().is_none())
}

#[test]
fn short_wins_are_found_and_none_is_invented() {
    let (mut searcher, mut rng) = (Searcher::new(), Rng::with_seed(1));
    searcher.set_hash(1).unwrap();
    for rules in ["chadarangam", "shatren", "shatren,Stalemate=win,Unpromotable=blocked"] {
        let mut wins = 0;
        for position in (0..900).filter_map(|_| sparse_position(rules.parse().unwrap(), &mut rng)) {
            let truth = [1, 2].into_iter().find(|&moves| wins_within(&position, 2 * moves as u32 - 1));
            let limits = limits(|limits| {
                (limits.mate, limits.depth) = (truth.map(|moves| moves as u32), truth.is_none().then_some(4))
            });
            let claimed = match searcher.search(&Game::new(position), &limits, &Signals::new(), |_| {}).score() {
                Score::Mate(moves @ 1..=2) => Some(moves),
                _ => None,
            };
            assert_eq!(claimed, truth, "{position:?}");
            wins += usize::from(truth.is_some());
        }
        assert!(wins > 15, "{rules} had only {wins} wins to find");
    }
}

#[test]
fn stalemate_is_seen_at_the_horizon() {
    let fen = "k7/P7/8/K7/8/8/8/8 w - -";
    assert_eq!(best(Evaluation::default(), "chadarangam", fen, 1).1, Score::Mate(1));
    // Taking the knight wins Chadarangam on the spot, and throws the win away in Shatren.
    let fen = "k7/2n5/8/8/8/8/2Q5/7K w - -";
    assert_eq!(best(Evaluation::default(), "chadarangam", fen, 1), ("c2c7".into(), Score::Mate(1)));
    assert_ne!(best(Evaluation::default(), "shatren", fen, 1).0, "c2c7");
}

#[test]
fn a_check_that_ends_the_leap_right_is_worth_a_move() {
    // Only the leap guards the knight, and the check is otherwise pointless.
    let (mv, score) = best(Evaluation::Traditional, "shatren", "8/8/6k1/4n3/7P/8/8/K3R3 w k -", 5);
    assert!(["h4h5", "e1g1"].contains(&mv.as_str()), "{mv} {score:?}");
}

#[test]
fn a_pawn_is_pushed_for_what_its_file_gives() {
    assert_eq!(best(Evaluation::Traditional, "shatren", "7k/1P1PP3/8/8/8/8/r7/6K1 w - -", 2).0, "d7d8q");
    assert_eq!(best(Evaluation::Traditional, "shatren", "8/1P2P3/8/8/7k/8/8/K7 w - -", 1).0, "b7b8n");
    assert_eq!(best(Evaluation::Traditional, "chadarangam", "8/1P2P3/8/8/7k/8/8/K7 w - -", 1).0, "e7e8q");
}

#[test]
fn a_lone_knight_is_a_draw_only_where_the_rules_say_so() {
    let fen = "k7/8/1K6/8/8/2N5/8/8 w - -";
    assert_eq!(best(Evaluation::default(), "shatren", fen, 10).1, Score::Centipawns(0));
    assert!(matches!(best(Evaluation::default(), "chadarangam", fen, 14).1, Score::Mate(1..)));
}

#[test]
fn the_wrong_bishop_draws_unless_stalemate_wins() {
    let search = |rules, fen| best(Evaluation::default(), rules, fen, 12);
    for fen in ["7k/8/8/7P/7P/8/4B3/4K3 w - -", "k7/8/8/8/8/8/P7/K1B5 w - -"] {
        assert!(matches!(search("chess", fen).1, Score::Centipawns(-30..=30)), "{fen}");
        assert!(search("chadarangam", fen).1 > Score::Centipawns(300), "{fen}");
    }
    assert_ne!(search("chess", "7k/8/7p/5BP1/8/8/8/1K6 w - -").0, "g5h6");
}

#[test]
fn bishop_and_knight_mate_in_time() {
    let (mut searcher, mut game) = (Searcher::new(), Game::new(position("chess", "8/8/8/8/2K5/7k/n4b2/8 w - -")));
    let limits = limits(|limits| limits.nodes = Some(20_000));
    while game.outcome().is_none() {
        game.play(searcher.search(&game, &limits, &Signals::new(), |_| {}).best_move().unwrap()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Color::Black));
}

#[test]
fn basic_endings_are_won() {
    for (rules, fen, ending) in [
        ("chess", "8/8/8/3k4/8/8/8/R3K3 w - -", Some(Ending::Checkmate)),
        ("shatren", "8/8/8/3k4/8/8/8/R3K3 w k -", Some(Ending::Checkmate)),
        ("chadarangam", "1k6/8/8/8/8/K7/P7/8 w - -", None),
        ("chadarangam", "8/8/8/3k4/8/8/8/1N2K1N1 w k -", None),
    ] {
        let (mut searcher, mut game) = (Searcher::new(), Game::new(position(rules, fen)));
        let limits = limits(|limits| limits.nodes = Some(30_000));
        while game.outcome().is_none() {
            game.play(searcher.search(&game, &limits, &Signals::new(), |_| {}).best_move().unwrap()).unwrap();
        }
        let outcome = game.outcome().unwrap();
        assert_eq!((outcome.winner, outcome.ending), (Some(Color::White), ending.unwrap_or(outcome.ending)), "{fen}");
    }
}

/// The moves that White takes to win. One ply deep, a bare king just reads the table, which is the best defence.
fn moves_to_win_with_two_knights(fen: &str) -> Option<usize> {
    let (mut game, mut searchers) = (Game::new(position("chadarangam", fen)), [Searcher::new(), Searcher::new()]);
    while game.outcome().is_none() {
        let side = game.position().turn();
        let limits = limits(|limits| limits.depth = Some(side.pick(12, 1)));
        let report = searchers[side.index()].search(&game, &limits, &Signals::new(), |_| {});
        game.play(report.best_move().unwrap()).unwrap();
    }
    game.outcome()?.winner.map(|_| game.moves().len().div_ceil(2))
}

#[test]
fn the_longest_win_with_two_knights_wastes_no_move() {
    assert_eq!(moves_to_win_with_two_knights("8/8/8/8/8/8/5k2/KN4N1 w k - 0 1"), Some(36));
    assert!(moves_to_win_with_two_knights("8/8/8/8/8/8/5k2/KN4N1 w Kk - 29 80").is_some());
}

#[test]
fn a_leap_beats_the_table_of_two_knights() {
    let (_, score) = best(Evaluation::default(), "shatren,Stalemate=win", "k7/N7/4K3/8/7N/8/8/8 w K -", 10);
    assert_eq!(score, Score::Mate(2));
}

#[test]
fn every_reported_line_is_legal_with_any_threads_lines_and_skill() {
    let (mut searcher, mut rng) = (Searcher::new(), Rng::with_seed(2));
    searcher.set_hash(1).unwrap();
    for (rules, threads) in [("shatren", 1), ("chadarangam,DoubleStep=en-passant", 2), ("chess960", 3)] {
        searcher.set_threads(threads).unwrap();
        let mut game = Game::new(Position::start(rules.parse().unwrap()));
        while game.outcome().is_none() && game.moves().len() < 150 {
            let limits = limits(|limits| {
                (limits.nodes, limits.multi_pv, limits.skill) =
                    (Some(rng.u64(..3000)), rng.usize(..4), rng.u8(..30).min(MAX_SKILL));
            });
            let mut last = None;
            let report = searcher.search(&game, &limits, &Signals::new(), |report| {
                for line in &report.lines {
                    let mut game = game.clone();
                    line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
                }
                last = Some(report.lines.clone());
            });
            assert_eq!(last.as_ref(), Some(&report.lines));
            game.play(report.best_move().unwrap()).unwrap();
        }
    }
}

#[test]
fn a_search_to_a_depth_ends_at_that_depth_whichever_thread_is_first() {
    let (mut searcher, game) = (Searcher::new(), Game::new(Position::start("shatren".parse().unwrap())));
    searcher.set_hash(1).unwrap();
    searcher.set_threads(4).unwrap();
    for (depth, lines) in (1..=10).flat_map(|depth| (1..=3).map(move |lines| (depth, lines))) {
        searcher.clear();
        let limits = limits(|limits| (limits.depth, limits.multi_pv) = (Some(depth), lines));
        let report = searcher.search(&game, &limits, &Signals::new(), |_| {});
        let found: Vec<_> = report.lines.iter().map(|line| (line.depth, line.bound)).collect();
        assert_eq!(found, vec![(depth, Bound::Exact); lines]);
    }
}

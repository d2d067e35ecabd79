//! The search for a mate, held to brute force.

use std::collections::HashSet;

use ettu_core::{Color, Game, Kind, Move, Piece, Position, Rules, Setup, Switch, Variant};
use ettu_search::{Bound, Limits, Proof, Report, Score, Searcher, Signals};
use fastrand::Rng;

fn game(rules: &str, text: &str) -> Game {
    Game::from_fen(rules.parse().unwrap(), text).unwrap()
}

fn prove(searcher: &mut Searcher, game: &Game, moves: u32, change: impl FnOnce(&mut Limits)) -> Report {
    let mut limits = Limits::default();
    (limits.mate, limits.multi_pv, limits.tables) = (Some(moves), 256, false);
    change(&mut limits);
    searcher.search(game, &limits, &Signals::new(), |_| {})
}

/// Whether `mv` wins within `moves` moves, by playing out everything under the referee's eye.
fn wins_with(game: &mut Game, mv: Move, moves: u32) -> bool {
    let us = game.position().turn();
    game.play(mv).unwrap();
    let wins = game.outcome().map(|outcome| outcome.winner == Some(us)).unwrap_or_else(|| {
        moves > 1
            && game.position().legal_moves().into_iter().all(|reply| {
                game.play(reply).unwrap();
                let mut answers = game.position().legal_moves().into_iter();
                let is_answered = game.outcome().is_none() && answers.any(|mv| wins_with(game, mv, moves - 1));
                game.undo();
                is_answered
            })
    });
    game.undo();
    wins
}

fn random_rules(rng: &mut Rng) -> Rules {
    let variant = *rng
        .choice(&[Variant::Chess, Variant::Shatren, Variant::Shatren, Variant::Chadarangam, Variant::Shatranj])
        .unwrap();
    let change = |rules: Rules, switch: Switch| {
        let keeps_preset = switch == Switch::BareKing && rng.bool();
        rules.with(switch, if keeps_preset { "preset" } else { rng.choice(switch.values()).unwrap() }).unwrap()
    };
    variant.switches().fold(variant.into(), change)
}

/// A cornered king, perhaps with the clock nearly out, and perhaps after moves that have been made and taken back.
fn random_game(rng: &mut Rng) -> Option<Game> {
    let (rules, mut setup) = (random_rules(rng), Setup::default());
    setup.leap_rights = [rng.bool(), rng.u8(..4) == 0];
    setup.halfmove_clock = if rng.u8(..4) == 0 { rules.move_limit() - rng.u32(1..=12) } else { 0 };
    let mut put = |square: usize, color, kind| setup.board[square] = Some(Piece { color, kind });
    for color in [Color::White, Color::Black, Color::White, Color::Black].into_iter().take(rng.usize(1..=4)) {
        put(rng.usize(24..56), color, Kind::ALL[rng.usize(..color.pick(5, 3))]);
    }
    put(rng.usize(56..59), Color::Black, Kind::King);
    put(rng.usize(32..56), Color::White, Kind::King);
    let mut game = Game::new(Position::from_setup(rules, &setup).ok()?);
    if rng.bool() {
        let mut step = || {
            let mv = rng.choice(game.position().legal_moves())?;
            game.play(mv).ok().map(|()| mv)
        };
        let there = [step()?, step()?];
        let back = there.map(|mv| Move::plain(mv.to(), mv.from()));
        for mv in [back, there, back].concat().into_iter().take(2 * rng.usize(1..=3)) {
            game.play(mv).ok()?;
        }
    }
    game.position().outcome().is_none().then_some(game)
}

#[test]
fn every_key_of_the_shortest_win_is_found_under_any_rules() {
    let (mut searcher, mut rng, mut lengths) = (Searcher::new(), Rng::with_seed(3), [0; 4]);
    searcher.set_hash(1).unwrap();
    for _ in 0..900 {
        let Some(mut game) = random_game(&mut rng) else { continue };
        let mut allowed = game.position().legal_moves().to_vec();
        if rng.u8(..3) == 0 {
            rng.shuffle(&mut allowed);
            allowed.truncate(4);
        }
        allowed.sort_by_key(|mv| mv.to_bits());
        let report = prove(&mut searcher, &game, 3, |limits| limits.search_moves = allowed.clone());
        let truth = (1..=3).find_map(|moves| {
            let keys: Vec<Move> = allowed.iter().copied().filter(|&mv| wins_with(&mut game, mv, moves)).collect();
            (!keys.is_empty()).then_some((moves, keys))
        });
        let Some((moves, keys)) = truth else {
            assert_eq!(report.proof, Some(Proof::NoWin), "{game:?}");
            assert!(allowed.contains(&report.best_move().unwrap()));
            lengths[0] += 1;
            continue;
        };
        let mut found: Vec<Move> = report.lines.iter().map(|line| line.moves[0]).collect();
        found.sort_by_key(|mv| mv.to_bits());
        assert_eq!((report.proof, found), (Some(Proof::Win), keys), "{game:?}");
        for line in &report.lines {
            let mut end = game.clone();
            line.moves.iter().for_each(|&mv| end.play(mv).unwrap());
            assert_eq!((line.score, line.moves.len() as u32), (Score::Mate(moves as i32), 2 * moves - 1));
            assert_eq!(end.outcome().and_then(|outcome| outcome.winner), Some(Color::White));
        }
        lengths[moves as usize] += 1;
    }
    assert!(lengths.iter().all(|&count| count > 10), "{lengths:?}");
}

#[test]
fn the_tables_and_the_prover_agree_at_the_root_and_below_it() {
    let (mut searcher, mut rng, mut hits) = (Searcher::new(), Rng::with_seed(4), 0);
    searcher.set_hash(1).unwrap();
    let games = std::iter::repeat_with(|| random_game(&mut rng)).flatten();
    for game in games.filter(|game| game.position().rules() == Variant::Chess.into()).take(150) {
        let [alone, helped] =
            [false, true].map(|tables| prove(&mut searcher, &game, 4, |limits| limits.tables = tables));
        let keys = |report: &Report| -> HashSet<(Move, i32)> {
            let wins = report.lines.iter().filter(|_| report.proof == Some(Proof::Win));
            wins.map(|line| (line.moves[0], line.moves.len() as i32)).collect()
        };
        assert_eq!((alone.proof, keys(&alone)), (helped.proof, keys(&helped)), "{game:?}");
        hits += usize::from(helped.table_hits > 0);
    }
    assert!(hits > 50, "{hits}");
}

#[test]
fn a_win_through_a_third_occurrence_is_no_win() {
    let (searcher, fen) = (&mut Searcher::new(), "7k/8/6K1/8/8/8/8/6R1 w - - 0 1");
    let keys = |searcher: &mut Searcher, moves: &str| -> Vec<String> {
        let game = game("chess", &format!("{fen} moves {moves}"));
        prove(searcher, &game, 2, |_| {}).lines.iter().map(|line| game.position().uci(line.moves[0])).collect()
    };
    assert!(keys(searcher, "g1a1 h8g8 a1g1 g8h8").contains(&"g1a1".to_owned()));
    let after_two = keys(searcher, "g1a1 h8g8 a1g1 g8h8 g1a1 h8g8 a1g1 g8h8");
    assert!(after_two.contains(&"g1b1".to_owned()) && !after_two.contains(&"g1a1".to_owned()), "{after_two:?}");
}

#[test]
fn castling_en_passant_and_underpromotion_can_give_the_mate() {
    for (fen, key) in [
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K -", "e1g1"),
        ("8/8/7p/R2Pp2k/7p/7K/8/6R1 w - e6", "d5e6"),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w - -", "f7f8n"),
    ] {
        let game = game("chess", fen);
        let report = prove(&mut Searcher::new(), &game, 1, |_| {});
        assert!(report.lines.iter().any(|line| game.position().uci(line.moves[0]) == key), "{fen}");
        assert_eq!(report.proof, Some(Proof::Win));
    }
}

#[test]
fn dilarams_problem_is_a_mate_in_six() {
    let game = game("shatranj", "1r4k1/8/5PP1/K7/6NR/7B/1r6/7R w");
    let proved = prove(&mut Searcher::new(), &game, 6, |_| {});
    assert_eq!((proved.proof, proved.lines.len()), (Some(Proof::Win), 1));
    let found = prove(&mut Searcher::new(), &game, 0, |limits| {
        (limits.mate, limits.multi_pv, limits.depth) = (None, 1, Some(20))
    });
    for report in [proved, found] {
        assert_eq!((report.score(), game.position().san(report.best_move().unwrap())), (Score::Mate(6), "Rh8+".into()));
    }
}

#[test]
fn a_capture_that_bares_the_king_wins_even_if_it_loses_the_exchange() {
    // The rook may be taken back, but White has another man.
    let fen = "8/8/4k3/3p4/8/8/P7/K2R4 w - -";
    for (rules, wins) in [("shatranj", true), ("shatren,BareKing=loss", true), ("chaturanga", false)] {
        let game = game(rules, fen);
        let report = prove(&mut Searcher::new(), &game, 0, |limits| {
            (limits.mate, limits.multi_pv, limits.depth) = (None, 1, Some(1))
        });
        assert_eq!(report.score() == Score::Mate(1), wins, "{rules}");
    }
}

#[test]
fn a_bare_king_takes_the_last_man_or_if_it_has_lost_still_moves() {
    for tables in [false, true] {
        let search = |fen| {
            let game = game("shatranj", fen);
            let report = prove(&mut Searcher::new(), &game, 0, |limits| {
                (limits.mate, limits.multi_pv, limits.depth, limits.tables) = (None, 1, Some(4), tables);
            });
            (game.position().uci(report.best_move().unwrap()), report.score())
        };
        assert_eq!(search("k7/1R6/8/8/8/8/8/7K b"), ("a8b7".to_owned(), Score::Centipawns(0)));
        assert_eq!(search("k7/2R5/8/8/8/8/8/7K b"), ("a8b8".to_owned(), Score::Mate(-1)));
    }
}

#[test]
fn a_search_cut_short_proves_nothing() {
    let game = game("chess", "startpos");
    let changes: [fn(&mut Limits); 4] = [
        |limits| limits.nodes = Some(5000),
        |limits| limits.soft_nodes = Some(5000),
        |limits| limits.depth = Some(4),
        |limits| limits.movetime = Some(std::time::Duration::from_millis(20)),
    ];
    for change in changes {
        let report = prove(&mut Searcher::new(), &game, 9, change);
        assert_eq!(report.proof, Some(Proof::CutShort));
        assert!(matches!(report.score(), Score::Centipawns(_)) && report.best_move().is_some());
    }
}

#[test]
fn a_longer_win_is_a_bound_until_every_shorter_one_is_refuted() {
    let game = game("chess", "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - -");
    let found = |moves| {
        let line = prove(&mut Searcher::new(), &game, moves, |_| {}).lines.remove(0);
        (line.score, line.bound)
    };
    assert_eq!([found(1), found(2)], [(Score::Mate(3), Bound::Lower), (Score::Mate(3), Bound::Exact)]);
}

fn plain_search(searcher: &mut Searcher, game: &Game) -> Report {
    searcher.clear();
    prove(searcher, game, 0, |limits| (limits.mate, limits.multi_pv, limits.nodes) = (None, 1, Some(100_000)))
}

#[test]
fn a_side_far_ahead_finds_the_quiet_move_that_mates_in_two() {
    for (rules, fen, key) in [
        ("chess", "5r2/6p1/bp5p/1pp4N/3P1P2/k1N1R2P/6P1/1R4K1 w - -", "e3e2"),
        ("chadarangam", "3k1b2/5pp1/3p1r2/pPp1p2p/2P4P/1P2P1P1/2q2PBR/4K1N1 b Kk -", "f6f2"),
    ] {
        let game = game(rules, fen);
        let report = plain_search(&mut Searcher::new(), &game);
        assert_eq!(
            (report.score(), game.position().uci(report.best_move().unwrap())),
            (Score::Mate(2), key.to_owned())
        );
    }
}

#[test]
fn the_ordinary_search_misses_no_win_in_two_or_three_from_random_games() {
    let (mut searcher, mut rng, mut wins) = (Searcher::new(), Rng::with_seed(5), 0);
    searcher.set_hash(1).unwrap();
    while wins < 40 {
        let mut game = Game::new(Position::start(random_rules(&mut rng)));
        for _ in 0..rng.usize(40..160) {
            let mv = rng.choice(game.position().legal_moves()).filter(|_| game.outcome().is_none());
            mv.into_iter().for_each(|mv| game.play(mv).unwrap());
        }
        let truth = prove(&mut searcher, &game, 3, |limits| (limits.multi_pv, limits.nodes) = (1, Some(20_000)));
        if truth.proof == Some(Proof::Win) && truth.score() != Score::Mate(1) {
            assert_eq!(plain_search(&mut searcher, &game).score(), truth.score(), "{game:?}");
            wins += 1;
        }
    }
}

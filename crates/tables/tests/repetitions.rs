//! Results and distances in a game that has repeated positions.

use std::collections::HashMap;

use ettu_core::{Color, Game, Kind, Move, Piece, Position, Setup};
use ettu_tables::{Tables, Verdict};
use fastrand::Rng;

/// That of each legal move.
fn verdicts(game: &Game) -> Vec<Verdict> {
    let ranked = Tables::new().rank(game, &|| false).unwrap();
    assert!(ranked.iter().all(|ranked| ranked.is_certain));
    let verdict = |mv| ranked.iter().find(|ranked| ranked.mv == mv).unwrap().verdict;
    game.position().legal_moves().into_iter().map(verdict).collect()
}

fn best(game: &Game) -> Verdict {
    verdicts(game).into_iter().max().unwrap()
}

fn before(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Win(plies) => Verdict::Loss(plies.map(|plies| plies + 1)),
        Verdict::Loss(plies) => Verdict::Win(plies.map(|plies| plies + 1)),
        draw => draw,
    }
}

/// Solves all that the kings can reach afresh, a ply at a time, with the positions that have stood twice as draws.
fn plain_verdicts(game: &Game) -> Vec<Verdict> {
    let (mut positions, mut places, mut moves) = (vec![*game.position()], HashMap::new(), Vec::new());
    while let Some(&position) = positions.get(moves.len()) {
        let mut place = |mv| {
            let next = position.play(mv);
            if next.halfmove_clock() == 0 || !next.has_legal_move() {
                return Err(Tables::new().verdict(&next, false).unwrap());
            }
            if game.would_draw(&next) {
                return Err(Verdict::Draw);
            }
            Ok(*places.entry(next.key()).or_insert_with(|| {
                positions.push(next);
                positions.len() - 1
            }))
        };
        moves.push(position.legal_moves().into_iter().map(&mut place).collect::<Vec<_>>());
    }
    let mut verdicts = vec![Verdict::Draw; moves.len()];
    loop {
        let after = |next: &Result<usize, Verdict>| before(next.map_or_else(|known| known, |place| verdicts[place]));
        let better: Vec<_> = moves.iter().map(|moves| moves.iter().map(after).max().unwrap()).collect();
        if better == verdicts {
            return moves[0].iter().map(after).collect();
        }
        verdicts = better;
    }
}

/// King and pawn against king, where the kings play well or step back.
fn shuffling_game(rng: &mut Rng, rules: &str) -> Option<Game> {
    let mut setup = Setup::default();
    setup.leap_rights = [rng.bool(), false];
    for (color, kind) in [(Color::White, Kind::Pawn), (Color::White, Kind::King), (Color::Black, Kind::King)] {
        setup.board[rng.usize(..40)] = Some(Piece { color, kind });
    }
    let mut game = Game::new(Position::from_setup(rules.parse().unwrap(), &setup).ok()?);
    for ply in 0..rng.usize(6..20) {
        let (position, ranked) = (game.position(), Tables::new().rank(&game, &|| false)?);
        let mut steps = ranked.iter().map(|ranked| ranked.mv).filter(|&mv| position.play(mv).halfmove_clock() > 0);
        let good = steps.nth(usize::from(rng.u8(..3) == 0))?;
        let back = ply.checked_sub(2).map(|ply| game.moves()[ply]).map(|mv| Move::plain(mv.to(), mv.from()));
        game.play(back.filter(|&mv| rng.u8(..3) > 0 && position.is_legal(mv)).unwrap_or(good)).unwrap();
    }
    let is_won = Tables::new().verdict(game.position(), true)? != Verdict::Draw;
    (is_won && game.outcome().is_none() && game.repeated().count() > 0).then_some(game)
}

#[test]
fn verdicts_agree_with_a_plain_solution_and_lines_keep_them() {
    let (mut rng, tables, mut drawn, mut lengthened) = (Rng::with_seed(2), Tables::new(), 0, 0);
    let games = ["chess", "shatren", "chadarangam"].into_iter().cycle().filter_map(|it| shuffling_game(&mut rng, it));
    for mut game in games.take(90) {
        let (found, afresh) = (verdicts(&game), verdicts(&Game::new(*game.position())));
        assert_eq!(found, plain_verdicts(&game), "{game:?}");
        for (found, _) in found.into_iter().zip(afresh).filter(|(found, afresh)| found != afresh) {
            *if found == Verdict::Draw { &mut drawn } else { &mut lengthened } += 1;
        }

        let verdict = best(&game);
        let line = tables.line(&game, tables.rank(&game, &|| false).unwrap()[0].mv, &|| false);
        line.iter().for_each(|&mv| game.play(mv).unwrap());
        let plies = game.outcome().unwrap().winner.map(|_| line.len() as u32);
        assert!(
            [Verdict::Win(plies), Verdict::Loss(plies)].contains(&verdict) || (plies, verdict) == (None, Verdict::Draw)
        );
    }
    assert!(drawn > 3 && lengthened > 3, "{drawn} drawn, {lengthened} lengthened");
}

#[test]
fn a_repetition_that_can_be_forced_from_afar_is_a_draw() {
    for (rules, fen) in [
        ("shatren", "8/8/8/Pk6/8/8/3K4/8 w K - 0 72 moves d2b1 b5a4 b1d2 a4b5 d2f1 b5c4 f1h2 c4d5"),
        ("chess", "4k3/1K6/8/8/P7/8/8/8 w - - 0 1 moves Ka6 Kd8 Kb7 Ke8 Ka6"),
    ] {
        let game = Game::from_fen(rules.parse().unwrap(), fen).unwrap();
        assert_ne!(Tables::new().verdict(game.position(), true), Some(Verdict::Draw));
        assert_eq!((best(&game), verdicts(&game)), (Verdict::Draw, plain_verdicts(&game)), "{fen}");
    }
}

#[test]
fn a_search_that_is_cut_short_is_not_called_certain() {
    let fen = "8/8/8/Pk6/8/8/3K4/8 w K - 0 72 moves d2b1 b5a4 b1d2 a4b5 d2f1 b5c4 f1h2 c4d5";
    let game = Game::from_fen("shatren".parse().unwrap(), fen).unwrap();
    assert_eq!(best(&game), Verdict::Draw);
    let hasty = Tables::new().rank(&game, &|| true).unwrap()[0];
    assert_eq!((hasty.verdict, hasty.is_certain), (Verdict::Win(None), false));
}

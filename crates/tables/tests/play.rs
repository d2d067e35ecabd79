//! Perfect play under the fifty-move rule and the rule of repetition.

use ettu_core::{Color, Ending, Game, Kind, Piece, Position, Setup};
use ettu_tables::{Patience, Tables, Verdict};
use fastrand::Rng;

fn game(rules: &str, fen: &str) -> Game {
    Game::from_fen(rules.parse().unwrap(), fen).unwrap()
}

fn ranking(game: &Game) -> Vec<(String, Verdict)> {
    let ranked = Tables::new().rank(game, &|| false).unwrap();
    ranked.iter().map(|ranked| (game.position().uci(ranked.mv), ranked.verdict)).collect()
}

fn verdict_of(game: &Game, mv: &str) -> Verdict {
    ranking(game).into_iter().find(|(name, _)| name == mv).unwrap().1
}

fn random_positions(clocks: std::ops::Range<u32>) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(5);
    let attempts = ["shatren", "chadarangam", "chess"].into_iter().cycle().map(move |rules| {
        let mut setup = Setup::default();
        (setup.turn, setup.leap_rights) = (Color::ALL[rng.usize(..2)], [rng.bool(), rng.bool()]);
        setup.halfmove_clock = rng.u32(clocks.clone());
        let kind = [Kind::Pawn, Kind::Pawn, Kind::Rook, Kind::Queen][rng.usize(..4)];
        for (color, kind) in
            [(Color::ALL[rng.usize(..2)], kind), (Color::White, Kind::King), (Color::Black, Kind::King)]
        {
            setup.board[rng.usize(..64)] = Some(Piece { color, kind });
        }
        Position::from_setup(rules.parse().unwrap(), &setup).ok()
    });
    attempts.flatten().filter(|position| position.outcome().is_none())
}

#[test]
fn each_line_ends_the_game_as_and_when_its_verdict_says() {
    let tables = Tables::new();
    for position in random_positions(0..100).take(300) {
        let mut game = Game::new(position);
        let best = tables.rank(&game, &|| false).unwrap()[0];
        let line = tables.line(&game, best.mv, &|| false);
        line.iter().for_each(|&mv| game.play(mv).unwrap());
        let (winner, plies) = match best.verdict {
            Verdict::Win(plies) => (Some(position.turn()), plies),
            Verdict::Loss(plies) => (Some(!position.turn()), plies),
            _ => (None, None),
        };
        assert_eq!(game.outcome().map(|outcome| outcome.winner), Some(winner), "{position:?}");
        assert!(plies.is_none_or(|plies| plies as usize == line.len()), "{position:?}");
    }
}

#[test]
fn a_win_that_comes_too_late_is_a_draw() {
    let mut late = game("shatren", "N7/8/8/8/1kB5/8/8/1K6 w k - 0 1");
    assert_eq!(Tables::new().verdict(late.position(), false), Some(Verdict::Win(Some(137))));
    let best = Tables::new().rank(&late, &|| false).unwrap()[0];
    assert_eq!(best.verdict, Verdict::Draw);
    Tables::new().line(&late, best.mv, &|| false).into_iter().for_each(|mv| late.play(mv).unwrap());
    assert_eq!(late.outcome().unwrap().ending, Ending::FiftyMoves);

    let at_clock = |clock| ranking(&game("chess", &format!("8/8/8/8/8/2k5/1R6/K7 w - - {clock} 90")))[0].1;
    assert_eq!([69, 70].map(at_clock), [Verdict::Win(Some(31)), Verdict::Draw]);
}

#[test]
fn a_slower_win_is_taken_where_only_a_pawn_move_saves_it() {
    let mut saved = 0;
    for late in random_positions(99..100).take(1500) {
        let mut setup = late.setup();
        setup.halfmove_clock = 0;
        let fresh = Position::from_setup(late.rules(), &setup).unwrap();
        let [quickest, saving] = [fresh, late].map(|it| Tables::new().rank(&Game::new(it), &|| false).unwrap()[0]);
        if quickest.verdict > saving.verdict && saving.verdict > Verdict::Draw {
            assert!(matches!(saving.verdict, Verdict::Win(Some(_))), "{late:?}");
            assert_eq!([quickest, saving].map(|it| late.moved(it.mv).kind), [Kind::King, Kind::Pawn], "{late:?}");
            saved += 1;
        }
    }
    assert!(saved > 10, "{saved}");
}

/// The plies to the end under the fifty-move rule, by plain search until the clock is reset.
fn plain_verdict(position: &Position) -> Verdict {
    if let Some(outcome) = position.outcome() {
        return outcome.winner.map_or(Verdict::Draw, |_| Verdict::Loss(Some(0)));
    }
    if position.halfmove_clock() == 0 {
        return Tables::new().probe(position, Patience::Wait).unwrap();
    }
    let after = |mv| match plain_verdict(&position.play(mv)) {
        Verdict::Win(plies) => Verdict::Loss(plies.map(|plies| plies + 1)),
        Verdict::Loss(plies) => Verdict::Win(plies.map(|plies| plies + 1)),
        draw => draw,
    };
    position.legal_moves().into_iter().map(after).max().unwrap()
}

#[test]
fn late_in_the_clock_distances_agree_with_plain_search() {
    let mut lengthened = 0;
    for position in random_positions(96..100).take(800) {
        let (verdict, free) = (ranking(&Game::new(position))[0].1, Tables::new().verdict(&position, false).unwrap());
        assert_eq!(verdict, plain_verdict(&position), "{position:?}");
        let probed = Tables::new().probe(&position, Patience::Wait).unwrap();
        assert_eq!(probed.cmp(&Verdict::Draw), verdict.cmp(&Verdict::Draw), "{position:?}");
        lengthened += usize::from(verdict != free && verdict != Verdict::Draw);
    }
    assert!(lengthened > 5, "{lengthened}");
}

#[test]
fn a_win_is_not_thrown_away_by_repetition() {
    let start = "7k/8/8/8/8/8/8/K5R1 w - - 0 1 moves g1g2 h8h7 g2g1 h7h8 g1g2 h8h7";
    assert_eq!(verdict_of(&game("chess", start), "g2g1"), Verdict::Draw, "Black would repeat");
    let again = game("chess", "7k/8/8/8/8/8/6R1/K7 b - - 0 1 moves h8h7 g2g1 h7h8 g1g2 h8h7 g2g1 h7h8");
    assert_eq!(verdict_of(&again, "g1g2"), Verdict::Draw);
    assert!(ranking(&again)[0].1 > Verdict::Draw);
}

#[test]
fn castling_rights_and_impatience_get_no_answer() {
    assert_eq!(Tables::new().rank(&game("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"), &|| false), None);
    let bishops = game("shatren,KingLeap=once-unchecked", "4k3/8/8/8/8/8/8/2B1KB2 w - - 0 1");
    assert_eq!(Tables::new().rank(&bishops, &|| true), None);
    assert!(ranking(&bishops)[0].1 > Verdict::Draw);
}

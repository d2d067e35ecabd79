//! What holds for any books that are fit to ship.

use std::collections::HashSet;

use ettu_book::{Book, MARGIN};
use ettu_core::{Game, Rules, Variant};
use ettu_records::pgn::Reader;
use ettu_search::{Limits, Score, Searcher, Signals};

use crate::{after, assert_backed_up, positions};

const GAMES: [Variant; 3] = [Variant::Shatren, Variant::Chadarangam, Variant::Shatranj];

fn books() -> [(Rules, &'static Book); 3] {
    GAMES.map(|game| (game.into(), Book::built_in(game.into()).unwrap()))
}

fn twenty_games(book: &Book, rules: Rules) -> Vec<Game> {
    let play = |seed| {
        let mut game = after(rules, "");
        while book.choose(&game, seed).is_some_and(|mv| game.play(mv).is_ok()) {}
        game
    };
    (0..20).map(play).collect()
}

fn centipawns(score: Option<Score>) -> i32 {
    let Some(Score::Centipawns(centipawns)) = score else { panic!("{score:?}") };
    centipawns
}

#[test]
fn each_is_one_clean_game_that_is_small_enough_to_ship_and_for_the_board() {
    for (rules, book) in books() {
        let text = Book::built_in_pgn(rules).unwrap();
        let entries: Vec<_> = Reader::new(text.as_bytes(), "book").map(Result::unwrap).collect();
        assert!(matches!(&entries[..], [it] if ettu_book::is_grown(it.tags()) && it.warnings(None).is_empty()));
        assert!(zstd::encode_all(text.as_bytes(), 1).unwrap().len() <= 200 << 10);
        assert!(positions(book, rules).len() >= 1000 && text.matches("[%eval").count() <= 20_000, "{rules}");
    }
}

#[test]
fn its_scores_are_backed_up() {
    books().into_iter().for_each(|(rules, book)| assert_backed_up(book, rules));
}

#[test]
fn twenty_games_open_in_three_ways_and_have_ten_lines_by_the_fourth_move() {
    for (rules, book) in books() {
        let games = twenty_games(book, rules);
        let lines = |plies| games.iter().map(move |game| Vec::from_iter(game.moves().iter().take(plies)));
        let [ways, lines] = [1, 7].map(|plies| lines(plies).collect::<HashSet<_>>().len());
        assert!(ways >= 3 && lines >= 10, "{rules} has {ways} ways and {lines} lines");
    }
}

#[test]
fn black_has_a_choice_after_each_good_first_move() {
    for (rules, book) in books() {
        let firsts: HashSet<_> = twenty_games(book, rules).iter().map(|game| game.moves()[0]).collect();
        let replies = |&first| {
            let game = crate::with(&after(rules, ""), first);
            (0..50).filter_map(|seed| book.choose(&game, seed)).collect::<HashSet<_>>().len()
        };
        let counts: Vec<_> = firsts.iter().map(replies).collect();
        assert!(!counts.contains(&0) && counts.iter().sum::<usize>() >= 2 * counts.len(), "{rules}: {counts:?}");
    }
}

#[test]
fn neither_side_leaves_it_worse_off() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.soft_nodes = Some(5000);
    for (rules, book) in books() {
        let at_first = centipawns(book.moves(&after(rules, ""))[0].score);
        for mut game in twenty_games(book, rules) {
            let searched = centipawns(Some(searcher.search(&game, &limits, &Signals::new(), |_| {}).score()));
            assert!(searched.abs() < 150, "{searched} in {}", game.position().fen());

            let last = game.undo().unwrap();
            let score = centipawns(book.moves(&game).iter().find(|known| known.mv == last).unwrap().score);
            assert!(game.position().turn().pick(score, -score).abs_diff(at_first) <= MARGIN);
        }
    }
}

#[test]
fn house_rules_and_other_games_get_none() {
    for (rules, book) in books() {
        let switches = rules.variant().switches();
        let changes = switches.flat_map(|switch| switch.values().iter().map(move |value| rules.with(switch, value)));
        let house_rules: Vec<_> = changes.flatten().filter(|&other| other != rules).collect();
        assert!(house_rules.len() >= 4);
        for other in house_rules.into_iter().chain([Variant::Chess, Variant::Chaturanga].map(Rules::from)) {
            assert!(Book::built_in(other).is_none() && Book::built_in_pgn(other).is_none() && !book.serves(other));
            assert!(book.moves(&after(other, "")).is_empty() && book.choose(&after(other, ""), 0).is_none());
        }
    }
}

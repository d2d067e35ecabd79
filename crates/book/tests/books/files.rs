//! Books that people write, and the choice of a move.

use std::collections::BTreeSet;
use std::fs;

use ettu_book::Loaded;
use ettu_core::{Game, Rules};
use ettu_records::pgn::Reader;
use ettu_search::Score::{Centipawns, Mate};

use crate::after;

fn load(text: impl AsRef<[u8]>) -> Result<Loaded, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b.PGN"), text).unwrap();
    ettu_book::load(&folder.path().join("b.PGN")).map_err(|error| error.to_string())
}

fn chess(moves: &str) -> Game {
    after(Rules::default(), moves)
}

fn picks(text: &str, moves: &str) -> Vec<String> {
    let (book, game) = (load(text).unwrap().book, chess(moves));
    (0..300).filter_map(|seed| book.choose(&game, seed)).map(|mv| game.position().san(mv)).collect()
}

fn choices(text: &str, moves: &str) -> String {
    Vec::from_iter(BTreeSet::from_iter(picks(text, moves))).join(" ")
}

#[test]
fn the_choice_is_among_moves_about_as_good_as_the_best() {
    let text = "1. e4 {[%eval 0.30]} (1. d4 {[%eval 0.10]}) (1. c4 {[%eval 0.09]}) (1. f3 {[%eval #-9]}) \
                1... e5 {[%eval 0.30]} (1... c5 {[%eval 0.45]}) (1... f5 {[%eval 1.20]}) *";
    assert_eq!([choices(text, ""), choices(text, "e4"), choices(text, "a3")], ["d4 e4", "c5 e5", ""]);
}

#[test]
fn what_a_side_has_given_up_counts_against_its_later_moves() {
    let text = "1. e3 {[%eval 0.30]} (1. d3 {[%eval 0.15]} d6 2. e3) 1... d6 2. d3 e6 \
                3. Nf3 {[%eval 0.30]} (3. Nc3 {[%eval 0.20]}) 3... Nf6 {[%eval 0.30]} (3... Nc6 {[%eval 0.40]}) *";
    assert_eq!([choices(text, "e3 d6 d3 e6"), choices(text, "d3 d6 e3 e6")], ["Nc3 Nf3", "Nf3"]);
    assert_eq!(choices(text, "d3 d6 e3 e6 Nf3"), "Nc6 Nf6");
}

#[test]
fn games_without_scores_count_by_how_often_they_play_a_move() {
    let picks = picks("1. e4 *\n\n1. e4 e5 *\n\n1. e4 (1. d4) (1. g4?) (1. f3?! e5) *\n\n1. g4 *", "");
    let count = |san| picks.iter().filter(|&pick| pick == san).count();
    assert!((195..255).contains(&count("e4")) && count("e4") + count("d4") == 300);
}

#[test]
fn a_threat_a_repetition_and_the_end_of_a_game_are_not_played() {
    assert_eq!(choices("1. e4 e5 (1... -- 2. d4 d5) *", "d4 Nf6 e4 Ng8"), "");
    assert_eq!(choices("1. Nf3 Nf6 2. Ng1 Ng8 *", "Nf3 Nf6 Ng1"), "");
    assert_eq!(choices("1. f3 e5 2. g4 Qh4# {[%eval #0]} (2... d5 {[%eval -1.50]}) 0-1", "f3 e5 g4"), "");
}

#[test]
fn scores_are_read_in_other_programs_forms_and_a_doubtful_one_is_reported() {
    let text = "\u{feff}My book\r\n\r\n1. e4 { [%clk 0:01:00] [%eval +0.3,22] } (1. f3 {[%eval #-2]})\r\n\
                (1. d4 {[%eval 0,25]}) (1. c4 {[%eval NaN]}) *";
    let Loaded { book, warnings, .. } = load(text).unwrap();
    let scores: Vec<_> = book.moves(&chess("")).iter().map(|known| known.score).collect();
    assert_eq!(scores, [Some(Centipawns(30)), Some(Mate(-2)), None, None]);
    assert!(warnings.len() == 2 && warnings[0].contains("b.PGN:3: move 1. d4 has no score"), "{warnings:?}");
}

#[test]
fn each_game_of_a_file_serves_its_own_rules() {
    let text = "[Variant \"shatren\"]\n1. e3 *\n\n[Variant \"shatren\"][Rules \"Stalemate=win\"]\n1. d3 *\n\n1. c3 *";
    let book = load(text).unwrap().book;
    let first = |rules: &str| {
        let game = after(rules.parse().unwrap(), "");
        book.moves(&game).iter().map(|known| game.position().san(known.mv)).collect::<String>()
    };
    assert_eq!(["shatren", "shatren,Stalemate=win", "chess", "chadarangam"].map(first), ["e3", "d3", "c3", ""]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        ("1. e4 *\n\n1. e5 *".to_owned(), "b.PGN:3: move 1. e5"),
        (String::new(), "holds no moves"),
        (" ".repeat(17 << 20), "at most 16 MiB"),
    ] {
        let error = load(text).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

/// Tournaments that were begun with a book depend on this very order.
#[test]
fn a_tournament_gets_the_sound_lines_in_turns_and_no_position_twice() {
    let text = "[OpeningBook \"v1 nodes 9\"]\n\
        1. e3 {[%eval 0.20]} (1. d3 {[%eval 0.00]} e6 {[%eval 0.00]} (1... d6 {[%eval 0.20]}) (1... h6 {[%eval 0.21]}) \
        2. e3 {[%eval 0.00]}) (1. c3 {[%eval 0.00]}) (1. g3 {[%eval -0.01]}) \
        1... e6 {[%eval 0.20]} (1... c6 {[%eval 0.30]}) 2. d3 {[%eval 0.20]} *";
    let record = Reader::new(text.as_bytes(), "book").next().unwrap().unwrap().record(None).unwrap();
    assert_eq!(ettu_book::openings(&record, 99), ["e3 e6 d3", "d3 d6", "c3", "e3 c6"].map(chess));
    assert_eq!(ettu_book::openings(&record, 1), ["e3", "d3", "c3"].map(chess));
}

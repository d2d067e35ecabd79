//! `Growth`.

use std::fs;

use ettu_book::Growth;
use ettu_records::pgn::Reader;
use tempfile::TempDir;

use crate::{assert_backed_up, positions};

fn growth(folder: &TempDir, rules: &str, positions: usize) -> Growth {
    Growth { output: folder.path().join("b.pgn"), rules: rules.parse().unwrap(), positions, nodes: 100, threads: 2 }
}

#[test]
fn a_book_of_any_rules_has_its_positions_once_each_and_backed_up() {
    for (rules, count) in [("shatren,KingLeap=once", 60), ("chaturanga", 60), ("chess960", 5)] {
        let folder = tempfile::tempdir().unwrap();
        let growth = growth(&folder, rules, count);
        let (grown, loaded) = (growth.run().unwrap(), ettu_book::load(&growth.output).unwrap());
        assert_eq!((grown.positions, positions(&loaded.book, growth.rules).len()), (count, count));
        assert_eq!(fs::read_to_string(&growth.output).unwrap().matches("[%eval").count(), grown.moves);
        assert!(loaded.warnings.is_empty());
        assert_backed_up(&loaded.book, growth.rules);
    }
}

#[test]
fn a_transposition_names_the_line_where_it_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let growth = growth(&folder, "chess", 8);
    // Nothing is searched here that could outdo these lines.
    let text = "[OpeningBook \"v1 nodes 100\"]\n1. e3 {[%eval 0.00]} (1. d3 {[%eval 0.00]} e6 {[%eval 0.00]} \
                2. e3 {[%eval 0.00]} d6 {[%eval 0.00]}) 1... e6 {[%eval 0.00]} 2. d3 {[%eval 0.00]} *";
    fs::write(&growth.output, text).unwrap();
    growth.run().unwrap();
    let entry = Reader::open(&growth.output).unwrap().next().unwrap().unwrap();
    let is_ours = |comment: &String| ["Transposes to e3 e6 d3.", "Transposes to d3 e6 e3."].contains(&&comment[..]);
    assert!(entry.comments().any(|comment| is_ours(&comment)), "{}", entry.text());
    assert_backed_up(&ettu_book::load(&growth.output).unwrap().book, growth.rules);
}

#[test]
fn a_file_that_holds_anything_else_is_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let growth = growth(&folder, "shatren", 3);
    growth.run().unwrap();
    let book = fs::read_to_string(&growth.output).unwrap();
    for (text, cause) in [
        ("1. e4 e5 1-0".to_owned(), "holds something else"),
        (book.clone() + "1. e4 e5 1-0", "holds something else"),
        (book[..book.len() - 4].to_owned(), "cut off"),
        (book.replace("nodes 100", "nodes 99"), "was grown with --nodes 99"),
        (book.replace("[Variant", "[Rules \"Stalemate=win\"]\n[Variant"), "is a book of shatren,Stalemate=win"),
        (book.replacen("]}", "] Mine.}", 1), "has been edited at move 1. "),
        (book.replacen("]}", "]} $1", 1), "has been edited at move 1. "),
        (book.replacen("\n1. ", "\n{Mine.} 1. ", 1), "has been edited at move 1. "),
    ] {
        fs::write(&growth.output, &text).unwrap();
        let error = Growth { positions: 5, ..growth.clone() }.run().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_to_string(&growth.output).unwrap(), text);
    }
}

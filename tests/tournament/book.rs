//! `ettu book` and `genfens`.

use std::collections::HashSet;

use ettu_core::Position;

use crate::support::{Arena, assert_has};

#[test]
fn a_book_is_seeded_and_its_openings_are_distinct_and_playable() {
    let arena = Arena::new();
    for rules in ["chess960", "shatren", "chadarangam,KingLeap=none"] {
        let book = |seed| arena.output(&format!("book --variant {rules} --count 10 --plies 3 --seed {seed}"));
        let text = book(1);
        let openings: Vec<_> =
            text.lines().map(|fen| Position::from_fen(rules.parse().unwrap(), fen).unwrap()).collect();
        assert_eq!(openings.iter().map(Position::key).collect::<HashSet<_>>().len(), 10);
        assert!(openings.iter().all(|opening| opening.outcome().is_none() && opening.move_number() == 2));
        assert!(text == book(1) && text != book(2));
    }
}

#[test]
fn a_lopsided_opening_is_left_out() {
    let arena = Arena::new();
    let level = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n";
    let queen_hangs = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\n";
    arena.write("from.epd", [queen_hangs, level].concat());
    assert_eq!(arena.output("book --from from.epd --plies 0 --margin 200 --count 1"), level);
    assert_has(&arena.refusal("book --from from.epd --plies 0 --margin 200 --count 2"), "only 1 ");
}

#[test]
fn a_book_that_cannot_be_made_leaves_the_old_file() {
    let arena = Arena::new();
    arena.write("b.epd", "old");
    assert_has(&arena.refusal("book --plies 1 --margin 9999 --count 21 --output b.epd"), "only 20 ");
    assert_eq!(arena.read("b.epd"), "old");
    arena.output("book --plies 1 --margin 9999 --count 20 --output b.epd");
    assert_eq!(arena.read("b.epd").lines().count(), 20);
}

#[test]
fn a_book_never_replaces_its_source() {
    let (arena, source) = (Arena::new(), "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n");
    arena.write("b.epd", source);
    std::fs::hard_link(arena.path("b.epd"), arena.path("link.epd")).unwrap();
    for output in ["b.epd", "./link.epd"] {
        assert_has(&arena.refusal(&format!("book --from b.epd -n 1 -o {output}")), "is also the input");
    }
    let appending = std::fs::File::options().append(true).open(arena.path("b.epd")).unwrap();
    assert!(!arena.command("book --from b.epd -n 1").stdout(appending).output().unwrap().status.success());
    assert_eq!(arena.read("b.epd"), source);
}

#[test]
fn genfens_answers_openbench() {
    let arena = Arena::new();
    let book = arena.output("book --variant shatren --count 3 --seed 5 --plies 6");
    let answer: String = book.lines().map(|fen| format!("info string genfens {fen}\n")).collect();
    assert_eq!(arena.output("genfens~3~seed~5~book~None~variant~shatren~plies~6~ quit"), answer);

    arena.write("b.epd", "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n");
    assert_has(&arena.output("genfens~1~seed~5~book~b.epd~plies~0~margin~500 quit"), "genfens 4k3/pppp4/");
    assert_has(&arena.refusal("genfens~1~seed~5~book~None~depth~3 quit"), "no setting 'depth'");
}

#[test]
fn genfens_knows_a_book_of_chess960() {
    let arena = Arena::new();
    let board = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w";
    for (name, text) in [
        ("a.epd", format!("{board} GEge -")),
        ("b.epd", format!("{board} KQkq -")),
        ("c.pgn", format!("[FEN \"{board} GEge -\"] *")),
    ] {
        arena.write(name, text);
        assert_has(
            &arena.output(&format!("genfens~1~seed~5~book~{name}~plies~0~margin~999 quit")),
            &format!("{board} KQkq"),
        );
    }
}

#[test]
fn a_book_named_pgn_is_pgn_and_a_killed_writer_s_files_are_removed() {
    let arena = Arena::new();
    [".b.pgn.part", ".b.pgn.lock"].into_iter().for_each(|name| arena.write(name, "left"));
    let line = "book --variant chadarangam,KingFile=none -n 3";
    arena.output(&format!("{line} -o b.pgn"));
    let starts: Vec<_> = ettu_records::pgn::Reader::open(arena.path("b.pgn"))
        .unwrap()
        .map(|it| *it.unwrap().game(None).unwrap().start())
        .collect();
    assert_eq!(starts.iter().map(|start| start.fen() + "\n").collect::<String>(), arena.output(line));
    assert_eq!(starts[0].rules().to_string(), "chadarangam,KingFile=none");
    assert_eq!(arena.path("").read_dir().unwrap().count(), 1);

    let _running = ettu_records::OutputLock::take(&arena.path("b.pgn")).unwrap();
    assert_has(&arena.refusal(&format!("{line} -o b.pgn")), "b.pgn: another run is writing to it");
}

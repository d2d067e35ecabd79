//! Where Windows differs from Unix: names, patterns, open files and the end of a process.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};

use crate::support::{Arena, assert_has, wait_until};

const FOLDER: &str = "చదరంగం engines";
const SHORT: &str = "-each depth=1 -maxmoves 2";

/// An arena with a copy of Ettu, `my ettu.2`, in that folder.
fn arena_with_an_engine() -> Arena {
    let arena = Arena::new();
    fs::create_dir(arena.path(FOLDER)).unwrap();
    // A link, since a copy cannot be run while a process that another test is starting holds it open.
    let ettu = env!("CARGO_BIN_EXE_ettu");
    let copy = arena.path(FOLDER).join(format!("my ettu.2{EXE_SUFFIX}"));
    cfg_select! {
        unix => std::os::unix::fs::symlink(ettu, copy).unwrap(),
        _ => fs::copy(ettu, copy).map(drop).unwrap(),
    }
    arena
}

#[test]
fn an_engine_is_found_by_any_spelling_of_its_path() {
    let arena = arena_with_an_engine();
    let (folder, whole) = (arena.path(FOLDER), arena.path(FOLDER).join("my ettu.2"));
    for (command, dir) in [
        (whole.display().to_string(), ".".into()),
        (format!("{}{EXE_SUFFIX}", whole.display()), ".".into()),
        (format!("\"{}\"", whole.display()), ".".into()),
        ("my ettu.2".to_owned(), folder),
        (format!("{FOLDER}{}my ettu.2", std::path::MAIN_SEPARATOR), FOLDER.into()),
    ] {
        let mut referee = arena.command(&format!("match {SHORT} -pgnout ఆట~1.pgn MOCK -engine"));
        let ran = referee.arg(format!("cmd={command}")).arg(format!("dir={}", dir.display())).output().unwrap();
        assert!(ran.status.success(), "{command}: {}", String::from_utf8_lossy(&ran.stderr));
    }
    assert_eq!(arena.games("ఆట 1.pgn").len(), 5);
}

#[test]
fn an_engine_without_its_suffix_is_not_overwritten() {
    let arena = Arena::new();
    arena.write(&format!("old{EXE_SUFFIX}"), "a program");
    let refusal = arena.refusal(&format!("match {SHORT} MOCK -engine cmd=old -epdout old{EXE_SUFFIX}"));
    assert_has(&refusal, "is also the file of cmd=");
}

#[test]
fn a_path_among_the_arguments_arrives_whole() {
    let arena = Arena::new();
    let path = std::path::Path::new("books").join("none.pgn");
    let ran = arena.run(&format!("match {SHORT} MOCK -engine cmd=ettu args=stats~{} stderr=log", path.display()));
    assert_eq!(ran.code, Some(1));
    assert_has(&arena.read("log"), &path.display().to_string());
}

#[test]
fn an_engine_that_hangs_is_killed_with_its_children() {
    let arena = Arena::new();
    let out = arena.output("match MOCK initstr=habit~hang-with-child MOCK -each st=2 timemargin=0");
    assert_has(&out, "White's connection stalls");
    wait_until(|| File::open(arena.path("alive")).unwrap().try_lock().is_ok());
}

#[test]
fn a_file_that_is_held_open_is_replaced_whole_or_not_at_all() {
    let arena = Arena::new();
    arena.write("book.epd", "old");
    let mut options = File::options();
    // As most programs open a file there: others may read and write it, but not replace it.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 3);
    let _reader = options.read(true).open(arena.path("book.epd")).unwrap();

    let line = "book --count 2 --output book.epd";
    if cfg!(windows) {
        assert_has(&arena.refusal(line), "book.epd: ");
        assert_eq!(arena.read("book.epd"), "old");
    } else {
        arena.output(line);
        assert_eq!(arena.read("book.epd").lines().count(), 2);
    }
}

#[cfg(windows)]
#[test]
fn a_pattern_stands_for_its_files() {
    let arena = Arena::new();
    fs::create_dir(arena.path("ఆటలు")).unwrap();
    arena.write("ఆటలు/a b.pgn", "1. e4 1-0");
    arena.write("ఆటలు/c.PGN", "1. d4 0-1");
    assert_has(&arena.output(r"stats ఆటలు\*.pgn"), "2 games of chess");
    assert_has(&arena.refusal("stats *.none"), "*.none");
}

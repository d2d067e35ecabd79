//! `ettu tables`, through the real binary.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ettu"));
    command.arg("tables").arg(folder).args(args.split_whitespace());
    command
}

/// Whether it succeeded, its output and its messages.
fn tables(folder: &Path, args: &str) -> (bool, String, String) {
    let output = command(folder, args).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn it_goes_on_after_a_kill_and_prints_the_figures() {
    let folder = TempDir::new().unwrap();
    let mut first = command(folder.path(), "--variant shatren --men 3").stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("KQvK.until-checked.draw.etb").exists() && first.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    first.kill().unwrap();
    first.wait().unwrap();

    let (is_done, figures, messages) = tables(folder.path(), "--variant shatren --men 3 --verify");
    assert!(is_done && !messages.starts_with("6 of 6") && messages.contains("Every value follows"), "{messages}");
    let rook: Vec<_> = figures.lines().find(|line| line.contains("KRvK")).unwrap().split('|').map(str::trim).collect();
    assert_eq!(rook[2..7], ["100 / 0 / 0", "100 / 0 / 0", "96 / 4 / 0", "100 / 0 / 0", "26"]);
}

#[test]
fn a_dry_run_states_the_needs_and_builds_nothing() {
    let folder = TempDir::new().unwrap();
    let (is_done, figures, messages) = tables(&folder.path().join("new"), "krbvkr --dry-run");
    assert!(is_done && figures.is_empty() && !folder.path().join("new").exists());
    assert!(messages.starts_with("7 of 7 tables for chess") && messages.contains("GiB of memory and"), "{messages}");
}

#[test]
fn what_cannot_be_built_is_named() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("KvK.none.draw.etb"), "my notes on two bare kings").unwrap();
    for (args, cause) in [
        ("", "ENDING"),
        ("KQRvKQR", "'KQRvKQR' is not an ending of up to five men"),
        ("--men 6", "2..=5"),
        ("KRvK --variant chess,KingLeap=once", "no house rules"),
        ("KRvK", "KvK.none.draw.etb is refused"),
    ] {
        let (is_done, _, messages) = tables(folder.path(), args);
        assert!(!is_done && messages.contains(cause), "{args}: {messages}");
    }
}

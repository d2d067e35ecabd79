//! The commands that run from a shell.

use crate::engine::{command, run};

fn shell(arguments: &[&str], cpu: &str) -> (bool, String) {
    let exit = command().args(arguments).env("ETTU_CPU", cpu).output().unwrap();
    (exit.status.success(), String::from_utf8([exit.stdout, exit.stderr].concat()).unwrap())
}

#[test]
fn help_and_version() {
    assert_eq!(shell(&["--version"], ""), (true, format!("ettu {}\n", env!("CARGO_PKG_VERSION"))));
    assert!(shell(&["--help"], "").1.contains("perft"));
    assert!(run("help").0.iter().any(|line| line.contains("position startpos")));
}

#[test]
fn perft_counts_any_rule_set_and_names_a_bad_fen() {
    for cpu in ["", "portable"] {
        let (succeeded, text) = shell(&["perft", "4", "--variant", "shatren"], cpu);
        assert!(succeeded && text.contains("\ne1f3: ") && text.ends_with("\nNodes searched: 56832\n"), "{text}");
    }
    let (succeeded, text) = shell(&["perft", "--fen", "8/8 w - -"], "");
    assert!(!succeeded && text.contains("2 ranks"), "{text}");
}

#[test]
fn bench_counts_the_same_nodes_on_every_path() {
    let nodes = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [nodes, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok() => nodes.parse::<u64>().unwrap(),
        _ => panic!("not a bench line: {line}"),
    };
    let tuned = nodes(&shell(&["bench", "7"], "").1);
    assert_eq!(nodes(&shell(&["bench", "7"], "portable").1), tuned);
    assert_eq!(nodes(&run("bench 7\nquit").0[0]), tuned);
}

#[cfg(unix)]
#[test]
fn a_search_does_not_depend_on_the_stack_of_the_main_thread() {
    let mut shell = std::process::Command::new("sh");
    let exit = shell.args(["-c", "ulimit -s 64 && exec \"$0\" bench 5", env!("CARGO_BIN_EXE_ettu")]).output().unwrap();
    assert!(exit.status.success(), "{exit:?}");
}

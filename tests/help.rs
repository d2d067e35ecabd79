//! The examples of `ettu --help` work as typed.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const ETTU: &str = env!("CARGO_BIN_EXE_ettu");

#[test]
fn each_example_works_in_its_turn() {
    let help = String::from_utf8(Command::new(ETTU).arg("--help").output().unwrap().stdout).unwrap();
    let headings: Vec<_> = help.lines().filter_map(|line| line.strip_suffix(':')).collect();
    assert_eq!(headings, ["Playing", "Tournaments", "Making the engine", "Options"]);
    let examples: Vec<_> = help.lines().filter_map(|line| line.trim().strip_prefix("$ ettu ")).collect();
    assert!(examples.len() > 10, "{help}");

    let folder = tempfile::tempdir().unwrap();
    for example in examples {
        let mut command = Command::new(ETTU);
        command.args(example.split(' ')).current_dir(&folder);
        if example.starts_with("serve") {
            // It never ends, and its own port may be in use by whoever runs the tests.
            let mut server = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
            let address = BufReader::new(server.stdout.take().unwrap()).lines().next();
            server.kill().unwrap();
            server.wait().unwrap();
            assert!(address.unwrap().unwrap().starts_with("http://127.0.0.1:"));
        } else {
            let output = command.output().unwrap();
            assert!(output.status.success(), "{example}: {}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

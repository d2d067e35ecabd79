//! The examples of the help and the manual work.

mod help;
mod manual;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const ETTU: &str = env!("CARGO_BIN_EXE_ettu");

/// What `ettu` prints for these words, or else its errors.
fn run(folder: &Path, words: &[impl AsRef<str>]) -> Result<String, String> {
    let mut command = Command::new(ETTU);
    command.args(words.iter().map(AsRef::as_ref)).current_dir(folder);
    if words[0].as_ref() == "serve" {
        // It never ends, and its own port may be in use by whoever runs the tests.
        let mut server = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(server.stdout.take().unwrap()).lines().map_while(Result::ok).next();
        server.kill().unwrap();
        server.wait().unwrap();
        return address.filter(|address| address.starts_with("http://127.0.0.1:")).ok_or("no address".to_owned());
    }
    let exit = command.output().unwrap();
    let [output, errors] = [exit.stdout, exit.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if exit.status.success() { Ok(output) } else { Err(errors) }
}

//! Options that name files, with the names that each system's users have.

use std::path::Path;
use std::{env, fs};

use crate::engine::{command, run};

#[test]
fn a_list_of_folders_is_read_with_or_without_quotes() {
    let root = tempfile::tempdir().unwrap();
    let [first, second] = ["ముగింపు tables", "two  spaces"].map(|name| root.path().join(name));
    for folder in [&first, &second] {
        assert!(command().arg("tables").arg(folder).arg("KvK").output().unwrap().status.success());
    }
    // Only a folder that is found can be told to hold a damaged table.
    fs::write(second.join("KQvK.none.draw.etb"), "damaged").unwrap();

    let plain = env::join_paths([&first, &second]).unwrap().into_string().unwrap();
    let separator = if cfg!(windows) { ';' } else { ':' };
    let each_quoted = format!("\"{}\"{separator}\"{}\"", first.display(), second.display());
    for list in [format!("\"{plain}\""), plain, each_quoted] {
        run(format!("setoption name TablePath value {list}")).assert_one_error("KQvK.none.draw.etb is refused");
    }
}

#[test]
fn a_network_is_found_under_a_telugu_name() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("నా network.nnue");
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/train/tests/version1.nnue"), &path).unwrap();
    let ours = run(format!("setoption name EvalFile value {}\neval", path.display()));
    assert!(ours.errors().is_empty() && ours.0 != run("eval").0, "{ours:?}");
}

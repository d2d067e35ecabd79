//! The examples of `ettu --help`, as typed.

use crate::run;

#[test]
fn each_example_works_in_its_turn() {
    let folder = tempfile::tempdir().unwrap();
    let help = run(folder.path(), &["--help"]).unwrap();
    let headings: Vec<_> = help.lines().filter_map(|line| line.strip_suffix(':')).collect();
    assert_eq!(headings, ["Playing", "Tournaments", "Making the engine", "Options"]);
    let examples: Vec<_> = help.lines().filter_map(|line| line.trim().strip_prefix("$ ettu ")).collect();
    assert!(examples.len() > 10, "{help}");

    for example in examples {
        let words: Vec<_> = example.split(' ').collect();
        run(folder.path(), &words).unwrap_or_else(|errors| panic!("{example}: {errors}"));
    }
}

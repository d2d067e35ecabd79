//! That a file gives true values or is refused by name.

use std::fs;
use std::path::{Path, PathBuf};

use ettu_core::{Position, Variant};
use ettu_tables::{Patience, Plan, Tables, Verdict};
use tempfile::TempDir;

fn plan(folder: &Path, rules: &str, ending: &str) -> Result<Plan, ettu_tables::Error> {
    Plan::new(folder, rules.parse().unwrap(), &[ending.parse().unwrap()])
}

fn rook_table() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    plan(folder.path(), "chess", "KRvK").unwrap().build().unwrap();
    let path = folder.path().join("KRvK.none.draw.etb");
    (folder, path)
}

fn refusal(folder: &Path) -> String {
    Tables::open(folder).unwrap_err().to_string()
}

#[test]
fn building_goes_on_from_what_is_there_under_any_rules_that_share_it() {
    let (folder, path) = rook_table();
    let written = fs::metadata(&path).unwrap().modified().unwrap();
    let next = plan(folder.path(), "shatren,KingLeap=none", "KPvK").unwrap();
    assert!(next.to_string().starts_with("4 of 6 tables"), "{next}");
    let draft = folder.path().join(".KNvK.none.draw.etb.part");
    fs::write(&draft, "left by a run that was killed").unwrap();
    next.build().unwrap();
    assert!(!draft.exists());
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), written);
    let tables = Tables::open(folder.path()).unwrap();
    let counts = ["shatren,KingLeap=none", "chess", "shatren"].map(|rules| tables.file_count(rules.parse().unwrap()));
    assert_eq!(counts, [6, 5, 0]);
}

#[test]
fn a_file_that_is_not_what_its_name_says_is_refused() {
    let (folder, path) = rook_table();
    let bytes = fs::read(&path).unwrap();
    let with_version = |version: u8| [&bytes[..8], &[version], &bytes[9..]].concat();
    for (content, cause) in [
        (Vec::new(), "cut short"),
        (bytes[..30].to_vec(), "cut short"),
        (bytes[..bytes.len() - 1].to_vec(), "cut short"),
        ([&bytes[..], b"\n"].concat(), "too long"),
        (b"<html>The page was not found</html>".to_vec(), "not one of Ettu's tables"),
        (with_version(2), "format 2"),
    ] {
        fs::write(&path, content).unwrap();
        for message in [refusal(folder.path()), plan(folder.path(), "chess", "KRvK").unwrap_err().to_string()] {
            assert!(message.contains("KRvK.none.draw.etb") && message.contains(cause), "{message}");
        }
    }
    fs::remove_file(&path).unwrap();
    fs::write(folder.path().join("KRvK.once.win.etb"), bytes).unwrap();
    assert!(refusal(folder.path()).contains("KRvK.once.win.etb is refused: it holds KRvK under KingLeap=none"));
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    let (folder, path) = rook_table();
    let bytes = fs::read(&path).unwrap();
    for at in (0..300).chain((300..bytes.len()).step_by(401)).chain([bytes.len() - 1]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        fs::write(&path, damaged).unwrap();
        let fault = plan(folder.path(), "chess", "KRvK").and_then(|plan| plan.verify()).unwrap_err().to_string();
        assert!(fault.contains("KRvK.none.draw.etb is refused"), "byte {at}: {fault}");
    }
}

#[test]
fn damage_that_a_probe_meets_is_reported_once_and_gives_no_value() {
    let folder = TempDir::new().unwrap();
    plan(folder.path(), "chess", "KBvKN").unwrap().build().unwrap();
    let position = Position::from_fen(Variant::Chess.into(), "7k/8/8/8/3K4/n7/8/1B6 b - -").unwrap();
    assert_eq!(Tables::open(folder.path()).unwrap().probe(&position, Patience::Wait), Some(Verdict::Draw));

    let path = folder.path().join("KBvKN.none.draw.etb");
    let mut bytes = fs::read(&path).unwrap();
    bytes[3000..].fill(0);
    fs::write(&path, bytes).unwrap();
    let tables = Tables::open(folder.path()).unwrap();
    assert_eq!([tables.probe(&position, Patience::Wait), tables.verdict(&position, true)], [None; 2]);
    let faults = tables.take_faults();
    assert!(matches!(&faults[..], [fault] if fault.to_string().contains("KBvKN.none.draw.etb")), "{faults:?}");
    assert!(tables.take_faults().is_empty());
}

#[test]
fn stray_files_are_passed_over() {
    let (folder, _) = rook_table();
    for name in ["._KRvK.none.draw.etb", "._KQvK.rtbw", "KQvK (1).rtbw"] {
        fs::write(folder.path().join(name), "no table").unwrap();
    }
    assert_eq!(Tables::open(folder.path()).unwrap().file_count(Variant::Chess.into()), 2);
}

#[test]
fn a_folder_without_tables_is_named_and_a_bad_file_spoils_no_other() {
    let (folder, path) = rook_table();
    let empty = TempDir::new().unwrap();
    assert_eq!(refusal(empty.path()), format!("{} holds no tables", empty.path().display()));
    assert!(refusal(&empty.path().join("missing")).contains("missing: "));

    fs::write(path, "").unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), "too short").unwrap();
    let (mut tables, folders) = (Tables::new(), [folder.path().to_owned()]);
    assert_eq!(tables.set_paths(&folders).len(), 1);
    assert!(tables.set_syzygy_paths(&folders)[0].to_string().contains("KRvK.rtbw is refused"));
    assert_eq!(tables.file_count(Variant::Chess.into()), 1);
}

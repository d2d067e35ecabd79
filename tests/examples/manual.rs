//! The manual's `ettu` commands, what it says that they print, and its links.

use std::fs;
use std::path::{Path, PathBuf};

use crate::run;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Many examples take hours. These flags get a small value.
const SMALLER: &[(&str, &str)] = &[
    ("-rounds", "2"),
    ("--count", "4"),
    ("--men", "2"),
    ("--movetime", "10"),
    ("--epochs", "1"),
    ("--games", "20"),
    ("--positions", "4"),
    ("--nodes", "400"),
];
/// What keeps a command short, unless it has that flag already.
const ADDED: &[(&str, &str, &str)] = &[
    ("analyse", "--nodes", "2000"),
    ("datagen", "--games", "20"),
    ("match", "-maxmoves", "5"),
    // Only a build for tuning has the search's own numbers.
    ("tune", "-params", "MultiPV"),
];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The words after `ettu`, if the line runs it. A loop runs once.
fn command(line: &str) -> Option<Vec<String>> {
    let line = line.split_once("; do ").map_or(line, |(_, body)| body.trim_end_matches("; done"));
    let line = line.trim_start_matches("parallel ").strip_prefix("ettu ")?;
    let words = shlex::split(&line.replace("$game", "shatren").replace("{}", "1").replace('*', "1")).unwrap();
    Some(words.into_iter().take_while(|word| word != "|" && word != ":::").collect())
}

/// The same command with little to do, and with Ettu for every engine.
fn shortened(mut words: Vec<String>) -> Vec<String> {
    if let Some((_, flag, value)) = ADDED.iter().find(|(name, ..)| *name == words[0])
        && !words.iter().any(|word| word == flag)
    {
        words.extend([flag.to_string(), value.to_string()]);
    }
    // Fewer nodes than this are refused, since they would find false puzzles.
    let least = |amount| if words[0] == "puzzles" { "10000" } else { amount };
    let smaller: Vec<_> = SMALLER.iter().map(|&(flag, amount)| (flag, least(amount))).collect();
    words.retain(|word| !word.starts_with("arg="));
    for index in 1..words.len() {
        let amount = smaller.iter().find(|(flag, _)| *flag == words[index - 1]).map(|(_, amount)| *amount);
        let setting = match words[index].split_once('=') {
            Some(("cmd", _)) => Some("cmd=ettu"),
            Some(("tc" | "st", _)) => Some("depth=1"),
            _ => None,
        };
        if let Some(word) = amount.or(setting) {
            words[index] = word.to_owned();
        }
    }
    words
}

/// A folder with the files that the manual takes its reader to have.
fn readers_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let game = "[White \"a\"]\n[Black \"b\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
    let problem = "7k/8/6K1/8/8/8/8/R7 w - - bm Ra8#; dm 1;\n";
    for (names, text) in
        [(&["games.pgn", "match.pgn", "part1.pgn"][..], game), (&["suite.epd", "problems.epd"], problem)]
    {
        names.iter().for_each(|name| fs::write(folder.path().join(name), text).unwrap());
    }
    fs::copy(Path::new(ROOT).join("crates/train/tests/version1.nnue"), folder.path().join("new.nnue")).unwrap();
    fs::copy(Path::new(ROOT).join("crates/eval/shatranj.nnue"), folder.path().join("shatranj.nnue")).unwrap();
    folder
}

#[test]
fn each_command_works_in_its_turn() {
    let mut count = 0;
    for (path, page) in pages() {
        let (folder, page) = (readers_folder(), page.replace("\\\n", ""));
        for words in blocks(&page, "sh").flat_map(str::lines).filter_map(command).map(shortened) {
            count += 1;
            let Err(errors) = run(folder.path(), &words) else { continue };
            // Stockfish's network is not at hand, so such a command can get only as far as to miss it.
            let needs_stockfish = words.iter().any(|word| word == "--distil") && errors.contains("stockfish.nnue: ");
            assert!(needs_stockfish, "{}: {words:?}: {errors}", path.display());
        }
    }
    assert!(count > 20, "only {count} commands were found");
}

#[test]
fn each_transcript_is_what_its_command_prints() {
    let (folder, pages) = (readers_folder(), pages());
    let texts = pages.iter().flat_map(|(_, page)| blocks(page, "text"));
    let transcripts: Vec<_> = texts.filter_map(|text| text.strip_prefix("$ ")?.split_once('\n')).collect();
    assert!(!transcripts.is_empty());
    for (line, shown) in transcripts {
        let printed = run(folder.path(), &command(line).unwrap()).unwrap();
        assert!(shown.split("...\n").all(|part| printed.contains(part)), "{line}:\n{printed}");
    }
}

#[test]
fn the_endings_of_the_first_game_end_as_it_says() {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/first-game.md")).unwrap();
    let claim = |line| {
        let (game, rest) = str::split_once(line, ", `")?;
        Some((game, rest.split_once("`: ")?))
    };
    let claims: Vec<_> = page.lines().filter_map(claim).collect();
    assert_eq!(claims.len(), 6);
    for (game, (fen, result)) in claims {
        let [side, "wins", "in", moves, _] = result.split(' ').collect::<Vec<_>>()[..] else { panic!("{result}") };
        let printed = run(Path::new(ROOT), &["analyse", fen, "--variant", game, "--mate", moves]).unwrap();
        let score = format!(" #{}{moves} ", if side == "White" { "" } else { "-" });
        assert!(printed.contains(&score), "{result}\n{printed}");
    }
}

#[test]
fn each_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for (path, page) in pages() {
        let name = path.file_name().unwrap().display().to_string();
        assert!(name == "README.md" || readme.contains(&format!("](docs/{name}) |")), "{name} is not in the table");
        for link in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(link.contains("://") || path.with_file_name(link).exists(), "{name} links to {link}");
        }
    }
}

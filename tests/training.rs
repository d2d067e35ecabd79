//! `ettu datagen`, `ettu train` and `EvalFile`, through the real binary.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::tempdir;

const ETTU: &str = env!("CARGO_BIN_EXE_ettu");

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(ETTU);
    command.current_dir(folder).args(arguments.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What a run printed: its output if it succeeded, or else its error.
fn ettu(folder: &Path, arguments: &str) -> Result<String, String> {
    let exit = command(folder, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if exit.status.success() { Ok(text(exit.stdout)) } else { Err(text(exit.stderr)) }
}

fn datagen(folder: &Path, arguments: &str) -> Result<String, String> {
    ettu(folder, &format!("datagen --nodes 30 --threads 1 {arguments}"))
}

fn positions(summary: &str) -> u64 {
    summary.split(' ').nth(5).unwrap().parse().unwrap()
}

#[test]
fn a_run_that_was_cut_off_anywhere_resumes_to_the_same_file() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("games"));
    datagen(folder, "games --games 6").unwrap();
    let whole = fs::read(&file).unwrap();
    for length in [0, whole.len() / 3, whole.len() / 2, whole.len() - 1, whole.len()] {
        fs::write(&file, &whole[..length]).unwrap();
        datagen(folder, "games --games 6").unwrap();
        assert!(fs::read(&file).unwrap() == whole, "cut at {length}");
    }
}

#[test]
fn shards_and_threads_play_the_same_games() {
    let folder = tempdir().unwrap();
    let count = |arguments| positions(&datagen(folder.path(), arguments).unwrap());
    let all = count("all --games 9");
    assert_eq!(count("first --games 9 --shard 1/2") + count("second --games 9 --shard 2/2"), all);
    assert_eq!(positions(&ettu(folder.path(), "datagen two --nodes 30 --games 9 --threads 2").unwrap()), all);
    assert_ne!(count("other --games 9 --seed 2"), all);
}

#[test]
fn a_file_that_is_foreign_damaged_or_from_other_settings_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("games"));
    datagen(folder, "games --games 4").unwrap();
    let sound = fs::read(&file).unwrap();
    assert!(datagen(folder, "games --games 2").unwrap().contains("holds 4 games"));
    assert!(datagen(folder, "games --games 4 --seed 2").unwrap_err().contains("other settings"));
    assert!(ettu(folder, "train games -o ./games").unwrap_err().contains("also the input"));
    fs::write(folder.join("notes"), "mine").unwrap();
    assert!(ettu(folder, "train games -o notes").unwrap_err().contains("is not a network"));
    let first_game = 20 + usize::from(sound[12]);
    for (at, fault) in
        [(0, "not a file from"), (8, "version 130"), (first_game + 1, "damaged"), (first_game + 40, "damaged")]
    {
        let mut bytes = sound.clone();
        bytes[at] ^= 128;
        fs::write(&file, &bytes).unwrap();
        for error in [datagen(folder, "games --games 5"), ettu(folder, "train games -o net"), ettu(folder, "fit games")]
        {
            assert!(error.as_ref().is_err_and(|error| error.contains(fault)), "{at}: {error:?}");
        }
        assert!(fs::read(&file).unwrap() == bytes);
    }
}

#[test]
fn any_uci_engine_can_teach_chess_but_no_other_game() {
    let folder = tempdir().unwrap();
    let teach = |rest: &str| {
        let exit = command(folder.path(), &format!("datagen --games 2 {rest} --teacher")).arg(ETTU).output().unwrap();
        String::from_utf8([exit.stdout, exit.stderr].concat()).unwrap()
    };
    assert!(teach("taught --variant chess --variant chess960 --depth 1").contains("holds 2 games"));
    assert!(teach("refused --variant shatren").contains("only chess"));
    assert!(
        datagen(folder.path(), "refused --variant chess --teacher nowhere").unwrap_err().contains("cannot be started")
    );
    assert!(!folder.path().join("refused").exists());
}

/// Stockfish's signature, an empty description, and every weight zero.
fn empty_oracle() -> Vec<u8> {
    let mut zeros = [0x7AF3_2F20_u32, 0x1C10_2EF2].map(u32::to_le_bytes).concat();
    zeros.resize(47_001_424, 0);
    zeros
}

#[test]
fn distilling_refuses_any_file_but_a_whole_stockfish_network() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let distil = |variant: &str| datagen(folder, &format!("games --games 3 --variant {variant} --distil oracle"));
    assert!(distil("chess").unwrap_err().contains("oracle"));

    let zeros = empty_oracle();
    for damaged in [&zeros[..0], &zeros[..9], &zeros[1..], &zeros[..zeros.len() - 1], &[&zeros[..], &[0]].concat()] {
        fs::write(folder.join("oracle"), damaged).unwrap();
        assert!(distil("chess").unwrap_err().contains("not a whole network of Stockfish 15.1"));
    }
    fs::write(folder.join("oracle"), zeros).unwrap();
    assert!(!folder.join("games").exists());
    assert!(distil("chess --variant shatren").unwrap().contains("holds 3 games"));
    assert!(ettu(folder, "train games -o net --width 128 --epochs 1").unwrap().contains("epoch 1/1"));
    assert!(datagen(folder, "oracle --distil oracle").unwrap_err().contains("also the input"));

    // With no file between them, each epoch has games of its own.
    let log = ettu(folder, "train --distil oracle --games 20 -o direct --width 128 --epochs 2").unwrap();
    let sizes: Vec<&str> = log.lines().map(|line| line.split(' ').nth(2).unwrap()).collect();
    assert!(sizes.len() == 2 && sizes[0] != sizes[1] && folder.join("direct").exists(), "{log}");
}

#[test]
fn datagen_takes_tables_and_samples_them() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    assert!(datagen(folder, "games --tables nowhere").unwrap_err().contains("nowhere"));
    assert!(!folder.join("games").exists());
    ettu(folder, "tables t KRvK").unwrap();
    assert!(datagen(folder, "games --games 3 --variant chess --tables t").unwrap().contains("holds 3 games"));
    assert!(datagen(folder, "games --games 3 --variant chess").unwrap_err().contains("tables"));
    let walks = positions(&datagen(folder, "walks --games 100 --variant chess --tables t --solved").unwrap());
    assert!((400..=800).contains(&walks), "{walks}");
}

#[test]
fn the_recipe_is_one_command_that_goes_on_where_it_stopped() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("oracle"), empty_oracle()).unwrap();
    let recipe = |rest: &str| ettu(folder, &format!("train --recipe steps --distil oracle --threads 1 {rest}"));
    assert!(recipe("--scale 0.001 -o nowhere/net").unwrap_err().contains("nowhere"));
    let log = recipe("--scale 0.001 -o whole").unwrap();
    assert_eq!(log.matches("chadarangam: the result is right in").count(), 3, "{log}");

    let games = fs::read(folder.join("steps/round-1-indian.data")).unwrap();
    fs::write(folder.join("steps/round-1-indian.data"), &games[..games.len() - 1]).unwrap();
    fs::remove_file(folder.join("steps/round-1-rules.nnue")).unwrap();
    assert!(recipe("--scale 0.002 -o resumed").unwrap_err().contains("another run"));
    assert_eq!(recipe("--scale 0.001 -o resumed").unwrap().matches("epoch 1/").count(), 1);
    assert!(fs::read(folder.join("resumed")).unwrap() == fs::read(folder.join("whole")).unwrap());
}

#[test]
fn distilled_games_branch_from_real_ones_and_fit_measures_the_error_on_those() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("oracle"), empty_oracle()).unwrap();
    let fen = "r5k1/1p3ppp/8/8/8/8/P4PPP/2R3K1 w - - 0 1";
    fs::write(folder.join("real.pgn"), format!("[FEN \"{fen}\"]\n\n1. h3 *\n")).unwrap();
    let distil = |rest: &str| datagen(folder, &format!("--games 20 --variant chess --distil oracle {rest}"));
    distil("games --from real.pgn").unwrap();
    let branches = String::from_utf8_lossy(&fs::read(folder.join("games")).unwrap()).matches(fen).count();
    assert!((2..14).contains(&branches), "{branches}");
    assert!(distil("games").unwrap_err().contains("other settings"));
    assert!(distil("games --from games").unwrap_err().contains("also the input"));

    // This oracle scores everything 0.
    let said = evaluations(folder, &format!("position fen {fen}\neval"));
    let pawns: f64 = said[0].split(' ').find_map(|word| word.parse().ok()).unwrap();
    let expected = format!("the error is {:.1} centipawns, over 1 positions\n", 100.0 * pawns.abs());
    assert_eq!(ettu(folder, "fit real.pgn --distil oracle").unwrap(), expected);
    assert!(ettu(folder, "fit real.pgn").unwrap_err().contains("no move has a comment with a score"));
}

#[test]
fn training_overwrites_neither_its_start_nor_another_runs_work() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    datagen(folder, "games --games 4").unwrap();
    ettu(folder, "train games --width 128 --buckets 1 -o net").unwrap();
    let network = fs::read(folder.join("net")).unwrap();
    assert!(ettu(folder, "train games --start net -o ./net").unwrap_err().contains("also the input"));

    let mut first = command(folder, "train games --width 128 --buckets 1 --epochs 99999 -o net").spawn().unwrap();
    while !folder.join("net.checkpoint").exists() && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    let second = ettu(folder, "train games -o net");
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(second.unwrap_err().contains("another run is writing to it"));
    assert!(fs::read(folder.join("net")).unwrap() == network);

    fs::remove_file(folder.join("net.checkpoint")).unwrap();
    ettu(folder, "train games --width 128 --buckets 1 -o net").unwrap();
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2, "the killed run's hidden files should be gone");
}

fn evaluations(folder: &Path, commands: &str) -> Vec<String> {
    let mut engine = command(folder, "").stdin(Stdio::piped()).spawn().unwrap();
    let commands = format!("position fen 4k3/pp6/8/8/8/8/PP6/R2QK3 w - -\n{commands}\n");
    engine.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    String::from_utf8(engine.wait_with_output().unwrap().stdout).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn training_learns_survives_a_kill_and_gives_a_network_that_the_engine_loads() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    datagen(folder, "games --games 150").unwrap();
    let train = |name: &str| format!("train games --width 128 --buckets 2 --epochs 30 -o {name}");
    let log = ettu(folder, &train("whole --threads 2")).unwrap();
    let losses =
        |line: &str| -> Vec<f64> { line.split([' ', ',']).filter_map(|word| word.parse().ok()).skip(1).collect() };
    let (first, last) = (losses(log.lines().next().unwrap()), losses(log.lines().nth(29).unwrap()));
    // So few games are learned by heart, which the held-out loss must show.
    assert!(last[0] < first[0] / 5.0 && last[1] > 2.0 * last[0], "{log}");

    let mut killed = command(folder, &train("resumed")).spawn().unwrap();
    let epochs_saved = || fs::read(folder.join("resumed.checkpoint")).map_or(0, |bytes| bytes[16]);
    while epochs_saved() == 0 && killed.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    killed.kill().and_then(|()| killed.wait()).unwrap();
    assert!(ettu(folder, &train("resumed --seed 2")).unwrap_err().contains("other data or settings"));
    assert!(ettu(folder, &train("resumed --threads 3")).unwrap().lines().count() < 30);
    let network = fs::read(folder.join("whole")).unwrap();
    assert!(fs::read(folder.join("resumed")).unwrap() == network);

    fs::write(folder.join("cut"), &network[..9000]).unwrap();
    let load = |name| format!("setoption name EvalFile value {name}\neval\n");
    let said = evaluations(folder, &["eval\n".to_owned(), load("whole"), load("cut"), load("<empty>")].concat());
    let [built_in, trained, refusal, kept, restored] = &said[..] else { panic!("{said:#?}") };
    assert!(trained.contains('+') && trained != built_in && refusal.contains("damaged"), "{said:#?}");
    assert_eq!((kept, restored), (trained, built_in));
}

#[test]
fn shatranj_has_a_network_of_its_own_and_one_for_other_pieces_is_refused() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    datagen(folder, "parents --games 4 --variant shatranj --variant chaturanga --house-rules 50").unwrap();
    datagen(folder, "children --games 2 --variant shatren").unwrap();
    for games in ["parents", "children"] {
        ettu(folder, &format!("train {games} -o {games}.nnue --width 128 --buckets 1")).unwrap();
    }
    fs::write(folder.join("oracle"), empty_oracle()).unwrap();
    for (arguments, fault) in [
        ("datagen out --variant shatranj --variant chess", "different pieces"),
        ("datagen out --variant shatren --network parents.nnue", "pieces of shatranj, which shatren does not use"),
        ("datagen out --variant chaturanga --distil oracle", "does not know the pieces of chaturanga"),
        ("datagen out --variant shatranj,BareKing=draw --solved", "tables of four men"),
        ("train parents children -o out", "children: shatranj and shatren have different pieces"),
        ("train parents -o out --start children.nnue", "pieces of chess"),
        ("train --recipe out --distil oracle --start parents.nnue -o net", "pieces of shatranj"),
        ("fit children --distil oracle --network parents.nnue", "pieces of shatranj"),
    ] {
        let error = ettu(folder, arguments).unwrap_err();
        assert!(error.contains(fault) && !folder.join("out").exists(), "{arguments}: {error}");
    }

    // The file may come before its variant.
    let set = |name, value| format!("setoption name {name} value {value}\n");
    let [shatranj, chess] = ["shatranj", "chess"].map(|variant| set("UCI_Variant", variant) + "eval\n");
    let commands = [&shatranj[..], &chess, &set("EvalFile", "parents.nnue"), &shatranj, &chess].concat();
    let said = evaluations(folder, &commands);
    let [built_in, in_chess, trained, refusal, still_in_chess] = &said[..] else { panic!("{said:#?}") };
    assert!(trained != built_in && refusal.contains("which chess does not use") && still_in_chess == in_chess);
}

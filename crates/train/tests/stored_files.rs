//! Files that Ettu 0.1 wrote. Users keep such files, so these must open in every later release.

use std::fs;
use std::path::{Path, PathBuf};

use ettu_core::{Position, Variant};
use ettu_eval::{Evaluation, Network};
use ettu_train::{Datagen, Epoch, Player, Settings, Training};
use tempfile::tempdir;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

#[test]
fn a_network_of_format_1_scores_as_it_did_and_keeps_its_bytes() {
    let network = Network::load(&stored("version1.nnue")).unwrap();
    assert!(network.to_bytes() == fs::read(stored("version1.nnue")).unwrap());
    let evaluation = Evaluation::Network(network.into());
    for (variant, fen, score) in [
        (Variant::Chess, "r2q2k1/1b3ppp/2p1p3/8/3P4/2N5/P4PPP/R1KQ3R b - -", -419),
        (Variant::Shatren, "r5k1/1b3ppp/2p1p3/8/3P4/2N5/P1P2PPP/R1KQ3R b Kk -", -625),
        (Variant::Chadarangam, "r2q2k1/1b3ppp/2p1p3/8/3P4/2N5/P4PPP/R1KQ3R w K -", 454),
        (Variant::Shatren, "3r4/2P3k1/8/8/8/8/6K1/8 w - -", -268),
    ] {
        assert_eq!(evaluation.evaluate(&Position::from_fen(variant.into(), fen).unwrap()), score, "{fen}");
    }
}

#[test]
fn data_of_version_2_opens_whole_and_can_be_extended() {
    let folder = tempdir().unwrap();
    let (output, old) = (folder.path().join("games"), fs::read(stored("version2.data")).unwrap());
    fs::write(&output, &old).unwrap();
    let evaluation = Evaluation::Network(Network::load(&stored("version1.nnue")).unwrap().into());
    let mut datagen = Datagen {
        output,
        rules: vec![Variant::Shatren.into(), Variant::Chadarangam.into()],
        house_rules: 15,
        player: Player::Ettu { evaluation, nodes: 100 },
        tables: None,
        games: 2,
        seed: 1,
        shard: (1, 1),
        threads: 1,
    };
    assert_eq!(datagen.run().unwrap(), (2, 150));
    datagen.games = 3;
    assert_eq!(datagen.run().unwrap().0, 3);
    assert!(fs::read(&datagen.output).unwrap().starts_with(&old));
}

/// It is from `ettu train checkpoint1.data -o net`, which was killed after four epochs.
#[test]
fn a_checkpoint_of_version_1_resumes_with_the_defaults_that_it_began_with() {
    let folder = tempdir().unwrap();
    let output = folder.path().join("net");
    let checkpoint = zstd::decode_all(fs::File::open(stored("checkpoint1.zst")).unwrap()).unwrap();
    fs::write(folder.path().join("net.checkpoint"), checkpoint).unwrap();
    let (data, settings) = (vec![stored("checkpoint1.data")], Settings::defaults_for(&output));
    let (training, mut epochs) =
        (Training { data, fresh: None, output, start: None, settings, threads: 1 }, Vec::new());
    let note = |epoch: Epoch| {
        assert_eq!(Settings::defaults_for(&training.output).width, 128, "they should outlast another kill");
        epochs.push(epoch);
    };
    training.run(note).unwrap();
    // The losses that the run would have gone on to.
    let expected = [(5, 0.133), (6, 0.086), (7, 0.052), (8, 0.033), (9, 0.024), (10, 0.021)];
    assert_eq!(epochs.len(), expected.len());
    for (epoch, (number, loss)) in epochs.iter().zip(expected) {
        assert!(epoch.number == number && (epoch.training_loss - loss).abs() < 0.005, "{epochs:?}");
    }
}

//! Files that releases wrote. Users keep such files, so these must open in every later release.

use std::fs;
use std::path::{Path, PathBuf};

use ettu_core::{Position, Variant};
use ettu_eval::{Evaluation, Network};
use ettu_train::{Datagen, Player, Settings, Training};
use tempfile::tempdir;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn unpacked(name: &str) -> Vec<u8> {
    zstd::decode_all(fs::File::open(stored(name)).unwrap()).unwrap()
}

fn scores(network: Network) -> [i32; 4] {
    let evaluation = Evaluation::Network(network.into());
    [
        (Variant::Chess, "r2q2k1/1b3ppp/2p1p3/8/3P4/2N5/P4PPP/R1KQ3R b - -"),
        (Variant::Shatren, "r5k1/1b3ppp/2p1p3/8/3P4/2N5/P1P2PPP/R1KQ3R b Kk -"),
        (Variant::Chadarangam, "r2q2k1/1b3ppp/2p1p3/8/3P4/2N5/P4PPP/R1KQ3R w K -"),
        (Variant::Shatren, "3r4/2P3k1/8/8/8/8/6K1/8 w - -"),
    ]
    .map(|(variant, fen)| evaluation.evaluate(&Position::from_fen(variant.into(), fen).unwrap()))
}

const SCORES_OF_NETWORK_2: [i32; 4] = [2831, 2930, 2998, 590];

#[test]
fn networks_of_formats_1_and_2_score_as_they_did_and_can_be_written_in_todays() {
    let first = fs::read(stored("version1.nnue")).unwrap();
    for (bytes, expected) in [(first, [-419, -625, 454, -268]), (unpacked("network2.zst"), SCORES_OF_NETWORK_2)] {
        let network = Network::from_bytes(&bytes).unwrap();
        assert_eq!(network, Network::from_bytes(&network.to_bytes()).unwrap());
        assert_eq!(scores(network), expected);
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

/// Trains from a stored checkpoint, too slowly to move it, and gives the first loss and the network.
fn resume(checkpoint: &str) -> (f64, Network) {
    let folder = tempdir().unwrap();
    let (output, mut losses) = (folder.path().join("net"), Vec::new());
    fs::write(folder.path().join("net.checkpoint"), unpacked(checkpoint)).unwrap();
    let settings = Settings { width: 128, rate: 1e-9, lookahead: 0, result_weight: 0.2, ..Settings::DEFAULT };
    let data = vec![stored("checkpoint1.data")];
    let training = Training { data, fresh: None, output, start: None, settings, threads: 1 };
    training.run(|epoch| losses.push(epoch.training_loss)).unwrap();
    (losses[0], Network::load(&training.output).unwrap())
}

/// It is from `ettu train checkpoint1.data -o net`, which was killed after four epochs. The loss had come down from
/// 0.24, and the fifth epoch's would have been 0.133, on a flatter curve than today's.
#[test]
fn a_checkpoint_of_version_1_goes_on_from_what_it_had_learned() {
    let (loss, _) = resume("checkpoint1.zst");
    assert!((0.1..0.135).contains(&loss), "{loss}");
}

/// It is the last of the run that wrote the stored network of format 2.
#[test]
fn a_checkpoint_of_version_2_goes_on_from_what_it_had_learned() {
    let scores = scores(resume("checkpoint2.zst").1);
    assert_eq!(scores[0], SCORES_OF_NETWORK_2[0]);
    // Format 2 rounded a difference from chess anew in each bucket.
    assert!(scores.iter().zip(SCORES_OF_NETWORK_2).all(|(now, then)| (now - then).abs() <= then / 50), "{scores:?}");
}

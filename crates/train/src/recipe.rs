//! The whole recipe for a network, as one run that goes on after a kill. `docs/training.md` gives the reasons.
//!
//! Each step leaves a file in one folder. A file of games is finished by the step that began it, and a network that is
//! there is not trained again.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ettu_core::{Rules, Variant};
use ettu_eval::{Evaluation, Network};
use ettu_tables::Tables;

use crate::datagen::Datagen;
use crate::error::Error;
use crate::fit::judge_endings;
use crate::learn::checkpoint::write_whole;
use crate::settings::Settings;
use crate::source::Player;
use crate::training::{Fresh, Training};

const DISTILLED_GAMES: u64 = 2_000_000;
const TABLE_WALKS: u64 = 400_000;
const ROUNDS: u64 = 2;
const GAMES_PER_ROUND: u64 = 3_500;
const NODES: u64 = 1_500;
/// The walks that keep a round from forgetting the endings.
const WALKS_PER_ROUND: u64 = 15_000;
const ROUND: Settings = Settings { keep_chess: true, epochs: 3, rate: 0.004, ..Settings::RECIPE };
const INDIAN: [Variant; 2] = [Variant::Shatren, Variant::Chadarangam];

/// A run of `ettu train --recipe`.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Where the steps keep their files.
    pub folder: PathBuf,
    /// The network to write in the end.
    pub output: PathBuf,
    /// The network to improve on.
    pub start: Arc<Network>,
    /// A network from `stockfish export_net`.
    pub oracle: PathBuf,
    /// The solved endings.
    pub tables: Tables,
    /// The size of the run, in percent of the usual one.
    pub scale: f64,
    /// Threads, or 0 for every core.
    pub threads: usize,
}

type Log<'a> = &'a (dyn Fn(&dyn Display) + Sync);

impl Recipe {
    /// Takes the steps that are left, saying what it does, and writes the network.
    pub fn run(&self, log: Log) -> Result<(), Error> {
        Training::check_output(&self.output, [self.oracle.as_path()])?;
        let Fresh { player, rules, house_rules, .. } =
            Fresh::distilled(self.oracle.clone(), Arc::clone(&self.start), 0);
        self.claim_folder(&player)?;
        log(&format_args!("the start:\n{}", judge_endings(&self.start, &self.tables)?.trim_end()));

        let distilled = self.games("distilled.data", player, &rules, house_rules, DISTILLED_GAMES, 1);
        let solved = self.games("solved.data", Player::Solved, &rules[..], 0, TABLE_WALKS, 1);
        let mut network = self.network("pre-trained.nnue", &self.start, &[distilled, solved], Settings::RECIPE, log)?;

        let (rules, mut data) = (INDIAN.map(Rules::from), Vec::new());
        for round in 1..=ROUNDS {
            let player = Player::Ettu { evaluation: Evaluation::Network(Arc::clone(&network)), nodes: NODES };
            data.push(self.games(
                &format!("round-{round}.data"),
                player,
                &rules,
                house_rules,
                GAMES_PER_ROUND,
                1 + round,
            ));
            let name = format!("round-{round}-solved.data");
            data.push(self.games(&name, Player::Solved, &rules, 0, WALKS_PER_ROUND, 1 + round));
            network = self.network(&format!("round-{round}.nnue"), &network, &data, ROUND, log)?;
        }
        write_whole(&self.output, &network.to_bytes())?;
        log(&format_args!("{} is the network", self.output.display()));
        Ok(())
    }

    /// Makes sure that the folder's files are from this run, and that the output can be written when the run ends.
    fn claim_folder(&self, distiller: &Player) -> Result<(), Error> {
        if !(0.001..=100_000.0).contains(&self.scale) {
            return Err(Error::Request("the scale must be from 0.001 to 100000 percent".to_owned()));
        }
        let files = INDIAN.map(|variant| self.tables.file_count(variant.into()));
        let source = distiller.source(None)?;
        let text = format!("{source}, {files:?} tables, scale {}%\n", self.scale);
        std::fs::create_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
        atomic_write_file::AtomicWriteFile::open(&self.output)
            .and_then(|file| file.discard())
            .map_err(Error::io(&self.output))?;
        let path = self.folder.join("recipe.txt");
        match std::fs::read_to_string(&path) {
            Ok(found) if found.trim() == text.trim() => Ok(()),
            Ok(found) => {
                Err(Error::BadFile(path, format!("it is of another run ({}): name a new folder", found.trim())))
            }
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => write_whole(&path, text.as_bytes()),
            Err(error) => Err(Error::Io(path, error)),
        }
    }

    fn games(&self, name: &str, player: Player, rules: &[Rules], house_rules: u8, games: u64, seed: u64) -> Datagen {
        Datagen {
            output: self.folder.join(name),
            rules: rules.to_vec(),
            house_rules,
            player,
            tables: Some(self.tables.clone()),
            games: ((games as f64 * self.scale / 100.0) as u64).max(2),
            seed,
            shard: (1, 1),
            threads: self.threads,
        }
    }

    /// The network of one step, which first has its games played and is trained, unless it is there already.
    fn network(
        &self,
        name: &str,
        start: &Network,
        data: &[Datagen],
        settings: Settings,
        log: Log,
    ) -> Result<Arc<Network>, Error> {
        let (output, threads) = (self.folder.join(name), self.threads);
        if !output.exists() {
            for datagen in data {
                let (games, positions) = datagen.run()?;
                log(&format_args!("{} holds {games} games with {positions} positions", datagen.output.display()));
            }
            let (data, shape) = (data.iter().map(|datagen| datagen.output.clone()).collect(), start.shape());
            let (width, buckets) = (settings.width.max(shape.width), settings.buckets.max(shape.buckets.count()));
            let (start, settings) = (Some(start.clone()), Settings { width, buckets, ..settings });
            Training { data, fresh: None, output: output.clone(), start, settings, threads }
                .run(|epoch| log(&epoch))?;
        }
        let network = load(&output)?;
        log(&format_args!("{}:\n{}", output.display(), judge_endings(&network, &self.tables)?.trim_end()));
        Ok(network)
    }
}

fn load(path: &Path) -> Result<Arc<Network>, Error> {
    Network::load(path).map(Arc::new).map_err(|error| Error::BadFile(path.to_owned(), error.to_string()))
}

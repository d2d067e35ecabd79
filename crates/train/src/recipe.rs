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
use crate::settings::Settings;
use crate::source::Player;
use crate::training::{Fresh, Training};

/// At full scale. A smaller scale has fewer rounds before it has smaller ones.
const ROUNDS: f64 = 10.0;
// The games of one round.
const TRUNKS: u64 = 16_000;
const DISTILLED: u64 = 7_000_000;
const SELF_PLAY: u64 = 30_000;
const WALKS: u64 = 60_000;
const TRUNK_NODES: u64 = 200;
const SELF_PLAY_NODES: u64 = 1_000;
/// The start is already good, and with a long lookahead the whole network learns games of self-play by heart.
const WHOLE: Settings = Settings { rate: 0.0007, lookahead: 8, ..Settings::DEFAULT };
const RULES_ALONE: Settings = Settings { keep_chess: true, epochs: 2, rate: 0.004, ..Settings::DEFAULT };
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
        let _lock = Training::claim(&self.output, [self.oracle.as_path()])?;
        let distilled = Fresh::distilled(self.oracle.clone(), Arc::clone(&self.start), Vec::new(), 0);
        distilled.player.check(&distilled.rules)?;
        self.claim_folder(&distilled.player)?;
        log(&format_args!("the start:\n{}", judge_endings(&self.start, &self.tables)?.trim_end()));
        let (mut network, mut indian) = (Arc::clone(&self.start), Vec::new());
        for number in 1..=self.rounds() {
            network = Round { recipe: self, number, log }.run(&network, &mut indian)?;
        }
        Error::write(&self.output, &network.to_bytes())?;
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
        let text = format!("{source}, {files:?} tables, scale {}%, {} rounds\n", self.scale, self.rounds());
        std::fs::create_dir_all(&self.folder).map_err(Error::io(&self.folder))?;
        let path = self.folder.join("recipe.txt");
        match std::fs::read_to_string(&path) {
            Ok(found) if found.trim() == text.trim() => Ok(()),
            Ok(found) => {
                Err(Error::BadFile(path, format!("it is of another run ({}): name a new folder", found.trim())))
            }
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Error::write(&path, text.as_bytes()),
            Err(error) => Err(Error::Io(path, error)),
        }
    }

    fn rounds(&self) -> u64 {
        (ROUNDS * self.scale / 100.0).ceil() as u64
    }
}

struct Round<'a> {
    recipe: &'a Recipe,
    number: u64,
    log: Log<'a>,
}

impl Round<'_> {
    /// Improves on a network, and adds to the Indian games of the rounds before.
    fn run(&self, start: &Arc<Network>, indian: &mut Vec<PathBuf>) -> Result<Arc<Network>, Error> {
        let player = |network, nodes| Player::Ettu { evaluation: Evaluation::Network(Arc::clone(network)), nodes };
        let all = Fresh::distilled(self.recipe.oracle.clone(), Arc::clone(start), Vec::new(), 0);
        let trunks = self.games("trunks", player(start, TRUNK_NODES), &all.rules, all.house_rules, TRUNKS)?;
        let walks = self.games("solved", Player::Solved, &all.rules, 0, WALKS)?;
        let starts = [&indian[..], &[trunks]].concat();
        let fresh = Fresh::distilled(self.recipe.oracle.clone(), Arc::clone(start), starts, self.scaled(DISTILLED));
        let data = [&indian[..], std::slice::from_ref(&walks)].concat();
        let whole = self.network("whole", start, data, Some(fresh), WHOLE)?;

        let rules = INDIAN.map(Rules::from);
        let games = self.games("indian", player(&whole, SELF_PLAY_NODES), &rules, all.house_rules, SELF_PLAY)?;
        indian.push(games.clone());
        self.network("rules", &whole, vec![games, walks], None, RULES_ALONE)
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.recipe.folder.join(format!("round-{}-{name}.{extension}", self.number))
    }

    fn scaled(&self, games: u64) -> u64 {
        ((games as f64 * ROUNDS * self.recipe.scale / 100.0) as u64 / self.recipe.rounds()).max(4)
    }

    /// No two steps share their games, nor do two runs of which one starts from the other's network.
    fn seed(&self, name: &str) -> u64 {
        crc32fast::hash(format!("{} {} {name}", self.recipe.start.fingerprint(), self.number).as_bytes()).into()
    }

    /// Plays the games that a step's file lacks.
    fn games(
        &self,
        name: &str,
        player: Player,
        rules: &[Rules],
        house_rules: u8,
        games: u64,
    ) -> Result<PathBuf, Error> {
        let datagen = Datagen {
            output: self.path(name, "data"),
            rules: rules.to_vec(),
            house_rules,
            player,
            tables: Some(self.recipe.tables.clone()),
            games: self.scaled(games),
            seed: self.seed(name),
            shard: (1, 1),
            threads: self.recipe.threads,
        };
        let (games, positions) = datagen.run()?;
        (self.log)(&format_args!("{} holds {games} games with {positions} positions", datagen.output.display()));
        Ok(datagen.output)
    }

    /// Trains a step's network, unless it is there already.
    fn network(
        &self,
        name: &str,
        start: &Network,
        data: Vec<PathBuf>,
        fresh: Option<Fresh>,
        settings: Settings,
    ) -> Result<Arc<Network>, Error> {
        let (output, shape, log) = (self.path(name, "nnue"), start.shape(), self.log);
        if !output.exists() {
            let (width, buckets) = (settings.width.max(shape.width), settings.buckets.max(shape.buckets.count()));
            let (start, settings) =
                (Some(start.clone()), Settings { width, buckets, seed: self.seed(name), ..settings });
            Training { data, fresh, output: output.clone(), start, settings, threads: self.recipe.threads }
                .run(|epoch| log(&epoch))?;
        }
        let network = load(&output)?;
        log(&format_args!("{}:\n{}", output.display(), judge_endings(&network, &self.recipe.tables)?.trim_end()));
        Ok(network)
    }
}

fn load(path: &Path) -> Result<Arc<Network>, Error> {
    Network::load(path).map(Arc::new).map_err(|error| Error::BadFile(path.to_owned(), error.to_string()))
}

//! The folder of a tuning run: its plan, and a file of results for each shard, which every shard reads.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ettu_arena::Tournament;
use ettu_arena::parts::{Identity, Shard, Terms, is_same_file};
use ettu_command::{Error, usage};
use ettu_records::{OutputLock, write_whole};
use serde::{Deserialize, Serialize};

use crate::spsa::{Number, Pace, Trial};

const VERSION: u32 = 1;
const PLAN_FILE: &str = "plan.json";
const RESULTS: &str = "pairs";

/// All that the results depend on.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    version: u32,
    /// The fingerprint of the rules, engine, limits and openings.
    games: String,
    /// As in the PGN tag. The first plans have none.
    terms: Option<String>,
    pace: Pace,
    numbers: Vec<Number>,
}

impl Plan {
    pub fn new(Identity { fingerprint, terms }: Identity, pace: Pace, numbers: Vec<Number>) -> Self {
        Self { version: VERSION, games: format!("{fingerprint:016x}"), terms: Some(terms.to_string()), pace, numbers }
    }

    fn claim(&self, path: &Path) -> Result<(), Error> {
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return self.write(path).map_err(Error::at(path)),
            text => text.map_err(Error::at(path))?,
        };
        let found: Self = serde_json::from_str(unmarked(&text)).map_err(|error| Error::at(path)(error.into()))?;
        let differences = [
            (found.version != self.version, "version of the format"),
            (found.pace != self.pace, "-rounds or -spsa"),
            (found.numbers != self.numbers, "set of options, ranges or first values"),
            (found.games != self.games, "variant, engine, limit or book"),
        ];
        let terms = self.terms().zip(found.terms());
        let difference = differences.into_iter().find_map(|(differs, what)| differs.then_some(what));
        if let Some(what) = difference.or_else(|| terms.and_then(|(ours, earlier)| ours.difference(earlier))) {
            return usage(format!("{} is of a run with another {what}: name a new folder", path.display()));
        }
        terms.into_iter().for_each(|(ours, earlier)| ours.warn_of_changes(earlier));
        Ok(())
    }

    fn terms(&self) -> Option<Terms> {
        Terms::parse(self.terms.as_deref()?)
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        write_whole(path, &serde_json::to_vec_pretty(self)?)
    }

    /// Reads a line such as `17 -1 +--+`: the pair, the first side's lead, and its directions.
    fn trial(&self, line: &str) -> Option<Trial> {
        let [pair, lead, directions] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
        let raised = directions.chars().map(|sign| "-+".find(sign).map(|place| place == 1)).collect::<Option<Vec<_>>>();
        Some(Trial {
            pair: pair.parse().ok().filter(|&pair| pair < self.pace.pairs)?,
            lead: lead.parse().ok().filter(|lead| (-2..=2).contains(lead))?,
            raised: raised.filter(|raised| raised.len() == self.numbers.len())?,
        })
    }
}

pub struct Ledger {
    folder: PathBuf,
    plan: Plan,
    own_path: PathBuf,
    own: File,
    _lock: OutputLock,
    /// The bytes and the lines that have been read of each file.
    read: HashMap<PathBuf, (u64, u64)>,
    played: HashSet<u64>,
}

impl Ledger {
    pub fn open(folder: &Path, plan: Plan, shard: Shard) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::at(folder))?;
        plan.claim(&folder.join(PLAN_FILE))?;
        let own_path = folder.join(format!("{}-of-{}.{RESULTS}", shard.index, shard.count));
        let lock = OutputLock::take(&own_path).map_err(Error::at(&own_path))?;
        let own = open_at_last_whole_line(&own_path).map_err(Error::at(&own_path))?;
        let (read, played) = Default::default();
        Ok(Self { folder: folder.to_owned(), plan, own_path, own, _lock: lock, read, played })
    }

    /// Refuses an output that is one of the folder's own files, or that would be read as one.
    pub fn check_outputs(folder: &Path, games: &Tournament) -> Result<(), Error> {
        for (flag, output) in games.outputs() {
            let namesake = output.file_name().map(|name| folder.join(name));
            let results = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).chain(namesake);
            let mut own = results.filter(|path| is_results(path)).chain([folder.join(PLAN_FILE)]);
            if own.any(|path| is_same_file(&output, &path)) {
                return usage(format!("{flag} {} is also a file of -state: choose another", output.display()));
            }
        }
        Ok(())
    }

    pub fn has(&self, pair: u64) -> bool {
        self.played.contains(&pair)
    }

    pub fn count(&self) -> u64 {
        self.played.len() as u64
    }

    pub fn append(&mut self, Trial { pair, raised, lead }: &Trial) -> Result<(), Error> {
        let directions: String = raised.iter().map(|&raised| if raised { '+' } else { '-' }).collect();
        self.own.write_all(format!("{pair} {lead} {directions}\n").as_bytes()).map_err(Error::at(&self.own_path))
    }

    /// The trials that any shard has added since the last call. A pair that was played twice counts once.
    pub fn news(&mut self) -> Result<Vec<Trial>, Error> {
        let paths = fs::read_dir(&self.folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut paths: Vec<PathBuf> = paths.map_err(Error::at(&self.folder))?;
        paths.retain(|path| is_results(path));
        paths.sort();
        let mut trials = Vec::new();
        for path in paths {
            self.read_on(&path, &mut trials).map_err(Error::at(&path))?;
        }
        trials.retain(|trial| self.played.insert(trial.pair));
        Ok(trials)
    }

    fn read_on(&mut self, path: &Path, trials: &mut Vec<Trial>) -> io::Result<()> {
        let (bytes, lines) = self.read.entry(path.to_owned()).or_default();
        let (mut file, mut line) = (BufReader::new(File::open(path)?), String::new());
        file.seek(SeekFrom::Start(*bytes))?;
        // A line with no end is still being written.
        while file.read_line(&mut line)? > 0 && line.ends_with('\n') {
            (*bytes, *lines) = (*bytes + line.len() as u64, *lines + 1);
            if !unmarked(&line).is_empty() {
                let fault = || io::Error::other(format!("line {lines} is not the result of a pair of this run"));
                trials.push(self.plan.trial(unmarked(&line)).ok_or_else(fault)?);
            }
            line.clear();
        }
        Ok(())
    }
}

fn is_results(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == RESULTS)
}

/// Without what an editor may have added.
fn unmarked(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

/// Drops a last line that a kill has cut short, so that its pair is played again.
fn open_at_last_whole_line(path: &Path) -> io::Result<File> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    let whole = fs::read(path)?.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    file.set_len(whole as u64)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
}

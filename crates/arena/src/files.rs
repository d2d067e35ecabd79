//! No file that a tournament writes may be one that it reads, runs, or writes for another purpose.

use std::path::{self, Path, PathBuf};

use ettu_clients::{EngineConfig, programs};
use ettu_command::{Error, usage};
use ettu_records::check_output;
use ettu_tables::Tables;

use crate::Tournament;
use crate::journal::Journal;

/// What names a file on the command line, and the file.
type Role = (&'static str, PathBuf);

#[doc(hidden)]
impl Tournament {
    /// Only a file that exists is known under all its names, so this is called again once the outputs are made.
    pub fn check_files(&self) -> Result<(), Error> {
        let (outputs, inputs) = (self.outputs(), self.inputs());
        for (index, (flag, output)) in outputs.iter().enumerate() {
            // Engines may share a file for their standard error.
            let others = outputs[..index].iter().filter(|(other, _)| other != flag);
            if let Some((other, _)) = inputs.iter().chain(others).find(|(_, path)| is_same_file(output, path)) {
                return usage(format!("{flag} {} is also the file of {other}: choose another", output.display()));
            }
        }
        Ok(())
    }

    pub fn outputs(&self) -> Vec<Role> {
        let options = &self.options;
        let pgn = options.pgn.as_ref().map(|pgn| pgn.file.path.clone());
        let torn = pgn.as_deref().filter(|_| options.resume).map(Journal::torn_path);
        let own = [
            ("-pgnout", pgn),
            ("-resume", torn),
            ("-epdout", options.epd.as_ref().map(|epd| epd.path.clone())),
            ("-log", options.log.as_ref().map(|log| log.file.path.clone())),
        ];
        let errors = self.engines.iter().map(|engine| ("stderr=", engine.stderr.clone()));
        own.into_iter().chain(errors).filter_map(|(flag, path)| Some((flag, path?))).collect()
    }

    fn inputs(&self) -> Vec<Role> {
        let mut inputs: Vec<Role> = self.engines.iter().flat_map(engine_inputs).collect();
        inputs.extend(self.options.book.as_ref().map(|book| ("-openings", book.path.clone())));
        inputs.extend(self.options.old_openings.clone().map(|path| ("-resume openings=", path)));
        let tables = self.options.endings.folders.iter().flat_map(|folder| Tables::files_in(folder));
        inputs.extend(tables.map(|path| ("-tb", path)));
        inputs
    }
}

/// Any argument or value may name a file, such as a script or a network.
fn engine_inputs(engine: &EngineConfig) -> Vec<Role> {
    let dir = engine.dir.as_deref().unwrap_or(Path::new("."));
    let args = engine.args.iter().map(|word| ("arg=", dir.join(word)));
    let values = engine.options.iter().map(|(_, value)| ("an engine's option", dir.join(value)));
    let command = programs(engine).into_iter().map(|path| ("cmd=", path));
    let named = command.chain(args).chain(values).filter(|(_, path)| path.is_file());
    named.chain(engine.book.clone().map(|book| ("book=", book))).collect()
}

/// Whether writing to `output` would write to `other`, whether or not it exists yet.
pub fn is_same_file(output: &Path, other: &Path) -> bool {
    // In full, `-` is a file's name too.
    let (Ok(output), Ok(other)) = (path::absolute(output), path::absolute(other)) else { return false };
    check_output(&output, [&other]).is_err() || (!output.exists() && resolved(&output) == resolved(&other))
}

/// The path with the links and `..` taken out of as much as exists.
fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => resolved(folder).join(name),
        _ => path.to_owned(),
    })
}

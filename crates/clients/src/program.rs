//! The program and the arguments that an engine's `cmd=` stands for.

use std::path::{self, Path, PathBuf};
use std::{env, io};

use crate::config::{EngineConfig, split_arguments};

/// `cmd="python3 engine.py"` is several words, unless a file has that very name.
pub fn command_words(engine: &EngineConfig) -> (String, Vec<String>) {
    let (command, dir) = (&engine.command, engine.dir.as_deref());
    let is_one_word = !command.contains(' ') || program(command, dir).is_ok_and(|path| path.is_file());
    let mut words = if is_one_word { None } else { split_arguments(command) }.unwrap_or_default().into_iter();
    (words.next().unwrap_or_else(|| command.clone()), words.collect())
}

/// The files that an engine's `cmd=` may stand for.
pub fn programs(engine: &EngineConfig) -> Vec<PathBuf> {
    let ((name, words), dir) = (command_words(engine), engine.dir.as_deref());
    let folders = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&folders).filter_map(|folder| file_of(folder.join(&name)));
    let words = words.iter().map(|word| dir.unwrap_or(Path::new(".")).join(word));
    program(&name, dir).into_iter().chain(on_path).chain(words).collect()
}

/// Looks for a program in the engine's `dir`, then in ours, then on `PATH`. Plain `ettu` is the running program.
pub(crate) fn program(name: &str, dir: Option<&Path>) -> io::Result<PathBuf> {
    match dir.and_then(|dir| file_of(dir.join(name))) {
        Some(path) => path::absolute(path),
        None if name == EngineConfig::OWN_COMMAND => env::current_exe(),
        None => file_of(name.into()).map_or(Ok(name.into()), path::absolute),
    }
}

/// On Windows a program's `.exe` may be left off.
fn file_of(program: PathBuf) -> Option<PathBuf> {
    [program.with_added_extension(env::consts::EXE_EXTENSION), program].into_iter().find(|path| path.is_file())
}

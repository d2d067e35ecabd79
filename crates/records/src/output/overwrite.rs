//! Keeps a command from writing into a file that it reads.

use std::io;
use std::path::Path;

use same_file::Handle;

/// An output, by its name, is one of the inputs.
#[derive(Debug, thiserror::Error)]
#[error("{0} is also the input, which is never overwritten: choose another output")]
pub struct OutputIsInput(pub String);

/// Refuses an `output` that is one of the `inputs` under any name: by another path, a link or a redirection.
///
/// `-` is standard output or standard input. Only plain files count, so a terminal or `/dev/null` may be both.
pub fn check_output<P: AsRef<Path>>(
    output: impl AsRef<Path>,
    inputs: impl IntoIterator<Item = P>,
) -> Result<(), OutputIsInput> {
    let output = output.as_ref();
    let Some(written) = identity(output, Handle::stdout) else { return Ok(()) };
    if inputs.into_iter().filter_map(|input| identity(input.as_ref(), Handle::stdin)).all(|read| read != written) {
        return Ok(());
    }
    Err(OutputIsInput(if output == "-" { "standard output".to_owned() } else { output.display().to_string() }))
}

fn identity(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    if path == "-" {
        standard().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    } else {
        // Opening a named pipe would wait for its other end.
        path.is_file().then(|| Handle::from_path(path).ok())?
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_known_under_every_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("in"), "same").unwrap();
        fs::write(path("copy"), "same").unwrap();
        fs::create_dir(path("sub")).unwrap();
        fs::hard_link(path("in"), path("hard")).unwrap();
        let is_refused = |output| check_output(path(output), [path("missing"), path("in")]).is_err();
        assert_eq!(["in", "sub/../in", "hard", "copy", "new"].map(is_refused), [true, true, true, false, false]);
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("in", path("soft")).unwrap();
            assert!(is_refused("soft") && check_output("/dev/null", ["/dev/null"]).is_ok());
        }
    }
}

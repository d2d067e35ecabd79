//! The state of a training run between two epochs, and writing files so that a kill never leaves half of one.

use std::io::{self, Write};
use std::path::Path;

use crate::Error;
use crate::model::Model;

const MAGIC: &[u8; 8] = b"ETTUCKPT";
const VERSION: u32 = 1;

pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        let mut file = tempfile::Builder::new().make_in(folder, |name| std::fs::File::create_new(name))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file.persist(path).map(drop)?)
    };
    write().map_err(Error::io(path))
}

/// `recipe` is a hash of all that decides the run.
pub fn save(path: &Path, recipe: u32, epochs_done: u32, model: &Model) -> Result<(), Error> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend([VERSION, recipe, epochs_done].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(model.state.iter().flat_map(|matrix| matrix.values()).flat_map(f32::to_le_bytes));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    write_whole(path, &bytes)
}

/// Puts the saved state into `model`, and returns the number of epochs done: none if there is no such file.
pub fn restore(path: &Path, recipe: u32, model: &mut Model) -> Result<u32, Error> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
        read => read.map_err(Error::io(path))?,
    };
    let bad = |cause: &str| Err(Error::BadFile(path.to_owned(), format!("{cause}: delete it, or name another output")));
    let Some([version, saved_recipe, epochs_done, values @ .., checksum]) =
        bytes.strip_prefix(MAGIC).map(|rest| rest.as_chunks::<4>().0)
    else {
        return bad("this is not a checkpoint");
    };
    if *version != VERSION.to_le_bytes() {
        return bad("this checkpoint is from a later Ettu");
    } else if *checksum != crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() {
        return bad("this checkpoint is damaged");
    } else if *saved_recipe != recipe.to_le_bytes() {
        return bad("this checkpoint is of a run with other data or settings");
    }
    for (slot, &value) in model.state.iter_mut().flat_map(|matrix| matrix.values_mut()).zip(values) {
        *slot = f32::from_le_bytes(value);
    }
    model.add_up();
    Ok(u32::from_le_bytes(*epochs_done))
}

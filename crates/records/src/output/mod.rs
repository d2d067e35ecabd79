//! How a command writes a file without spoiling it, or any other.

mod companion;
mod lock;
mod overwrite;
mod whole;

pub use lock::OutputLock;
pub use overwrite::{OutputIsInput, check_output};
pub use whole::{WholeFile, write_whole};

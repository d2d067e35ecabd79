//! What `ettu match`, `ettu stats`, `ettu book` and `ettu tune` share: how their flags are read, and how they end.

mod completion;
mod error;
#[doc(hidden)]
mod words;

pub use completion::Completion;
pub use error::{Error, usage, warn};
#[doc(hidden)]
pub use words::{Flag, Picked, Setting};

//! The first stage: from a folder to parsed files. Later stages read files only through this module.

mod entry;
mod files;
mod parse;
mod walk;

pub use entry::Entry;
pub use files::Files;
pub(crate) use parse::{MAX_FILE_BYTES, read_limited};
pub use parse::{parse_any_size, parse_file, parse_yaml};
pub use walk::MAX_FILES;

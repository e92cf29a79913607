//! Parsed files, and places in them.

mod excerpt;
mod file;
mod scalar;
mod spot;

pub use excerpt::Excerpt;
pub use file::SourceFile;
pub use spot::Spot;

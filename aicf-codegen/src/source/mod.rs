//! Parsed files, and places in them.

mod excerpt;
mod scalar;
mod source_file;
mod spot;

pub use excerpt::Excerpt;
pub use source_file::SourceFile;
pub use spot::Spot;

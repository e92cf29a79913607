//! Views of a bundle for the people who review it.

mod summary;

pub use summary::{Coverage, Summary};

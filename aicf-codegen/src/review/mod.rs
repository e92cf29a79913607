//! Views of a bundle for the people who review it.

mod diff;
mod page;
mod summary;
mod wording;

pub use diff::{Change, ChangeClass, Diff};
pub use summary::{Coverage, Summary};

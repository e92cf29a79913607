//! Views of a bundle for the people who review it.

mod page;
mod summary;
pub(crate) mod wording;

pub use page::page;
pub use summary::{Coverage, Summary, summary};
pub use wording::{PolicyView, RecordView, RuleView};

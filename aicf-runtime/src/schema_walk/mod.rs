//! Going through a value beside its schema, to find its media or the nulls that stand for nothing.

mod applied;
mod filler_nulls;
mod media;
mod pointers;

pub use applied::{for_each_applied, for_each_passing};
pub(crate) use filler_nulls::without_filler_nulls;
pub(crate) use media::{Media, find_media};
pub(crate) use pointers::declared_pointer;

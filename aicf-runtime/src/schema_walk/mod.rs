//! Going through a value beside its schema, to find its media or the nulls that stand for nothing.

mod applied;
mod filler_nulls;
mod media;

pub(crate) use filler_nulls::without_filler_nulls;
pub(crate) use media::{Media, find_media};

//! The tools as a streamed rig assistant.

mod endpoint;
mod glue;
mod scripted;
mod story;

pub use endpoint::Endpoint;
pub use story::{answer, review};

//! A call's arguments: read from JSON, validated, and normalized (for example, defaults are filled in), so
//! that the rules, the reviewers and the handler all see the same value.

mod arguments;
mod refusal;
mod valid_arguments;

pub use arguments::Arguments;
pub(crate) use arguments::{DEFAULT_MAX_BYTES, check_size};
pub use refusal::Refusal;
pub use valid_arguments::ValidArguments;

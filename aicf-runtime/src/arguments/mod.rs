//! A call's arguments: read from JSON, checked, and made into the one value that everything else sees.

mod arguments;
mod refusal;
mod valid_arguments;

pub use arguments::Arguments;
pub(crate) use arguments::{DEFAULT_MAX_BYTES, check_size};
pub use refusal::Refusal;
pub use valid_arguments::ValidArguments;

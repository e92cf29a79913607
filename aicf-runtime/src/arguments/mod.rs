//! A call's arguments: read from JSON, checked, and made into the one value that everything else sees.

mod checking;
mod reading;
mod refusal;
mod valid;

pub(crate) use checking::{check_fact, check_input, check_output, parse_with};
pub use reading::Arguments;
pub(crate) use reading::{DEFAULT_MAX_BYTES, check_size};
pub use refusal::Refusal;
pub use valid::ValidArguments;

//! Text for messages and names, which every other module may use.

mod hash;
mod named;
mod suggestions;
mod wording;

pub use hash::sha256;
pub use named::{UnknownName, deserialize_name, named_enum, parse_name};
/// For `named_enum!`, whose callers may have no serde of their own.
pub use serde;
pub use suggestions::{Suggestions, nearest, suggestion};
pub use wording::{VALUE_LENGTH, backticked, listed, non_blank, printable, shorten};

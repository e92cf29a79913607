//! Text for messages and names, which every other module may use.

mod hash;
mod named;
mod suggest;
mod wording;

pub use hash::sha256;
pub use named::{UnknownName, deserialize_name, named_enum, parse_name};
pub use suggest::{Suggestions, nearest, suggestion};
pub(crate) use wording::{VALUE_LENGTH, non_blank};
pub use wording::{backticked, listed, printable, shorten};

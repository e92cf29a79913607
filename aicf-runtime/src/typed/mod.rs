//! Between validated JSON and the generated Rust types.

mod decode;
mod encode;
mod layout;
mod macros;
mod maybe;
mod seen;

pub use decode::{Decode, Mismatch, decode_field, deserialize};
pub use encode::{Encode, serialize};
pub use layout::{Field, Guard, Layout, Presence, Variant};
pub use maybe::Maybe;
pub(crate) use seen::Seen;

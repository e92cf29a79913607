//! Between validated JSON and the generated Rust types.

mod codec;
mod decode;
mod encode;
mod fields;
mod macros;
mod maybe;
mod serde_impls;

pub use codec::{BySerde, Codec, Direct, MapOf};
pub use decode::{Decode, Decoded, decode_name, mismatch};
pub use encode::{Encode, document_of, encode_struct};
pub use fields::{Fields, decode_rest};
pub use maybe::Maybe;
pub use serde_impls::{default_of, deserialize, serialize};

//! Between validated JSON and the generated Rust types.

mod codec;
mod decode;
mod encode;
mod fields;
mod macros;
mod maybe;
mod normalize;
mod places;
mod serde_impls;

pub use codec::{BySerde, Codec, Direct, MapOf};
pub use decode::{Decode, Mismatch, decode_name};
pub use encode::{Encode, document_of, encode_struct};
pub use fields::{Fields, MAX_GROUP, decode_rest};
pub use maybe::Maybe;
pub use normalize::{needs_no_normalizing, normalize};
pub(crate) use places::{declared_members, has_unfilled_default};
pub use places::{layouts_at, variant};
pub use serde_impls::{default_of, deserialize, serialize};

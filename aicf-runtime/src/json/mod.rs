//! JSON as one flat vector of nodes, which the validator, the policy and the decoder all read.
//!
//! `serde_json` cannot fill this role: it rounds `9007199254740993.0`, keeps the last of two
//! duplicate keys, and changes how it reads numbers and orders keys with features that any other
//! crate in the host may turn on.

mod builder;
mod bytes;
mod document;
mod equality;
mod excerpt;
mod flaw;
mod keys;
mod nesting;
mod number;
mod parser;
mod scan;
mod scratch;
mod source;
mod types;
mod writer;

pub use builder::Builder;
pub(crate) use bytes::{compare_bytes, same_bytes};
pub(crate) use document::Siblings;
pub use document::{Document, Json, Kind};
pub use flaw::{Flaw, MAX_DEPTH};
pub use number::Number;
pub(crate) use parser::MAX_BYTES;
pub use parser::SyntaxError;
pub(crate) use scratch::Scratch;
pub use source::JsonSource;
pub use types::Types;
pub use writer::{canonical, quoted, shown, write_string};

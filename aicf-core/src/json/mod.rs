//! JSON as one flat vector of nodes, which the validator, the policy and the decoder all read.
//!
//! `serde_json` cannot fill this role: it rounds `9007199254740993.0`, keeps the last of two
//! duplicate keys, and changes how it reads numbers and orders keys with features that any other
//! crate in the host may turn on.

mod builder;
mod document;
mod equality;
mod excerpt;
mod flaw;
mod json_source;
mod key_filter;
mod nesting;
mod node;
mod number;
mod owned_document;
mod parser;
mod scan;
mod strings;
mod types;
mod writer;

pub use builder::{Builder, build_json, empty_object};
pub use document::{Document, Json, Kind, Siblings};
pub use flaw::{Flaw, MAX_DEPTH};
pub use json_source::{JsonSource, add_value};
pub use number::Number;
pub use owned_document::OwnedDocument;
pub use parser::{MAX_BYTES, SyntaxError, parse_json};
pub use strings::{quoted, write_string};
pub use types::Types;
pub use writer::{canonical, shown};

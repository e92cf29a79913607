//! The one typed model of JSON Schema. The validator's tables, the Rust types and every provider's
//! dialect are all made from it, never from raw JSON.

mod cycles;
mod keywords;
mod merged;
mod model;
mod pattern;
mod presence;
mod reader;
mod references;
mod unions;

pub(crate) use merged::{Merged, Others};
pub(crate) use model::{Applicator, Combinator, Count, Keyword, Model, Node, NodeId};
pub(crate) use pattern::EcmaPattern;
pub(crate) use reader::Reader;
pub(crate) use unions::{Alternative, Discriminator};

//! The one typed model of JSON Schema. The validator's tables, the Rust types and every provider's
//! dialect are all made from it, never from raw JSON.

mod alphabet;
mod comparison;
mod cycles;
mod discriminator;
mod keywords;
mod merged;
mod model;
mod paths;
mod pattern;
mod reader;
mod references;
mod resource;
mod unions;

pub use merged::{Merged, Others};
pub use model::{Applicator, Combinator, Count, Keyword, Model, Node, NodeId};
pub use paths::{Places, Spelling, Step};
pub use pattern::EcmaPattern;
pub use reader::Reader;
pub use unions::{Alternative, Discriminator, MAX_ALTERNATIVES};

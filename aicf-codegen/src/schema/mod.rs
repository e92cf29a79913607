//! JSON Schema, parsed into a typed `Model`. The validator's tables, the Rust types and the schema that each
//! provider is sent are all made from this model, never from raw JSON.

mod alphabet;
mod comparison;
mod cycles;
mod decimals;
mod discriminator;
mod ecma_pattern;
mod keywords;
mod merged;
mod model;
mod paths;
mod reader;
mod references;
mod regex_engine;
mod resource;
mod unions;

pub use ecma_pattern::EcmaPattern;
pub use merged::{Merged, Others};
pub use model::{Applicator, Combinator, Count, Keyword, Model, Node, NodeId};
pub use paths::{Places, Spelling, Step};
pub use reader::Reader;
pub use regex_engine::regex_engine;
pub use unions::{Alternative, Discriminator, MAX_ALTERNATIVES};

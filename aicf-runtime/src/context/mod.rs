//! What the host brings to a call: who is asking, what it knows, and its options.

mod context;
mod fact;
mod options;

pub use context::Context;
pub use fact::{Fact, FactSet, serialize_facts};
pub use options::Options;

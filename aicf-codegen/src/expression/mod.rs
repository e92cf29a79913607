//! `when` conditions and records: a subset of CEL, parsed and typed against the schemas. The runtime gets
//! only the nodes that come out of it.

mod calls;
mod checker;
mod duration;
mod environment;
mod lexer;
mod members;
mod mistake;
mod operators;
mod parser;
mod syntax;
mod types;
mod uuids;

pub use checker::{Typed, check};
pub use duration::parse_duration;
pub use environment::{Environment, Slots, Visible};
pub use members::CALLER_PARTS;
pub use mistake::{Mistake, Undeclared};
pub use parser::{Parsed, parse};
pub use types::{Member, Type, type_of, type_of_property};

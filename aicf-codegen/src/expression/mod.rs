//! The expressions in a rule's `when` and under `records`. They are written in a subset of CEL (the Common
//! Expression Language), and are parsed and typed here against the schemas. The runtime gets only the
//! resulting `Expr` nodes, and parses nothing.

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

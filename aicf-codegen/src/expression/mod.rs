//! The expressions in a rule's `when` and under `records`. They are written in a subset of CEL (the Common
//! Expression Language), and are parsed and typed here against the schemas. The runtime gets only the
//! resulting `Expr` nodes, and parses nothing.

mod calendar;
mod calls;
mod checker;
mod environment;
mod lexer;
mod meanings;
mod members;
mod mistake;
mod named_values;
mod operators;
mod origins;
mod parser;
mod syntax;
mod trend;
mod types;
mod zones;

pub use checker::{Typed, TypedNode, check};
pub use environment::{Environment, Slots, Visible};
pub use lexer::comments;
pub use meanings::example_of;
pub use members::CALLER_PARTS;
pub use mistake::{Mistake, Undeclared};
pub use named_values::NamedValues;
pub use operators::is_ordered;
pub use parser::{Parsed, parse};
pub use trend::Trend;
pub use types::{Member, Type, type_of, type_of_property};
pub use zones::zone_names;

pub use crate::duration::parse_duration;

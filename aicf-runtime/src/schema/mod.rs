//! The one validator, and the tables that drive it.

mod arrays;
mod format;
mod nulls;
mod objects;
mod pattern;
mod table;
mod unevaluated;
mod unions;
mod validator;
mod violation;

pub use format::Format;
pub(crate) use objects::position_from;
pub use pattern::{Automaton, Matcher, Pattern};
pub use table::{Bound, Check, Id, List, Property, Schema, Schemas, Text};
pub use violation::Violation;

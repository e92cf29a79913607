//! Writing a schema as JSON in a provider's dialect: the subset of JSON Schema that the provider accepts.
//!
//! Nothing is weakened silently. A constraint that a dialect lacks is reported, and stated in that schema's
//! `description`, as in `{maxLength: 80}`. A shape that the dialect cannot express, such as a tuple in a
//! strict mode, is an error.

mod as_written;
mod flat;
mod object;
mod plain_pattern;
mod references;
mod renderer;
mod root;
mod table;

pub(crate) use object::{Object, array};
pub(crate) use references::References;
pub(crate) use renderer::{Rendered, render};
pub(crate) use table::{Dialect, is_anthropic_name};

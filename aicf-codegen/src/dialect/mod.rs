//! Rendering a schema of the model in a provider's dialect.
//!
//! Nothing is weakened silently: a constraint that a dialect lacks is put into words in that node's
//! `description` and reported, and a shape that it cannot carry is refused.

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
pub(crate) use table::Dialect;

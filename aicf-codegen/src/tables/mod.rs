//! Compiling schemas and patterns into the validator's rows.

mod automaton;
mod table_builder;

pub use table_builder::TableBuilder;
pub(crate) use table_builder::push;

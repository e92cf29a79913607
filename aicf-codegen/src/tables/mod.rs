//! Compiling schemas and patterns into rows of the tables that the runtime's validator reads.

mod automaton;
mod layouts;
mod table_builder;

pub use layouts::layouts_at;
pub use table_builder::TableBuilder;
pub(crate) use table_builder::push;

//! The third stage: from checked manifests to the runtime's tables and a plan of the Rust types.

mod automaton;
mod catalog;
mod description;
mod layouts;
mod tables;
pub(crate) mod types;
mod validator;

pub(crate) use catalog::catalog;
pub(crate) use description::Describer;
pub(crate) use layouts::Layouts;
pub(crate) use tables::Tables;

//! The third stage: from checked manifests to the runtime's tables and a plan of the Rust types.

mod catalog;
mod description;
mod layouts;
pub(crate) mod types;

pub(crate) use catalog::catalog;
pub(crate) use description::Describer;
pub(crate) use layouts::Layouts;

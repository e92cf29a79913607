//! Whether one schema admits all that another does, and whether the Rust types still hold it.

mod holding;
mod inclusion;
mod keywords;
mod members;
mod sameness;

pub use holding::losses;
pub use inclusion::{Inclusion, Purpose};
pub use sameness::Sameness;

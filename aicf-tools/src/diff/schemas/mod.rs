//! Whether one schema admits all that another does, and whether the Rust types still hold it.

mod difference;
mod holding;
mod inclusion;
mod keywords;
mod members;
mod sameness;

pub use difference::{Difference, differences, is_within};
pub use holding::{UNDECLARED_REFUSED, losses};
pub use inclusion::Purpose;
pub use sameness::Sameness;

//! The one validator.

mod arrays;
mod format;
mod nulls;
mod objects;
mod unevaluated;
mod unions;
mod validator;
mod violation;

pub(crate) use nulls::without_strict_nulls;
pub(crate) use objects::position_from;
pub(crate) use validator::is_among;
pub use validator::{is_valid, violations};
pub use violation::Violation;
pub(crate) use violation::unknown_property;

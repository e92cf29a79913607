//! The one validator.

mod applied;
mod arrays;
mod format;
mod media;
mod nulls;
mod objects;
mod unevaluated;
mod unions;
mod validator;
mod violation;

pub(crate) use media::{Media, find_media};
pub(crate) use nulls::without_strict_nulls;
pub(crate) use objects::position_from;
pub(crate) use validator::declared_if_valid;
pub(crate) use validator::is_among;
pub use validator::{is_valid, violations};
pub use violation::Violation;
pub(crate) use violation::unknown_property;

/// The most that one refusal lists.
pub(crate) const MAX_VIOLATIONS: usize = 20;

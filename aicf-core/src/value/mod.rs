//! The one value: a call's arguments exactly as the handler's Rust type will hold them, with defaults filled in.
//! Rules, reviewers, digests and the handler all read this value, so none of them can see another.

mod checking;
mod normalize;
mod places;

pub use checking::{check_fact, check_input, check_output, flaw_in};
pub use normalize::normalize;
pub use places::{declared_members, has_unfilled_default, layouts_at, variant};

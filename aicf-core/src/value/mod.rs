//! Turns a call's arguments into exactly the value that the handler's Rust type will hold, with defaults
//! filled in. Rules, reviewers, digests and the handler all read that same value, so a rule cannot allow one
//! value while the handler gets another.

mod checking;
mod normalize;
mod places;

pub use checking::{check_fact, check_input, check_output, flaw_in};
pub use normalize::normalize;
pub use places::{declared_members, has_unfilled_default, layout_within, variant};

//! Which tools one context may be offered on one provider, and why not the others.

mod exclusion;
mod tools;

pub(crate) use exclusion::{Audience, omission_diagnostics};
pub use exclusion::{Exclusion, ExclusionReason};
pub(crate) use tools::spend_strict_budget;
pub use tools::{Tool, Tools};

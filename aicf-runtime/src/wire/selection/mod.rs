//! Which tools one context may be offered on one provider, and why not the others.

mod audience;
mod exclusion;
#[cfg(feature = "outputs")]
mod narrowed;
mod tool;
mod tool_cache;

pub(crate) use audience::{Audience, omission_diagnostics};
pub use exclusion::{Exclusion, ExclusionReason};
pub use tool::{Tool, Tools};
pub(crate) use tool::{all_tools, spend_strict_budget};
pub(crate) use tool_cache::ToolCache;

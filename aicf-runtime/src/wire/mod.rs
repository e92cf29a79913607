//! What travels between a host and a provider: tool lists, responses, streams and results.
//!
//! This is the runtime's top layer, and it applies no policy to calls. A call that is read here is allowed or
//! denied later, by `Gate`, when the host dispatches it.

mod provider;
#[cfg(feature = "search")]
mod search;
mod selection;
#[cfg(feature = "streams")]
mod stream;
mod toolset;

pub use selection::{Exclusion, ExclusionReason, Tool, Tools};
pub(crate) use selection::{ToolCache, all_tools};
#[cfg(feature = "streams")]
pub use toolset::Stream;
pub use toolset::{CacheDuration, OtherCall, OtherResult, Toolset, Turn};
#[cfg(feature = "search")]
pub use toolset::{Deferred, Found};

//! The tools that one context may be offered on one provider, their calls, and the answers to those.

mod caching;
mod call_reader;
#[cfg(feature = "search")]
mod deferred;
mod offered;
mod other_call;
#[cfg(feature = "search")]
mod ranking;
mod reply;
mod response;
#[cfg(feature = "search")]
mod search_answer;
#[cfg(feature = "streams")]
mod stream;
mod toolset;
mod turn;

pub use caching::CacheDuration;
#[cfg(feature = "search")]
pub use deferred::{Deferred, Found};
pub use other_call::{OtherCall, OtherResult};
#[cfg(feature = "streams")]
pub use stream::Stream;
pub use toolset::Toolset;
pub use turn::Turn;

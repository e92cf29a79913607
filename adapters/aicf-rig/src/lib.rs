//! A toolset as the tools of a rig agent, streamed or not.
//!
//! rig parses a call's arguments before any tool or hook sees them, and by then a duplicate key is gone. So a
//! [`Guard`] stands at rig's HTTP layer, and reads each call from the provider's own response. A turn that
//! was cut off stops the run before any of its calls, and so does one that the guard did not see.
//!
//! For a bundle that has a journal, turn on the feature `journal` and use `Guard::with_inbox`.
//!
//! ```
//! use std::sync::Arc;
//!
//! use aicf_rig::Guard;
//! use aicf_runtime::{Outcome, Route, Toolset};
//! use rig_agent::AgentBuilder;
//! use rig_core::http_client::DynHttpClient;
//! use rig_core::providers::openai::OpenAIConfig;
//!
//! async fn answer<B: Route<App>, App: Send + Sync + 'static>(
//!     toolset: Toolset<'static, B>, // of `Provider::OpenAiChat`
//!     app: Arc<App>,
//!     (config, http): (OpenAIConfig, DynHttpClient),
//! ) -> Result<String, Box<dyn std::error::Error>> {
//!     // Store a pending call here, or have it reviewed and give the outcome of resuming it.
//!     let guard = Guard::new(toolset, app, async |pending| Outcome::Pending(pending))?;
//!     let model = config.connect(guard.http(http)).chat("a-model");
//!     let agent = guard.equip(AgentBuilder::new(model)).build();
//!     Ok(agent.prompt("Refund order 7.").max_turns(8).await?.output())
//! }
//! ```

mod error;
mod guard;
mod output;
mod recording;
mod waiting;

pub use error::Error;
pub use guard::Guard;
pub use recording::Recorded;

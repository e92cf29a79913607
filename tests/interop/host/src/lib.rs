//! A host with varied schemas, whose handlers echo the typed input that they were given.

use aicf_runtime::{Allowed, AutonomyTier, Capability, Context, Handler, HandlerError, Provider, Toolset};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

/// The generated code.
pub mod tools {
    // Two tools do not fit Semantic Kernel, on purpose. A build script would warn of them on every build.
    aicf_macros::aicf!("aicf");
}

/// Every tool of the bundle.
pub fn toolset(provider: Provider) -> Toolset<'static, tools::Input> {
    let context = Context::new(AutonomyTier::A2).user("u1").permissions([tools::Permission::TripPlan]);
    tools::REGISTRY.toolset(provider, &context)
}

/// Answers every call with `{"received": <input>}`.
pub struct Echo;

impl<C: Capability<Input: Serialize, Output: DeserializeOwned>> Handler<C> for Echo {
    async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
        Ok(serde_json::from_value(json!({ "received": call.input() }))?)
    }
}

use aicf_runtime::{Allowed, AutonomyTier, Context, Handler, HandlerError, Provider};
use tools::notes::note::search;

mod tools {
    aicf_macros::aicf!("broken");
}

// None of these uses of the missing code adds an error of its own.
struct Host;

impl Handler<search::Capability> for Host {
    async fn handle(&self, call: Allowed<search::Capability>) -> Result<search::Output, HandlerError> {
        Ok(search::Output { notes: vec![call.into_input().phrase] })
    }
}

fn main() {
    let context = Context::new(AutonomyTier::A1).permissions([tools::Permission::NotesRead]);
    let _ = tools::REGISTRY.toolset(Provider::Mcp, &context);
}

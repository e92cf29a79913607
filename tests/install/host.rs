//! The host that the install test builds: one call through each front end.
#![deny(warnings)]

use aicf_runtime::{Allowed, AutonomyTier, Context, Handler, HandlerError, Provider};

mod scripted {
    aicf_runtime::include_aicf!();
}

mod expanded {
    aicf_macros::aicf!("aicf");
}

struct App;

macro_rules! serve {
    ($tools:ident) => {{
        use $tools::demo::greeting::get;

        #[allow(non_local_definitions)]
        impl Handler<get::Capability> for App {
            async fn handle(&self, call: Allowed<get::Capability>) -> Result<get::Output, HandlerError> {
                Ok(format!("Hello, {}.", call.input().name))
            }
        }

        let context = Context::new(AutonomyTier::A1).permissions([$tools::Permission::GreetingRead]);
        let toolset = $tools::REGISTRY.toolset(Provider::Anthropic, &context);
        let call = toolset.call("aicf_demo_greeting_get", r#"{"name": "Ada"}"#);
        println!("{}", pollster::block_on(call.dispatch(&App)).model_text());
    }};
}

fn main() {
    serve!(scripted);
    serve!(expanded);
}

use aicf_runtime::{Allowed, Handler, HandlerError};
use support_desk::tools::REGISTRY;
use support_desk::tools::support::refund::prepare_case::{Capability, Input, Output};

struct Host;

impl Handler<Capability> for Host {
    async fn handle(&self, _: Allowed<Capability>) -> Result<Output, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

fn prepare(input: Input) {
    let _ = REGISTRY.call::<Capability>(input, &support_desk::model_context()).run(&Host);
}

fn main() {}

use aicf_runtime::{Allowed, Handler, HandlerError};
use support_desk::tools::Handlers;
use support_desk::tools::support::refund::prepare_case;
use support_desk::tools::support::ticket::get;

struct Host;

impl Handler<get::Capability> for Host {
    async fn handle(&self, _: Allowed<get::Capability>) -> Result<get::Output, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

impl Handler<prepare_case::Capability> for Host {
    async fn handle(&self, _: Allowed<prepare_case::Capability>) -> Result<prepare_case::Output, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

impl aicf_runtime::FactSource<prepare_case::Capability> for Host {
    async fn facts(&self, _: &aicf_runtime::Proposed<prepare_case::Capability>) -> Result<prepare_case::Facts, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

fn serve(_: impl Handlers) {}

fn main() {
    serve(Host);
}

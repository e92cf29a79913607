use aicf_runtime::{Allowed, Capability, FactOwner, FactSource, Handler, HandlerError, Proposed};
use aicf_tests::counted;

struct Host;

impl<C: Capability> Handler<C> for Host {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

impl<O: FactOwner> FactSource<O> for Host {
    async fn facts(&self, _: &Proposed<O>) -> Result<O::Found, HandlerError> {
        Err(HandlerError::new("closed"))
    }
}

fn dispatch(call: counted::Call) {
    let _ = call.dispatch(&Host);
}

fn main() {}

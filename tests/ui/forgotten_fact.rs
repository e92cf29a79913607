use aicf_runtime::{FactSource, HandlerError, Proposed};
use support_desk::tools::support::refund::prepare_case::{Capability, Facts};

struct Host;

impl FactSource<Capability> for Host {
    async fn facts(&self, _: &Proposed<Capability>) -> Result<Facts, HandlerError> {
        Ok(Facts {})
    }
}

fn main() {}

use aicf_runtime::{Allowed, Decision, Proposed};
use support_desk::tools::support::refund::commit_case::Capability;

fn built(call: Proposed<Capability>, decision: Decision<'static>) -> Allowed<Capability> {
    Allowed { call, decision, approval: None }
}

fn main() {}

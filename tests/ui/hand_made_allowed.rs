use aicf_runtime::{Allowed, Decision, Proposed};
use support_desk::tools::support::refund::commit_case::Capability;

fn constructed(call: Proposed<Capability>, decision: Decision<'static>) -> Allowed<Capability> {
    Allowed::new(call, decision, None)
}

fn copied(call: Allowed<Capability>) -> [Allowed<Capability>; 2] {
    [call.clone(), call]
}

fn changed(call: &mut Allowed<Capability>) {
    call.input().case_id = String::new();
}

fn main() {}

use aicf_runtime::Allowed;
use support_desk::tools::support::refund::commit_case::{Capability, Input};

fn changed(input: Input, other: Allowed<Capability>) -> Allowed<Capability> {
    Allowed { input, ..other }
}

fn main() {}

use aicf_runtime::Allowed;
use support_desk::tools::support::refund::commit_case::{Capability, Input};

fn permit<T>() -> T {
    unimplemented!()
}

fn constructed(input: Input) -> Allowed<Capability> {
    Allowed::new(input, permit())
}

fn copied(call: Allowed<Capability>) -> [Allowed<Capability>; 2] {
    [call.clone(), call]
}

fn changed(call: &mut Allowed<Capability>) {
    call.input().case_id = String::new();
}

fn main() {}

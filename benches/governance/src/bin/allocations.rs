//! Counts the allocations of an allowed decision and of each condition, and fails if one that builds no string
//! or list has any. It is a program apart, since the counting allocator would slow the peers.

use std::error::Error;

use governance::conditions::{conditions, evaluator};
use governance::{REGISTRY, Refund};

const BUILDING_CONDITIONS: [&str; 2] = ["a filter of 100 objects", "a joined string, over 3"];

fn report(name: &str, allocations: u64) -> Result<(), Box<dyn Error>> {
    if allocations > 0 && !BUILDING_CONDITIONS.contains(&name) {
        return Err(format!("`{name}` made {allocations} allocations").into());
    }
    println!("{name}\tallocations\t{allocations}");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    // A bundle is unpacked once, on its first use. `wide_calls` times that.
    REGISTRY.capabilities();
    let mut is_allowed = false;
    let decide = Refund::ALLOWED.decider()?;
    let counted = allocation_counter::measure(|| is_allowed = decide() == aicf_runtime::Status::Allowed);
    if !is_allowed {
        return Err("the request was not allowed".into());
    }
    report("decide", counted.count_total)?;
    for name in conditions()?.keys() {
        let evaluate = evaluator(name)?;
        // So is a time zone read once.
        evaluate();
        let counted = allocation_counter::measure(|| is_allowed = evaluate().is_some());
        report(name, counted.count_total)?;
    }
    Ok(())
}

//! Counts the allocations of an allowed decision and of each condition. It is a program apart, since the counting allocator
//! would slow the peers.

use std::error::Error;

use governance::conditions::{conditions, evaluator};
use governance::{REGISTRY, Refund};

fn main() -> Result<(), Box<dyn Error>> {
    // A bundle is unpacked once, on its first use. `wide_calls` times that.
    REGISTRY.capabilities();
    let mut is_allowed = false;
    let counted = Refund::ALLOWED.with_request(|request| {
        allocation_counter::measure(|| is_allowed = REGISTRY.decide(request).is_allowed())
    })?;
    if !is_allowed {
        return Err("the request was not allowed".into());
    }
    println!("decide\tallocations\t{}", counted.count_total);
    for name in conditions()?.keys() {
        let evaluate = evaluator(name)?;
        let counted = allocation_counter::measure(|| is_allowed = evaluate().is_some());
        println!("{name}\tallocations\t{}", counted.count_total);
    }
    Ok(())
}

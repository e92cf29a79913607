//! Counts the allocations of an allowed decision. It is a program apart, since the counting allocator
//! would slow the peers.

use std::error::Error;

use governance::{REGISTRY, Refund};

fn main() -> Result<(), Box<dyn Error>> {
    let mut is_allowed = false;
    let counted = Refund::ALLOWED.with_request(|request| {
        allocation_counter::measure(|| is_allowed = REGISTRY.decide(request).is_allowed())
    })?;
    if !is_allowed {
        return Err("the request was not allowed".into());
    }
    println!("decide\tallocations\t{}", counted.count_total);
    Ok(())
}

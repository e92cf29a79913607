//! The tools and the calls that this package's benchmarks share.

pub mod calls;
pub mod peers;

use aicf_runtime::{AutonomyTier, Context};

/// Six tools with patterns, bounds and lists.
pub mod tools {
    include!("../../target/generated/traffic_tools.rs");
}

/// A caller who is offered every tool.
pub fn context() -> Context {
    Context::new(AutonomyTier::A1).permissions(["use"])
}

//! What the fuzz targets share.

use aicf_runtime::{AutonomyTier, Context};

/// The types of the awkward bundle.
pub mod tools {
    aicf_runtime::include_aicf!();
}

/// A context that is offered every tool.
pub fn context() -> Context {
    Context::new(AutonomyTier::A1).permissions(["shape.read", "book.read"])
}

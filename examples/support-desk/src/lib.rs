//! A support desk whose model reads tickets and prepares refunds. Only the application commits them.

mod desk;
mod handlers;

use aicf_runtime::{AutonomyTier, Context};
pub use desk::App;
use tools::Permission;

/// The code generated from the manifests in `aicf/`.
pub mod tools {
    aicf_runtime::include_aicf!();
}

/// A model that works for a signed-in member of staff. A real host takes this from its session.
pub fn model_context() -> Context {
    staff(AutonomyTier::A2).permissions([Permission::TicketRead, Permission::RefundPrepare])
}

/// The application itself, acting for the same person.
pub fn application_context() -> Context {
    staff(AutonomyTier::A0).permissions([Permission::RefundCommit])
}

fn staff(tier: AutonomyTier) -> Context {
    Context::new(tier).user("u1").tenant("t1")
}

//! The one decision function, and what goes into it and comes out.

mod context;
mod decision;
mod evaluate;
mod options;
mod reason;
mod request;
#[allow(missing_docs, reason = "public only for generated code")]
mod rule;

pub use context::Context;
pub(crate) use context::given;
pub use decision::{Audit, Decision, Status};
pub use options::Options;
pub use reason::{Reason, ReasonCode};
pub use request::{Fact, Operation, Request};
pub use rule::{Condition, MissingBehavior, Rule, Test};

//! The one decision function, and what goes into it and comes out.

mod decision;
mod facts;
mod reason;
mod records;
mod request;
mod rules;
mod steps;

pub use decision::{Audit, Decision, Status};
pub(crate) use facts::DeclaredFacts;
pub use facts::InvalidFact;
pub use reason::{Reason, ReasonCode};
pub(crate) use records::entries_of;
pub use request::Request;
pub use rules::{Effect, effect_of_undecided};
pub(crate) use steps::{Half, check_caller, check_lifecycle, check_rules, new_decision};
pub use steps::{Past, decide};

//! The one way to a handler: screen, decide and reserve, claim, finish.
//!
//! It knows no generated type, so typed dispatch and `aicf test` both go through it.

mod host;
mod idempotency;
mod job;
mod ledger;
mod observed;
mod passage;
mod reviews;
mod trace;

pub use host::{Claim, Clock, FetchedFacts, Grant, Host, Permit};
pub use job::Job;
pub use observed::Gate;
pub use passage::pass;
pub use reviews::{amend, deny_spent, reject, resumed_job};

//! The gate decides and runs every call, and there is no other way to reach a handler. [`pass`] has the steps
//! in order; start reading there.
//!
//! The gate knows no generated type and no provider, so typed dispatch and `aicf test` both go through it.

mod audit;
mod claim;
mod clock;
mod ending;
mod finish;
mod gate;
mod host_parts;
mod idempotency;
mod job;
mod judge;
mod ledger;
mod panics;
mod pass;
mod records;
mod reviews;
mod screen;
#[cfg_attr(not(feature = "tracing"), path = "no_trace.rs")]
mod trace;

pub use audit::event_of;
pub use claim::{Claim, PresentedApproval};
pub use clock::Clock;
pub use ending::Ending;
pub use finish::present;
pub use gate::Gate;
pub use host_parts::{HostParts, Permit, Services};
pub use idempotency::derived_key;
pub use job::Job;
pub use judge::{decide_job, pend};
pub use ledger::{Books, BoxFuture, Ledger, Step, Verdict};
pub use panics::catching_panics;
pub use pass::pass;
pub use reviews::{amend, amendment, deny_spent, reject, rejection, resumed_job, stored_job};
pub use screen::decide_offer;
#[cfg(feature = "history")]
pub(crate) use {ledger::Known, ledger::NewEntry, records::owner_in};

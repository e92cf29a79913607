//! Calls that wait for a person, the approvals that bind to them, and resuming them.

mod digest;
mod grant;
mod pending;
mod resume;
mod version;

pub(crate) use grant::Grant;
pub use grant::{Approval, Claim};
pub use pending::{Need, PendingCall};
pub use resume::Resumption;

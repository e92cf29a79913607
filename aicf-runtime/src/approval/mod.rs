//! What hosts store of a call that waits for people: the call, its reviews and its approval.

mod need;
mod pending;
mod review_error;
mod subject;
mod verdict;
mod version;

pub use need::{Need, Reviewers};
pub use pending::PendingCall;
pub(crate) use pending::{Stored, unix_seconds};
pub use review_error::{ReviewError, ReviewErrorKind};
pub use subject::Caller;
pub(crate) use subject::Subject;
pub use verdict::Approval;
pub(crate) use version::FORMAT_VERSION;

//! What hosts store of a call that waits for people: the call, its reviews and its approval.

mod amendment;
mod approval;
mod need;
mod pending_call;
mod review_error;
mod shown_fact;
mod subject;
mod version;
mod version_1;

pub(crate) use amendment::Amender;
pub use approval::Approval;
pub use need::{Need, Reviewers};
pub use pending_call::PendingCall;
pub(crate) use pending_call::{Stored, unix_seconds};
pub use review_error::{ReviewError, ReviewErrorKind};
pub use shown_fact::ShownFact;
pub(crate) use subject::Subject;
pub(crate) use version::FORMAT_VERSION;

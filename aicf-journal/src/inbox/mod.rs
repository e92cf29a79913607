//! What reviewers, workers and operators do with the journal. `inbox.rs` has the API, and the others the work.

mod inbox;
mod listing;
mod news;
mod operating;
mod reviewing;
mod stored_call;
mod working;

pub use inbox::{Answer, Inbox};
pub use listing::{Listing, Page};
pub use news::News;
pub use stored_call::StoredCall;
pub use working::Ready;

//! What the journal stores, and the transaction that reads and writes it.

mod call_row;
mod entries;
mod fingerprint;
mod grant;
mod index;
mod namespace;
mod requester;
mod stored_result;
mod transaction;

pub use call_row::{CallRow, CallState, Rejection};
pub use entries::Entries;
pub use fingerprint::Fingerprint;
pub use grant::{Grant, grant_keys};
pub use index::{Index, Indexed, position_at};
pub use namespace::Namespace;
pub use requester::Requester;
pub use stored_result::StoredResult;
pub use transaction::{Transaction, content_of};

//! The journal's part in dispatching a call: finding repeats, storing the start, and storing the end.

mod call_ledger;
mod conclusion;
mod repeats;

pub use call_ledger::CallLedger;
pub use conclusion::Owed;
pub use repeats::find_repeat;

//! What earlier calls left behind, and the store that keeps it.

mod entry;
mod list_id;
mod memory_store;
mod store;

pub use entry::Entry;
pub use list_id::ListId;
pub use memory_store::MemoryStore;
pub use store::{Access, Append, BoxFuture, Decide, DynStore, MAX_ENTRIES, Store};

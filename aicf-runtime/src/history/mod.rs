//! What earlier calls left behind, and the store that keeps it.

mod entry;
mod memory;
mod store;

pub use entry::{Entry, ListId};
pub use memory::MemoryStore;
pub use store::{Access, Append, BoxFuture, Decide, DynStore, MAX_ENTRIES, Store};

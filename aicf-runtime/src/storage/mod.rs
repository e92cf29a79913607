//! Ordered rows behind named locks, which is all that memory, SQLite and PostgreSQL have to provide. History and the
//! journal are each written once on top of that.

mod changes;
mod memory_store;
mod page;
mod row;
mod scan;
mod storage;
mod transaction;
mod upkeep;

pub use changes::Changes;
pub use memory_store::MemoryStore;
pub use page::{Direction, Page, Read};
pub use row::{Content, Position, Row, Series, digest, nanos_of, time_of};
pub use scan::Scan;
pub use storage::{Session, Storage};
pub use transaction::Transaction;
pub use upkeep::{Release, Upkeep};

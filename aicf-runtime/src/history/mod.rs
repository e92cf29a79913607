//! What earlier calls left behind, and how a call reads and adds to it.
//!
//! aicf's own stores keep running totals and indexes beside each list (`list`), and answer only what a call's rules
//! ask (`answers`). A host's own [`Store`] hands over whole lists (`whole_lists`).

mod answers;
mod books;
mod history;
mod index;
mod list;
mod list_id;
mod lists;
mod own_stores;
mod plan;
mod reservation;
mod store;
mod summary;
mod sweep;
mod total;
mod whole_lists;

pub use history::{History, Journaled, KeepsJournal};
pub use index::normal_text;
pub use list_id::ListId;
pub use lists::{Lists, Taken};
pub use own_stores::spend_in;
pub use plan::{Moment, Plan};
pub use store::{Access, Append, Decide, Store};
pub use sweep::delete_expired;

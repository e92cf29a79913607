//! What aicf asks of a store.

use std::time::SystemTime;

use super::ListId;
use crate::entry::Entry;
use crate::handler_error::HandlerError;
use crate::storage::Storage;

/// One list that a call reads or may write.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    /// The list.
    pub list: ListId<'a>,
    /// Whether its entries are wanted. If not, it is only locked.
    pub is_read: bool,
    /// Only entries later than this are wanted.
    pub after: Option<SystemTime>,
}

/// One entry to add.
#[derive(Clone, Debug)]
pub struct Append {
    /// The index of the entry's list in the `lists` given to `Store::transact`.
    pub list: usize,
    /// The entry.
    pub entry: Entry,
    /// The time from which no rule reads the entry, so the store may delete it. A conversation's entries have
    /// no expiry.
    pub expires: Option<SystemTime>,
    /// A random number shared by one call's entries, by which [`Store::release`] finds them.
    pub attempt: u64,
}

/// Takes the entries of each list, oldest first, and gives those to add. It is quick and does no I/O.
pub type Decide<'a> = &'a mut (dyn FnMut(&[&[Entry]]) -> Vec<Append> + Send);

/// Keeps history, and spends approvals. [`MemoryStore`](crate::MemoryStore) is one, and `aicf-sqlx` has
/// those for SQLite and PostgreSQL. With a store of your own, every rule reads its whole window, up to
/// [`MAX_ENTRIES`](crate::store::MAX_ENTRIES).
///
/// ```
/// use aicf_runtime::{HandlerError, Store};
///
/// async fn end_chat(store: &impl Store, tenant: &str, conversation: &str) -> Result<(), HandlerError> {
///     store.forget_conversation("shop", Some(tenant), conversation).await
/// }
/// ```
pub trait Store: Sync {
    /// Locks `lists`, reads them, calls `decide` once and adds what it gives, all as one atomic step.
    ///
    /// No other transaction on any of these lists may come between, in any thread or process. They all
    /// have one namespace and one tenant. Entries of equal time keep the order in which they were added.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The call is then denied.
    fn transact(
        &self,
        now: SystemTime,
        lists: &[Access<'_>],
        decide: Decide<'_>,
    ) -> impl Future<Output = Result<(), HandlerError>> + Send;

    /// Removes the entries that `attempt` added to `lists`, and no others.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The entries then stay, so a budget counts too much rather than too little.
    fn release(
        &self,
        lists: &[ListId<'_>],
        attempt: u64,
    ) -> impl Future<Output = Result<(), HandlerError>> + Send;

    /// Marks a pending call's id as used, so that the call runs at most once. As a [`Claim`](crate::Claim),
    /// it is `|id| store.spend(id)`.
    ///
    /// # Errors
    ///
    /// If the id has been spent before, or the store fails.
    fn spend(&self, id: String) -> impl Future<Output = Result<(), HandlerError>> + Send;

    /// Removes all the entries of a conversation that has ended.
    ///
    /// # Errors
    ///
    /// Whatever went wrong.
    fn forget_conversation(
        &self,
        namespace: &str,
        tenant: Option<&str>,
        conversation: &str,
    ) -> impl Future<Output = Result<(), HandlerError>> + Send;

    /// The rows behind one of aicf's own stores, in which it keeps totals and indexes.
    #[doc(hidden)]
    fn storage(&self) -> Option<&dyn Storage> {
        None
    }
}

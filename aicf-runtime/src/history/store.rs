//! What aicf asks of a store.

use std::pin::Pin;
use std::time::SystemTime;

use super::{Entry, ListId};
use crate::handler_error::HandlerError;

/// The most entries that a call can read from one list; a call that needs more is denied. A store may stop
/// reading at `MAX_ENTRIES + 1` entries, which is enough to show that the limit is exceeded.
pub const MAX_ENTRIES: usize = 100_000;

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

/// Keeps history, and spends approvals. [`MemoryStore`](super::MemoryStore) is one, and `aicf-sqlx` has
/// those for SQLite and PostgreSQL.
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
}

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// The methods of a [`Store`] that dispatching calls, with boxed futures so that they work through `dyn`.
pub trait DynStore: Sync {
    fn transact_boxed<'a>(
        &'a self,
        now: SystemTime,
        lists: &'a [Access<'a>],
        decide: Decide<'a>,
    ) -> BoxFuture<'a, Result<(), HandlerError>>;

    fn release_boxed<'a>(
        &'a self,
        lists: &'a [ListId<'a>],
        attempt: u64,
    ) -> BoxFuture<'a, Result<(), HandlerError>>;
}

impl<S: Store> DynStore for S {
    fn transact_boxed<'a>(
        &'a self,
        now: SystemTime,
        lists: &'a [Access<'a>],
        decide: Decide<'a>,
    ) -> BoxFuture<'a, Result<(), HandlerError>> {
        Box::pin(async move { self.transact(now, lists, decide).await })
    }

    fn release_boxed<'a>(
        &'a self,
        lists: &'a [ListId<'a>],
        attempt: u64,
    ) -> BoxFuture<'a, Result<(), HandlerError>> {
        Box::pin(async move { self.release(lists, attempt).await })
    }
}

//! What a backend provides.

use std::sync::Arc;

use super::{Changes, Page, Read, Upkeep};
use crate::HandlerError;
use crate::gate::BoxFuture;

/// One of aicf's own stores: `MemoryStore`, or one of `aicf-sqlx`.
pub trait Storage: Sync {
    /// Takes the named locks, which no other session in any process then has until this one ends. Sessions whose
    /// first lock is the same may share a transaction. A session with no lock must not write.
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>>;

    fn upkeep(&self) -> &Upkeep;
}

/// A hold on some locks. Dropping it changes nothing.
pub trait Session<'a>: Send {
    fn read<'s>(&'s mut self, read: Read<'s>) -> BoxFuture<'s, Result<Page, HandlerError>>;

    /// Makes all of `changes` or none. After an error, or if the future is dropped, it can be either.
    fn commit(self: Box<Self>, changes: Changes) -> BoxFuture<'a, Result<(), HandlerError>>;

    /// The time by the database's own clock, in nanoseconds, if it has one.
    fn now(&self) -> Option<i64>;
}

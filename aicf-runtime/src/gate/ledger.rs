//! The gate's one seam to whatever a host stores: history, and the journal.

use std::pin::Pin;
use std::sync::Arc;
use std::time::SystemTime;

use aicf_core::json::Document;

use super::ending::Ending;
use super::{Clock, Job};
use crate::expression::Past;
use crate::{Decision, HandlerError};

pub type BoxFuture<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// A store of history, or a journal.
pub trait Books: Sync {
    /// The ledger of one call, or `None` if nothing of that call is stored.
    fn ledger<'a>(
        &'a self,
        namespace: &'a str,
        clock: &'a dyn Clock,
        job: &'a Job<'_>,
    ) -> Option<Box<dyn Ledger + 'a>>;

    fn keeps_events(&self) -> bool {
        false
    }

    /// Stores the event of a call that ended before it got a row in the journal, such as a denied one.
    fn keep_event<'a>(
        &'a self,
        _: &'a str,
        _: &'a dyn Clock,
        _: &'a Job<'_>,
        _: &'a Ending,
    ) -> Option<BoxFuture<'a, ()>> {
        None
    }
}

/// Reads and writes what is stored for one call. The gate calls `screen` (only if facts are looked up), `reserve`,
/// `start`, `record` and `close`. It calls `release` if the call does not start, or if a write had no effect. If a
/// ledger is dropped between `reserve` and
/// `start`, the handler has not run.
pub trait Ledger: Send + Sync {
    /// Ends a call that repeats an earlier one, before its facts are looked up.
    fn screen(&mut self) -> BoxFuture<'_, Result<(), Ending>> {
        Box::pin(async { Ok(()) })
    }

    /// Decides the call and adds its `before` entries in one transaction, so that two calls cannot both take the
    /// last of a budget.
    fn reserve<'s>(&'s mut self, decide: Step<'s, Verdict>) -> BoxFuture<'s, Verdict>;

    /// Takes the `before` entries back, since the call did not start or had no effect.
    fn release(&mut self) -> BoxFuture<'_, ()>;

    /// The handler runs next.
    fn start(&mut self) -> BoxFuture<'_, ()>;

    /// Adds the `after` entries, dated from the decision.
    fn record<'s>(
        &'s mut self,
        entries: Step<'s, Result<(), HandlerError>>,
    ) -> BoxFuture<'s, Result<(), HandlerError>>;

    /// The call has ended, at whichever step. The ledger can add to what the model is told.
    fn close<'s>(&'s mut self, _ending: &'s mut Ending) -> BoxFuture<'s, ()> {
        Box::pin(async {})
    }
}

/// The decision that lets a call run, or else how the call ends.
pub type Verdict = Result<Arc<Decision<'static>>, Ending>;

/// A step that reads history and gives entries to add. It is quick and changes nothing, so it can run again. It
/// gives `None` if it has asked for something that is not at hand yet.
pub type Step<'s, T> = &'s (dyn Fn(&Known<'_>) -> Option<(T, Vec<NewEntry>)> + Sync);

/// A position in the capability's history lists, and the value to add there.
pub type NewEntry = (usize, Arc<Document<'static>>);

/// What a step gets from the books while they are locked.
#[derive(Clone, Copy)]
pub struct Known<'k> {
    /// The time at which the lock was taken. If calls that queued were dated from their arrival, each could miss
    /// the others' entries.
    pub now: SystemTime,
    pub past: &'k dyn Past,
    /// The grants that cover the call: the condition of the need that each meets, and its id.
    pub grants: &'k [(String, String)],
}

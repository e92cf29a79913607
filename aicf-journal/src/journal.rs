//! The journal that a host owns.

use std::fmt;
use std::sync::Arc;

use aicf_runtime::__private::engine::{Books, BoxFuture, Ending, Job, Ledger, catching_panics};
use aicf_runtime::__private::storage::{Session, Storage, Upkeep};
use aicf_runtime::{CapabilityInfo, Clock, HandlerError, KeepsJournal, MemoryStore, ReasonCode, Store};

use crate::dispatching::{CallLedger, Owed};
use crate::rows::{Namespace, Requester, Transaction};

/// A journal, with the bundle's history, in one store. Make one for the whole process and lend it through
/// [`Journaled`](aicf_runtime::Journaled). Clones share everything.
///
/// The default journal is in memory, so a restart forgets it.
#[derive(Clone)]
pub struct Journal {
    pub(crate) store: AnyStore,
    pub(crate) owed: Arc<Owed>,
}

impl Journal {
    /// A journal in `store`: a `MemoryStore`, or a `SqliteStore` or `PostgresStore` of `aicf-sqlx`.
    pub fn new(store: impl Storage + Send + 'static) -> Self {
        Self { store: AnyStore(Arc::new(store)), owed: Arc::default() }
    }

    /// The store, for example to [forget a conversation](Store::forget_conversation).
    pub fn store(&self) -> &impl Store {
        &self.store
    }
}

impl Default for Journal {
    fn default() -> Self {
        Self::new(MemoryStore::default())
    }
}

impl fmt::Debug for Journal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").finish_non_exhaustive()
    }
}

impl KeepsJournal for Journal {}

#[doc(hidden)]
impl Books for Journal {
    fn ledger<'a>(
        &'a self,
        name: &'a str,
        clock: &'a dyn Clock,
        job: &'a Job<'_>,
    ) -> Option<Box<dyn Ledger + 'a>> {
        let capability = job.capability()?;
        if capability.is_read_only() && !can_wait(capability) && job.stored().is_none() {
            return self.store.ledger(name, clock, job);
        }
        let namespace = Namespace::new(&self.store, name, job.gate, clock);
        Some(Box::new(CallLedger::new(namespace, name, &self.owed, job, capability)))
    }

    fn keeps_events(&self) -> bool {
        true
    }

    fn keep_event<'a>(
        &'a self,
        name: &'a str,
        clock: &'a dyn Clock,
        job: &'a Job<'_>,
        ending: &'a Ending,
    ) -> Option<BoxFuture<'a, ()>> {
        let has_no_row = match ending {
            Ending::Refused(_) | Ending::Denied { .. } => job.stored().is_none(),
            Ending::Pending(call) => call.is_repeat(),
            _ => false,
        };
        let upkeep = self.store.upkeep();
        if !has_no_row {
            return None;
        }
        // The store has just failed this very call, and asking it again would only delay the denial.
        let lacks_store = matches!(ending, Ending::Denied { decision, .. } if decision.has_reason(ReasonCode::JournalUnavailable));
        if lacks_store && !upkeep.is_healthy() {
            upkeep.report::<()>("storing an event", Err("the store cannot be reached".into()));
            return None;
        }
        let storing = async move {
            let namespace = Namespace::new(&self.store, name, job.gate, clock);
            let locks = [namespace.lock_of(&Requester::of_context(&job.context))];
            let mut transaction = Transaction::begin(&namespace, &locks).await?;
            transaction.add_loose_event(&ending.event(job));
            transaction.commit().await
        };
        Some(Box::pin(async { upkeep.report("storing an event", catching_panics(storing).await) }))
    }
}

fn can_wait(capability: &CapabilityInfo) -> bool {
    capability.approval_required || capability.compiled.policy.holding_rules().next().is_some()
}

/// Hides which store it is, so that a host's types do not depend on its database.
#[derive(Clone)]
pub(crate) struct AnyStore(Arc<dyn Storage + Send>);

impl Storage for AnyStore {
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
        self.0.begin(locks)
    }

    fn upkeep(&self) -> &Upkeep {
        self.0.upkeep()
    }
}

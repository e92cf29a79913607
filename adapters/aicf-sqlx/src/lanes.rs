//! Calls that want the same lock queue here, in the process, and hold no connection while they wait.
//!
//! A call takes its turn in the lane, does its work in the lane's open transaction, and queues again. Those who were
//! behind it get their turns first, in the same transaction. Whoever then comes round first commits for them all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use aicf_runtime::__private::engine::BoxFuture;
use aicf_runtime::__private::storage::{Changes, Page, Read, Session, Storage, Upkeep};
use aicf_runtime::HandlerError;
use tokio::sync::OwnedMutexGuard;

use crate::batch::Batch;
use crate::database::Database;
use crate::timeout::within;

type Lane = tokio::sync::Mutex<Option<Batch>>;

pub struct Lanes {
    database: Box<dyn Database>,
    /// A lane ends with its last call, and rolls back any transaction that is still open then.
    lanes: Mutex<HashMap<Arc<str>, Weak<Lane>>>,
    upkeep: Upkeep,
}

impl Lanes {
    pub fn new(database: impl Database) -> Self {
        let upkeep = Upkeep::default();
        upkeep.on_error(Box::new(|error| tracing::warn!(target: "aicf", "{error}")));
        Self { database: Box::new(database), lanes: Mutex::default(), upkeep }
    }

    fn lane(&self, lock: &Arc<str>) -> Arc<Lane> {
        let mut lanes = self.lanes.lock().unwrap_or_else(PoisonError::into_inner);
        lanes.get(lock).and_then(Weak::upgrade).unwrap_or_else(|| {
            if lanes.len() == lanes.capacity() {
                lanes.retain(|_, lane| lane.strong_count() > 0);
            }
            let lane = Arc::default();
            lanes.insert(Arc::clone(lock), Arc::downgrade(&lane));
            lane
        })
    }
}

impl Storage for Lanes {
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
        Box::pin(async move {
            let database = &*self.database;
            let lane = locks.first().map_or_else(Arc::default, |lock| self.lane(lock));
            let mut turn = within(database.patience(), lane.lock_owned()).await?;
            if let Some(batch) = &mut *turn
                && !batch.join(database, locks).await
            {
                commit(&mut turn).await;
            }
            if turn.is_none() {
                *turn = Some(Batch::begin(database, locks).await?);
            }
            Ok(Box::new(Turn { database, turn }) as _)
        })
    }

    fn upkeep(&self) -> &Upkeep {
        &self.upkeep
    }
}

async fn commit(open: &mut Option<Batch>) {
    if let Some(batch) = open {
        batch.commit().await;
    }
    *open = None;
}

struct Turn<'a> {
    database: &'a dyn Database,
    turn: OwnedMutexGuard<Option<Batch>>,
}

const ENDED: &str = "the transaction has ended";

impl<'a> Session<'a> for Turn<'a> {
    fn read<'s>(&'s mut self, read: Read<'s>) -> BoxFuture<'s, Result<Page, HandlerError>> {
        Box::pin(async move {
            let page = self.turn.as_mut().ok_or(ENDED)?.read(read).await;
            if page.is_err() {
                // This tells the other members, and lets the next call begin afresh.
                commit(&mut self.turn).await;
            }
            Ok(page?)
        })
    }

    fn commit(self: Box<Self>, changes: Changes) -> BoxFuture<'a, Result<(), HandlerError>> {
        Box::pin(async move {
            let Self { database, mut turn } = *self;
            let batch = turn.as_mut().ok_or(ENDED)?;
            batch.changes.extend(changes);
            let outcome = Arc::clone(&batch.outcome);
            let lane = Arc::clone(OwnedMutexGuard::mutex(&turn));
            drop(turn);
            let mut turn = within(database.patience().saturating_mul(2), lane.lock()).await?;
            if outcome.get().is_none() {
                commit(&mut turn).await;
            }
            Ok(outcome.get().cloned().ok_or(ENDED)??)
        })
    }

    fn now(&self) -> Option<i64> {
        self.turn.as_ref().map(|batch| batch.now)
    }
}

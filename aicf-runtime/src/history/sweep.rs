//! Deleting the entries that no rule reads any longer.

use std::sync::Arc;
use std::time::SystemTime;

use aicf_core::tables::{Reach, Scope, Tables};

use super::list::{HOUR, List, due_lists};
use super::plan::keep_of;
use crate::HandlerError;
use crate::storage::{Row, Scan, Storage, Transaction, nanos_of};

/// Visiting a list takes about as long as deleting this many entries.
pub(super) const COST_OF_A_LIST: usize = 16;

const ENTRIES_PER_TRANSACTION: usize = 2048;

/// Deletes some entries if enough have been added since the last time. An entry stays for an hour after it has
/// expired, since another process's clock can be behind this one's.
pub(super) async fn sweep_if_due(storage: &dyn Storage, bundle: Option<&Tables>, now: i64) {
    if let Some(budget) = storage.upkeep().take_sweep() {
        let swept = Box::pin(sweep(storage, bundle, now, HOUR, budget)).await;
        storage.upkeep().report("deleting expired entries", swept);
    }
}

/// Deletes every entry that has expired by `now`, and says how many there were.
pub async fn delete_expired(storage: &dyn Storage, now: SystemTime) -> Result<usize, HandlerError> {
    sweep(storage, None, nanos_of(now), 0, usize::MAX).await
}

async fn sweep(
    storage: &dyn Storage,
    bundle: Option<&Tables>,
    now: i64,
    delay: i64,
    budget: usize,
) -> Result<usize, HandlerError> {
    let (mut deleted, mut spent) = (0, 0);
    loop {
        let mut transaction = Transaction::begin(storage, &[]).await?;
        let now = transaction.trusted(now).saturating_sub(delay);
        let mut scan = Scan::whole(&due_lists());
        let mut due = Vec::new();
        while due.len() < 32
            && let Some(row) = scan.next(&mut transaction).await?.filter(|row| row.position.at <= now)
        {
            due.push(row);
        }
        transaction.commit().await?;
        for row in &due {
            let count =
                trim(storage, bundle, row, now, (budget - spent).min(ENTRIES_PER_TRANSACTION)).await?;
            (deleted, spent) = (deleted + count, spent + count + COST_OF_A_LIST);
            if spent >= budget {
                return Ok(deleted);
            }
        }
        if due.is_empty() {
            return Ok(deleted);
        }
    }
}

async fn trim(
    storage: &dyn Storage,
    bundle: Option<&Tables>,
    due: &Row,
    now: i64,
    limit: usize,
) -> Result<usize, HandlerError> {
    let (owner, name): (String, String) = due.parse()?;
    let locks = [Arc::from(owner)];
    let mut transaction = Transaction::begin(storage, &locks).await?;
    let mut list = List::open(&mut transaction, &locks[0], &name.into()).await?;
    if list.due() != Some(due.position) {
        transaction.delete(&due_lists(), due.position);
    }
    // The bundle's window may have grown since a call last used this list.
    if let Some(retention) = bundle.and_then(|tables| retention_in(tables, list.scope(), &list.name)) {
        list.claim(None, keep_of(retention), now);
    }
    let deleted = list.trim(&mut transaction, now, limit).await?;
    list.save(&mut transaction);
    transaction.commit().await.map(|()| deleted)
}

/// A list from tables of version 1 has no scope. It has a window, or it would not be due.
fn retention_in(tables: &Tables, scope: Option<Scope>, name: &str) -> Option<Reach> {
    let lists = tables.capabilities.iter().flat_map(|capability| capability.compiled.policy.lists.iter());
    let alike = lists.filter(|list| list.name == name && scope.is_none_or(|scope| scope == list.scope));
    alike.map(|list| list.retention).filter(|retention| *retention != Reach::Forever).max()
}

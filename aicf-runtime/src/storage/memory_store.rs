//! A store in this process's memory.

use std::collections::{HashMap, VecDeque};
use std::future::ready;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::{Changes, Direction, Page, Read, Row, Session, Storage, Upkeep};
use crate::debug_fields::debug_fields;
use crate::gate::BoxFuture;
use crate::handler_error::HandlerError;

/// A [`Store`](crate::Store) for one process. A restart forgets its history and its spent approvals.
///
/// It drops expired entries as it goes. A conversation's entries stay until the conversation is
/// [forgotten](crate::Store::forget_conversation).
///
/// ```
/// use aicf_runtime::{MemoryStore, Store};
///
/// # pollster::block_on(async {
/// let store = MemoryStore::default();
/// assert!(store.spend("a-pending-id".to_owned()).await.is_ok());
/// assert!(store.spend("a-pending-id".to_owned()).await.is_err());
/// # })
/// ```
#[derive(Default)]
pub struct MemoryStore {
    state: Mutex<State>,
    unlocked: Condvar,
    upkeep: Upkeep,
}

#[derive(Default)]
struct State {
    /// The rows of each series in order, by owner and name.
    owners: HashMap<Arc<str>, HashMap<Arc<str>, VecDeque<Row>>>,
    locked: Vec<Arc<str>>,
    waiting_threads: usize,
}

impl MemoryStore {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStore {
    fn begin<'a>(
        &'a self,
        locks: &'a [Arc<str>],
    ) -> BoxFuture<'a, Result<Box<dyn Session<'a> + 'a>, HandlerError>> {
        // Blocking is safe in async code here, since no session on memory ever waits for anything.
        let mut state = self.state();
        while locks.iter().any(|lock| state.locked.contains(lock)) {
            state.waiting_threads += 1;
            state = self.unlocked.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.waiting_threads -= 1;
        }
        state.locked.extend_from_slice(locks);
        Box::pin(ready(Ok(Box::new(MemorySession { store: self, locks }) as _)))
    }

    fn upkeep(&self) -> &Upkeep {
        &self.upkeep
    }
}

struct MemorySession<'a> {
    store: &'a MemoryStore,
    locks: &'a [Arc<str>],
}

impl<'a> Session<'a> for MemorySession<'a> {
    fn read<'s>(&'s mut self, read: Read<'s>) -> BoxFuture<'s, Result<Page, HandlerError>> {
        let state = self.store.state();
        let all = state.owners.get(&read.series.owner).and_then(|owned| owned.get(&read.series.name));
        let rows = all.map_or_else(Vec::new, |all| match read.direction {
            Direction::Forward => all
                .range(all.partition_point(|row| row.position < read.from)..)
                .take(read.count)
                .cloned()
                .collect(),
            Direction::Backward => {
                let end = all.partition_point(|row| row.position <= read.from);
                all.range(..end).rev().take(read.count).cloned().collect()
            }
        });
        Box::pin(ready(Ok(Page::of(rows, read))))
    }

    fn commit(self: Box<Self>, changes: Changes) -> BoxFuture<'a, Result<(), HandlerError>> {
        let owners = &mut self.store.state().owners;
        changes.cleared.iter().for_each(|owner| drop(owners.remove(owner)));
        for (series, changed) in changes.rows {
            let owned = owners.entry(Arc::clone(&series.owner)).or_default();
            let rows = owned.entry(Arc::clone(&series.name)).or_insert_with(|| VecDeque::with_capacity(1));
            for (position, row) in changed {
                // Most rows go to the end, which saves searching a long series.
                let is_newest = rows.back().is_none_or(|last| last.position < position);
                let found = if is_newest {
                    Err(rows.len())
                } else {
                    rows.binary_search_by_key(&position, |row| row.position)
                };
                match (found, row) {
                    (Ok(index), Some(row)) => rows[index] = row,
                    (Ok(index), None) => drop(rows.remove(index)),
                    (Err(index), Some(row)) => rows.insert(index, row),
                    (Err(_), None) => {}
                }
            }
            if rows.is_empty() && owned.remove(&series.name).is_some() && owned.is_empty() {
                owners.remove(&series.owner);
            }
        }
        Box::pin(ready(Ok(())))
    }

    fn now(&self) -> Option<i64> {
        None
    }
}

impl Drop for MemorySession<'_> {
    fn drop(&mut self) {
        let mut state = self.store.state();
        state.locked.retain(|lock| !self.locks.contains(lock));
        if state.waiting_threads > 0 {
            self.store.unlocked.notify_all();
        }
    }
}

debug_fields!(MemoryStore, |_| {});

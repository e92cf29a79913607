//! The lists that one call reads and writes.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::SystemTime;

use aicf_core::tables::{HistoryList, PolicyRow, Reach, Tables};

use super::ListId;
use crate::HandlerError;
use crate::context::Context;
use crate::gate::{Clock, owner_in};
use crate::random::random_bits;
use crate::storage::{Release, nanos_of, time_of};

/// When a call reads and writes history: before its handler runs, or after the handler has succeeded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    Before,
    After,
}

pub struct Plan<'a> {
    pub(super) tables: &'a Tables,
    pub(super) policy: &'a PolicyRow,
    /// The id of each of `policy.lists`, unless the context lacks the id of its scope.
    pub(super) ids: Vec<Option<ListId<'a>>>,
    pub(super) owners: Vec<Option<Arc<str>>>,
    /// A random mark on this call's entries, by which they can be released.
    pub attempt: u64,
}

impl<'a> Plan<'a> {
    pub fn new(tables: &'a Tables, policy: &'a PolicyRow, namespace: &'a str, context: &'a Context) -> Self {
        let tenant = context.tenant_id().unwrap_or_default();
        let id_of = |list: &'a HistoryList| {
            Some(ListId {
                namespace,
                tenant,
                scope: list.scope,
                owner: owner_in(context, list.scope)?,
                name: &list.name,
            })
        };
        let ids: Vec<_> = policy.lists.iter().map(id_of).collect();
        let owners = ids.iter().map(|id| id.as_ref().map(ListId::row_owner)).collect();
        let is_writer = !policy.before.is_empty() || !policy.after.is_empty();
        Self { tables, policy, ids, owners, attempt: if is_writer { random_bits() } else { 0 } }
    }

    /// How far back the list at `position` is read at `moment`.
    pub(super) fn reach(&self, moment: Moment, position: usize) -> Option<Reach> {
        let list = &self.policy.lists[position];
        if moment == Moment::Before { list.read_before } else { list.read_after }
    }

    pub(super) fn writes(&self, moment: Moment, position: usize) -> bool {
        let records = if moment == Moment::Before { &self.policy.before } else { &self.policy.after };
        records.iter().any(|record| record.lists.contains(&(position as u32)))
    }

    /// The lists that are read or written at `moment`, with their owners.
    pub(super) fn used(&self, moment: Moment) -> impl Iterator<Item = (usize, &Arc<str>)> {
        let owned =
            self.owners.iter().enumerate().filter_map(|(position, owner)| Some((position, owner.as_ref()?)));
        owned.filter(move |(position, _)| {
            self.reach(moment, *position).is_some() || self.writes(moment, *position)
        })
    }

    /// The locks for `moment`. The widest scope comes first, since that is the lock that calls queue for.
    pub fn locks(&self, moment: Moment) -> Vec<Arc<str>> {
        let mut used: Vec<_> = self.used(moment).collect();
        used.sort_by_key(|(position, _)| Reverse(self.policy.lists[*position].scope));
        used.dedup_by_key(|(_, owner)| *owner);
        used.into_iter().map(|(_, owner)| Arc::clone(owner)).collect()
    }

    /// What takes back the `before` entries that `attempt` added at the time `at`.
    pub fn releases(&self, at: i64, attempt: u64) -> Vec<Release> {
        let written =
            self.used(Moment::Before).filter(|(position, _)| self.writes(Moment::Before, *position));
        let release = |(position, owner): (usize, &Arc<str>)| Release {
            owner: Arc::clone(owner),
            name: (*self.policy.lists[position].name).into(),
            at: Some(at),
            attempt,
        };
        written.map(release).collect()
    }

    /// Reads `clock` for a row's position.
    pub fn time_on(clock: &dyn Clock) -> Result<i64, HandlerError> {
        in_range(clock.now())
    }
}

pub(super) fn in_range(time: SystemTime) -> Result<i64, HandlerError> {
    let nanos = nanos_of(time);
    if time_of(nanos) == time {
        Ok(nanos)
    } else {
        Err("the clock's time is outside the years 1678 to 2262".into())
    }
}

pub(super) fn keep_of(retention: Reach) -> Option<i64> {
    if let Reach::Nanos(nanos) = retention { Some(nanos) } else { None }
}

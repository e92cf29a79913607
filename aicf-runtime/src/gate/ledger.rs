//! One call's dealings with the history store.

use std::time::{Duration, SystemTime};

use aicf_core::tables::{HistoryList, PolicyRow, Reach, Record, Scope};
use smallvec::SmallVec;

use super::panics::catching_panics;
use crate::__private::engine::Inputs;
use crate::Clock;
use crate::context::Context;
use crate::expression::{Evaluator, Undecided};
use crate::handler_error::HandlerError;
use crate::history::{Access, Append, DynStore, Entry, ListId, MAX_ENTRIES};
use crate::random::random_bits;

/// When a call reads and writes history: before its handler runs, or after the handler has succeeded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Before,
    After,
}

pub(super) struct Ledger<'a> {
    policy: &'a PolicyRow,
    context: &'a Context,
    store: Option<(&'a str, &'a dyn DynStore)>,
    clock: Option<&'a dyn Clock>,
    /// A random mark on this call's entries, by which they can be released.
    attempt: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(
        policy: &'a PolicyRow,
        context: &'a Context,
        store: Option<(&'a str, &'a dyn DynStore)>,
        clock: Option<&'a dyn Clock>,
    ) -> Self {
        let attempt = if policy.lists.is_empty() { 0 } else { random_bits() };
        Self { policy, context, store, clock, attempt }
    }

    fn records(&self, moment: Moment) -> &'a [Record] {
        if moment == Moment::Before { &self.policy.before } else { &self.policy.after }
    }

    fn owner(&self, scope: Scope) -> Option<&'a str> {
        match scope {
            Scope::Conversation => self.context.conversation_id(),
            Scope::User => self.context.user_id(),
            Scope::Tenant => self.context.tenant_id(),
        }
    }

    fn list_id(&self, namespace: &'a str, list: &'a HistoryList) -> Option<ListId<'a>> {
        let tenant = self.context.tenant_id().unwrap_or_default();
        Some(ListId {
            namespace,
            tenant,
            scope: list.scope,
            owner: self.owner(list.scope)?,
            name: &list.name,
        })
    }

    fn is_written(&self, moment: Moment, position: usize) -> bool {
        self.records(moment).iter().any(|record| record.lists.contains(&(position as u32)))
    }

    /// Whether the context has an id for every list that the call writes to. For example, writing to a
    /// conversation's list needs a conversation id.
    pub fn has_every_owner(&self) -> bool {
        self.policy.lists.iter().enumerate().all(|(position, list)| {
            self.owner(list.scope).is_some()
                || !(self.is_written(Moment::Before, position) || self.is_written(Moment::After, position))
        })
    }

    /// Evaluates `records.before` or `records.after` into the entries to add. Each [`Append::list`] is an
    /// index into `policy.lists`.
    pub fn entries(
        &self,
        moment: Moment,
        evaluator: &mut Evaluator<'_>,
        has_output: bool,
        decided_at: Option<SystemTime>,
    ) -> Result<Vec<Append>, Undecided> {
        let mut appends = Vec::new();
        let at = decided_at.unwrap_or(SystemTime::UNIX_EPOCH);
        for record in self.records(moment).iter().filter(|record| has_output || !record.reads_output) {
            let mut values = evaluator.entries(&record.value)?;
            for (number, position) in record.lists.iter().enumerate() {
                let expires = match self.policy.lists[*position as usize].retention {
                    Reach::Nanos(nanos) => at.checked_add(Duration::from_nanos(nanos.unsigned_abs())),
                    Reach::Forever => None,
                };
                let is_last = number + 1 == record.lists.len();
                for value in if is_last { std::mem::take(&mut values) } else { values.clone() } {
                    let entry = Entry::new(at, value);
                    appends.push(Append { list: *position as usize, entry, expires, attempt: self.attempt });
                }
            }
        }
        Ok(appends)
    }

    /// Reads the history lists that `moment` needs, passes them to `decide`, and adds the entries that
    /// `decide` returns, as one atomic step. The outer error comes from the store. The inner error comes from
    /// `decide`, and then nothing is added.
    ///
    /// For `Moment::Before`, `inputs.now` is advanced to the time at which the lists were locked. If calls
    /// that queued at a slow store were dated from their arrival, each could miss the others' entries.
    pub async fn transact<T: Send, E: Send>(
        &self,
        moment: Moment,
        inputs: &mut Inputs<'_>,
        decide: impl Fn(&Inputs<'_>) -> Result<(T, Vec<Append>), E> + Send + Sync,
    ) -> Result<Result<T, E>, HandlerError> {
        let ((namespace, store), now) =
            self.store.zip(inputs.now).ok_or("the host gave no store or no clock")?;
        let (positions, accesses) = self.accesses(moment, namespace, now);
        if accesses.is_empty() {
            return Ok(decide(inputs).map(|(decided, _)| decided));
        }

        let mut result = None;
        let mut step = |read: &[&[Entry]]| {
            if read.len() != accesses.len() || read.iter().any(|entries| entries.len() > MAX_ENTRIES) {
                return Vec::new();
            }
            if moment == Moment::Before {
                inputs.now = self.clock.map(|clock| clock.now()).max(Some(now));
            }
            let mut lists: SmallVec<[Option<&[Entry]>; 4]> =
                SmallVec::from_elem(None, self.policy.lists.len());
            for (position, entries) in positions.iter().zip(read) {
                lists[*position] = Some(entries);
            }
            let mut appends = Vec::new();
            result = Some(decide(&Inputs { history: &lists, ..*inputs }).map(|(decided, entries)| {
                appends = entries;
                decided
            }));
            // The store expects an index into `accesses`, not into `policy.lists`. An entry is dropped if the
            // context has no id for its list, which only a call by the application is allowed to lack.
            appends.retain_mut(|append| {
                let access = positions.iter().position(|position| *position == append.list);
                access.inspect(|access| append.list = *access).is_some()
            });
            appends
        };
        catching_panics(store.transact_boxed(now, &accesses, &mut step)).await?;
        result.ok_or_else(|| format!("a list of history has more than {MAX_ENTRIES} entries to read").into())
    }

    /// The lists that are read or written at `moment`, and the index of each in `policy.lists`.
    fn accesses(
        &self,
        moment: Moment,
        namespace: &'a str,
        now: SystemTime,
    ) -> (SmallVec<[usize; 4]>, SmallVec<[Access<'a>; 2]>) {
        let mut positions = SmallVec::new();
        let mut accesses = SmallVec::new();
        for (position, list) in self.policy.lists.iter().enumerate() {
            let reach = if moment == Moment::Before { list.read_before } else { list.read_after };
            if let Some(id) = self.list_id(namespace, list)
                && (reach.is_some() || self.is_written(moment, position))
            {
                let after = match reach {
                    Some(Reach::Nanos(nanos)) => now.checked_sub(Duration::from_nanos(nanos.unsigned_abs())),
                    _ => None,
                };
                positions.push(position);
                accesses.push(Access { list: id, is_read: reach.is_some(), after });
            }
        }
        (positions, accesses)
    }

    /// Removes the `before` entries that this call added. If the store fails they stay, so a budget counts
    /// too much rather than too little.
    pub async fn release(&self) {
        let Some((namespace, store)) = self.store else { return };
        let written = self
            .policy
            .lists
            .iter()
            .enumerate()
            .filter(|(position, _)| self.is_written(Moment::Before, *position));
        let lists: Vec<_> = written.filter_map(|(_, list)| self.list_id(namespace, list)).collect();
        if !lists.is_empty() {
            let _ = catching_panics(store.release_boxed(&lists, self.attempt)).await;
        }
    }
}

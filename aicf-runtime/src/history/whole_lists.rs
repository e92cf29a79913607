//! One call's dealings with a host's own [`Store`], which hands over whole lists.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, SystemTime};

use aicf_core::format::Decimal;
use aicf_core::tables::{Function, Reach, Reading};

use super::answers::size_of_all;
use super::plan::{Moment, Plan, keep_of};
use super::{Access, Append, Store};
use crate::entry::Entry;
use crate::expression::{Key, MAX_ENTRIES, Past, Undecided, Window};
use crate::gate::{BoxFuture, Clock, Ending, Job, Known, Ledger, NewEntry, Step, Verdict, catching_panics};
use crate::{HandlerError, ReasonCode};

pub(super) struct WholeLists<'a, S> {
    pub store: &'a S,
    pub clock: &'a dyn Clock,
    pub job: &'a Job<'a>,
    pub plan: Plan<'a>,
    pub decided_at: SystemTime,
}

impl<S: Store> WholeLists<'_, S> {
    async fn transact<T: Send>(&mut self, moment: Moment, step: Step<'_, T>) -> Result<T, HandlerError> {
        let Self { store, clock, plan, decided_at: now, .. } = self;
        if moment == Moment::Before {
            *now = clock.now();
        }
        let arrival = *now;
        let used: Vec<_> = plan.used(moment).map(|(position, _)| position).collect();
        let access = |position: &usize| {
            let reach = plan.reach(moment, *position);
            let after = reach.and_then(length_of).and_then(|length| arrival.checked_sub(length));
            Some(Access { list: plan.ids[*position]?, is_read: reach.is_some(), after })
        };
        let accesses: Vec<_> = used.iter().filter_map(access).collect();

        let mut result = None;
        let mut decide = |read: &[&[Entry]]| {
            if moment == Moment::Before {
                *now = clock.now().max(arrival);
            }
            let past = AtHand(used.iter().copied().zip(read.iter().copied()).collect(), false.into());
            let decided =
                step(&Known { now: *now, past: &past, grants: &[] }).filter(|_| read.len() == used.len());
            let Some((decided, entries)) = decided else { return Vec::new() };
            result = Some(decided);
            let append = |(position, document): NewEntry| {
                let expires =
                    length_of(plan.policy.lists[position].retention).and_then(|keep| now.checked_add(keep));
                let list = used.iter().position(|used| *used == position)?;
                Some(Append { list, entry: Entry { at: *now, document }, expires, attempt: plan.attempt })
            };
            entries.into_iter().filter_map(append).collect()
        };
        if accesses.is_empty() {
            decide(&[]);
        } else {
            store.transact(arrival, &accesses, &mut decide).await?;
        }
        result.ok_or_else(|| "the store did not pass each list to `decide`".into())
    }
}

fn length_of(reach: Reach) -> Option<Duration> {
    keep_of(reach).map(|nanos| Duration::from_nanos(nanos.unsigned_abs()))
}

impl<S: Store> Ledger for WholeLists<'_, S> {
    fn reserve<'s>(&'s mut self, decide: Step<'s, Verdict>) -> BoxFuture<'s, Verdict> {
        Box::pin(async {
            let job = self.job;
            let reserved = catching_panics(self.transact(Moment::Before, decide)).await;
            reserved.map_err(|error| Ending::denied_for(job, ReasonCode::HistoryUnavailable, Some(error)))?
        })
    }

    /// If the store fails the entries stay, so a budget counts too much rather than too little.
    fn release(&mut self) -> BoxFuture<'_, ()> {
        let plan = &self.plan;
        let written = (0..plan.ids.len()).filter(|position| plan.writes(Moment::Before, *position));
        let lists: Vec<_> = written.filter_map(|position| plan.ids[position]).collect();
        Box::pin(async move {
            if !lists.is_empty() {
                let _ = catching_panics(async { self.store.release(&lists, self.plan.attempt).await }).await;
            }
        })
    }

    fn start(&mut self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }

    fn record<'s>(
        &'s mut self,
        entries: Step<'s, Result<(), HandlerError>>,
    ) -> BoxFuture<'s, Result<(), HandlerError>> {
        Box::pin(async { catching_panics(self.transact(Moment::After, entries)).await? })
    }
}

/// The entries of each list that was read, by its position among the capability's lists.
/// The flag says that a rule has wanted one that is too long.
struct AtHand<'l>(Vec<(usize, &'l [Entry])>, AtomicBool);

impl Past for AtHand<'_> {
    fn entries(&self, window: Window, _: usize) -> Result<&[Entry], Undecided> {
        let (_, entries) =
            self.0.iter().find(|(list, _)| *list == window.list as usize).ok_or(Undecided::ERROR)?;
        if entries.len() > MAX_ENTRIES {
            self.1.store(true, Relaxed);
            return Err(Undecided::ERROR);
        }
        Ok(&entries[entries.partition_point(|entry| Some(entry.at) < window.from)..])
    }

    fn with_key(
        &self,
        window: Window,
        _: Option<&str>,
        _: Option<Reading>,
        _: Key<'_>,
    ) -> Result<(&[Entry], bool), Undecided> {
        Ok((self.entries(window, usize::MAX)?, true))
    }

    fn total(&self, _: Window, _: Function, _: Option<&str>) -> Result<Option<Decimal>, Undecided> {
        Ok(None)
    }

    fn has_open_questions(&self) -> bool {
        false
    }

    fn has_overflowed(&self) -> bool {
        self.1.load(Relaxed)
    }

    fn size(&self) -> usize {
        self.0.iter().map(|(_, entries)| size_of_all(entries)).sum()
    }
}

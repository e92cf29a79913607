//! One call's `before` and `after` entries, in one of aicf's own stores.

use std::sync::Arc;

use aicf_core::json::build_json;

use super::lists::Lists;
use super::plan::{Moment, Plan, keep_of};
use crate::gate::{BoxFuture, Clock, Ending, Job, Ledger, Step, Verdict, catching_panics};
use crate::storage::{Release, Scan, Storage, digest};
use crate::{HandlerError, ReasonCode};

pub(super) struct Reservation<'a> {
    storage: &'a dyn Storage,
    clock: &'a dyn Clock,
    job: &'a Job<'a>,
    plan: Plan<'a>,
    decided_at: i64,
    /// What takes this call's entries back.
    own: Vec<Release>,
    /// What takes back the entries of earlier tries at resuming the same pending call.
    earlier: Vec<Release>,
    has_started: bool,
}

impl<'a> Reservation<'a> {
    pub fn new(storage: &'a dyn Storage, clock: &'a dyn Clock, job: &'a Job<'a>, plan: Plan<'a>) -> Self {
        Self {
            storage,
            clock,
            job,
            plan,
            decided_at: 0,
            own: Vec::new(),
            earlier: Vec::new(),
            has_started: false,
        }
    }

    async fn try_reserve(&mut self, decide: Step<'_, Verdict>) -> Result<Verdict, HandlerError> {
        let locks = self.plan.locks(Moment::Before);
        let arrival = Plan::time_on(self.clock)?;
        Lists::tidy(self.storage, &self.plan, arrival).await;
        loop {
            let mut lists = Lists::begin(self.storage, &locks).await?;
            self.decided_at = Plan::time_on(self.clock)?.max(arrival);
            let tries = self.list_of_tries();
            self.earlier = self.earlier_tries(&mut lists, tries.as_ref()).await?;

            // Decide without the entries of earlier tries at resuming this call, or it would count against its own
            // budget. Then put them back, since an earlier try may have run. `start` removes them once this try has
            // claimed the approval.
            let mut set_aside = Vec::new();
            for release in &self.earlier {
                set_aside.extend(lists.take(release).await?);
            }
            let decided = lists.decide(&self.plan, self.decided_at, &[], decide).await?;
            lists.put_back(&set_aside).await?;

            let Some((verdict, entries)) = decided else {
                lists.commit().await?;
                continue;
            };
            if !entries.is_empty() {
                lists.append(&self.plan, self.decided_at, entries).await?;
                self.own = self.plan.releases(self.decided_at, self.plan.attempt);
                if let Some(tries) = tries {
                    self.note_try(&mut lists, &tries).await?;
                    self.own.push(tries);
                }
            }
            return lists.commit().await.map(|()| verdict);
        }
    }

    /// Each try at resuming a call adds a marker to the list `tries of <digest of its id>`, so that later tries can
    /// find its entries. Returns the `Release` that removes this try's marker.
    fn list_of_tries(&self) -> Option<Release> {
        let name = format!("tries of {}", digest(self.job.pending_id()?));
        let first = self.plan.releases(self.decided_at, self.plan.attempt).into_iter().next()?;
        Some(Release { name: name.into(), ..first })
    }

    async fn earlier_tries(
        &self,
        lists: &mut Lists<'_>,
        tries: Option<&Release>,
    ) -> Result<Vec<Release>, HandlerError> {
        let Some(tries) = tries else { return Ok(Vec::new()) };
        let (list, transaction) = lists.list(&tries.owner, &tries.name).await?;
        let mut scan = Scan::whole(&list.entries);
        let mut releases = Vec::new();
        while !list.is_empty()
            && let Some(row) = scan.next(transaction).await?
        {
            releases.extend(self.plan.releases(row.position.at, row.attempt));
            releases.push(Release { at: Some(row.position.at), attempt: row.attempt, ..tries.clone() });
        }
        Ok(releases)
    }

    async fn note_try(&self, lists: &mut Lists<'_>, tries: &Release) -> Result<(), HandlerError> {
        let owned = self.plan.used(Moment::Before).filter(|(_, owner)| **owner == tries.owner);
        let retention = owned.map(|(position, _)| self.plan.policy.lists[position].retention).max();
        let (list, transaction) = lists.list(&tries.owner, &tries.name).await?;
        list.claim(None, retention.and_then(keep_of), self.decided_at);
        list.append(transaction, self.decided_at, tries.attempt, Arc::new(build_json(|out| out.bool(true))))
    }

    async fn give_back(&self, releases: Vec<Release>) {
        let released = catching_panics(Lists::release(self.storage, releases)).await;
        self.storage.upkeep().report("a release", released);
    }
}

impl Ledger for Reservation<'_> {
    fn reserve<'s>(&'s mut self, decide: Step<'s, Verdict>) -> BoxFuture<'s, Verdict> {
        Box::pin(async {
            let job = self.job;
            let reserved = catching_panics(self.try_reserve(decide)).await;
            reserved.map_err(|error| Ending::denied_for(job, ReasonCode::HistoryUnavailable, Some(error)))?
        })
    }

    fn release(&mut self) -> BoxFuture<'_, ()> {
        let own = std::mem::take(&mut self.own);
        Box::pin(self.give_back(own))
    }

    fn start(&mut self) -> BoxFuture<'_, ()> {
        Box::pin(async {
            if !self.earlier.is_empty() {
                let earlier = std::mem::take(&mut self.earlier);
                self.give_back(earlier).await;
            }
            self.has_started = true;
        })
    }

    fn record<'s>(
        &'s mut self,
        entries: Step<'s, Result<(), HandlerError>>,
    ) -> BoxFuture<'s, Result<(), HandlerError>> {
        Box::pin(catching_panics(Lists::record(self.storage, &self.plan, self.decided_at, entries)))
    }
}

/// A future that is dropped, or a commit whose reply is lost, can leave entries for a call that never starts.
impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        if !self.has_started && !self.own.is_empty() {
            self.storage.upkeep().releases().append(&mut self.own);
        }
    }
}

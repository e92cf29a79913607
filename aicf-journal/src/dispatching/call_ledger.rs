//! One call's way through the journal. The gate calls the methods of `Ledger` in order.

use std::sync::Arc;

use aicf_runtime::__private::engine::{
    Addendum, BoxFuture, Ending, Job, Ledger, Step, Verdict, catching_panics, event_of, pend, random_bits,
};
use aicf_runtime::__private::storage::{Lists, Moment, Plan, Release};
use aicf_runtime::{CapabilityInfo, Decision, EventOutcome, HandlerError, PendingCall, ReasonCode};

use super::conclusion::{Conclusion, Debt, Owed, Run};
use super::repeats::{Repeat, find_repeat, find_rival};
use crate::rows::{
    CallRow, CallState, Entries, Fingerprint, Grant, Index, Namespace, Requester, StoredResult, Transaction,
    content_of, grant_keys,
};

/// After a denial for one of these an approved call stays approved, since it may well start on a later try.
const PASSING_CAUSES: [ReasonCode; 5] = [
    ReasonCode::FactsUnavailable,
    ReasonCode::HistoryUnavailable,
    ReasonCode::JournalUnavailable,
    ReasonCode::SwitchedOff,
    ReasonCode::ApprovalNotClaimed,
];

/// A call that is tried every minute for a week must not grow without end. Further events are stored beside it.
const MAX_EVENTS_IN_A_ROW: usize = 100;

pub struct CallLedger<'a> {
    namespace: Namespace<'a>,
    job: &'a Job<'a>,
    capability: &'a CapabilityInfo,
    plan: Plan<'a>,
    fingerprint: Option<Fingerprint>,
    decided_at: i64,
    debt: Debt<'a>,
    /// What takes back the entries of a read-only call, which has no row.
    releases: Vec<Release>,
    has_started: bool,
    keeps_entries: bool,
}

/// The rows that bear on a call which is to be decided.
#[derive(Default)]
struct Bearing {
    /// The call's own row, if it is being resumed.
    own: Option<CallRow>,
    replaced: Option<CallRow>,
    retried: Option<CallRow>,
}

impl<'a> CallLedger<'a> {
    pub fn new(
        namespace: Namespace<'a>,
        name: &'a str,
        owed: &'a Owed,
        job: &'a Job<'a>,
        capability: &'a CapabilityInfo,
    ) -> Self {
        Self {
            namespace,
            job,
            capability,
            plan: Plan::new(&job.gate.tables, &capability.compiled.policy, name, &job.context),
            fingerprint: job.stored().is_none().then(|| Fingerprint::of(job)).flatten(),
            decided_at: 0,
            debt: Debt { owed, conclusion: None },
            releases: Vec::new(),
            has_started: false,
            keeps_entries: true,
        }
    }

    /// A resumed call's row has the lock of its stored requester, whatever context the host has passed.
    fn own_lock(&self) -> Arc<str> {
        let requester =
            self.job.stored().map_or_else(|| Requester::of_context(&self.job.context), Requester::of_call);
        self.namespace.lock_of(&requester)
    }

    fn unavailable(&self, error: HandlerError) -> Ending {
        Ending::denied_for(self.job, ReasonCode::JournalUnavailable, Some(error))
    }

    /// The row of the call that is being resumed, if it is still approved and unchanged.
    async fn own_row(
        &self,
        transaction: &mut Transaction<'_>,
        stored: &PendingCall,
    ) -> Result<Option<CallRow>, HandlerError> {
        let row = transaction.load::<CallRow>(stored.id()).await?;
        Ok(row.filter(|row| row.state == CallState::Approved && row.call.as_ref() == Some(stored)))
    }

    /// The rows that bear on the call, or how it ends without being decided.
    async fn look_back(
        &self,
        transaction: &mut Transaction<'_>,
        has_lock: bool,
    ) -> Result<Result<Bearing, Ending>, HandlerError> {
        let denied = |reason| Ok(Err(Ending::denied_for(self.job, reason, None)));
        if let Some(stored) = self.job.stored() {
            let Some(own) = self.own_row(transaction, stored).await? else {
                return denied(ReasonCode::ApprovalNotClaimed);
            };
            if own.state_at(transaction.now) == CallState::Expired {
                return denied(ReasonCode::ApprovalExpired);
            }
            if let Some(reason) = find_rival(transaction, &own).await? {
                return denied(reason);
            }
            let retried = match &own.retries {
                Some(id) => {
                    transaction.load::<CallRow>(id).await?.filter(|row| row.state == CallState::Failed)
                }
                None => None,
            };
            return Ok(Ok(Bearing { own: Some(own), replaced: None, retried }));
        }
        let fingerprint =
            self.fingerprint.as_ref().ok_or("a call with invalid arguments has reached the journal")?;
        Ok(match find_repeat(transaction, self.job, fingerprint, &[], has_lock).await? {
            None => Ok(Bearing::default()),
            Some(Repeat::Answered(ending)) => Err(ending),
            Some(Repeat::Replaces(row)) => Ok(Bearing { replaced: Some(row), ..Bearing::default() }),
            Some(Repeat::Retries(row)) => Ok(Bearing { retried: Some(row), ..Bearing::default() }),
        })
    }

    async fn try_screen(&self) -> Result<Result<(), Ending>, HandlerError> {
        self.debt.owed.make_up(&self.namespace).await;
        let mut transaction = Transaction::begin(&self.namespace, &[]).await?;
        let bearing = self.look_back(&mut transaction, false).await?;
        transaction.commit().await.map(|()| bearing.map(drop))
    }

    /// The grants that cover the call: the condition of the need that each meets, and its id.
    async fn grants(&self, transaction: &mut Transaction<'_>) -> Result<Vec<(String, String)>, HandlerError> {
        let mut grants = Vec::new();
        for key in grant_keys(self.job) {
            let mut latest_first = transaction.scan_back(Index::GrantKey(&key.key));
            if let Some(listed) =
                transaction.next(&mut latest_first).await?.filter(|row| row.position.at > transaction.now)
            {
                grants.push((key.condition, content_of(&listed)?));
            }
        }
        Ok(grants)
    }

    /// Checks for repeats, decides, and stores the call as running or waiting, all in one transaction.
    async fn try_reserve(&mut self, decide: Step<'_, Verdict>) -> Result<Verdict, HandlerError> {
        self.debt.owed.make_up(&self.namespace).await;
        Lists::tidy(self.namespace.storage, &self.plan, self.namespace.now()?).await;
        let mut locks = [vec![self.own_lock()], self.plan.locks(Moment::Before)].concat();
        loop {
            let mut transaction = Transaction::begin(&self.namespace, &locks).await?;
            let bearing = match self.look_back(&mut transaction, true).await? {
                Ok(bearing) => bearing,
                Err(ending) => return transaction.commit().await.map(|()| Err(ending)),
            };
            let earlier_key = bearing.retried.as_ref().and_then(|retried| retried.idempotency_key.as_ref());
            if let Some(key) = earlier_key.filter(|_| self.job.stored().is_none()) {
                self.job.inherited_key.get_or_init(|| key.clone());
            }
            // The attempt that this one retries can have written to the lists of another conversation.
            let mut entries = Entries::after(bearing.retried.as_ref().map(|retried| &retried.entries));
            let lacking: Vec<_> = entries.locks().filter(|lock| !locks.contains(lock)).collect();
            if !lacking.is_empty() {
                transaction.commit().await?;
                locks.extend(lacking);
                continue;
            }

            let (grants, now) = (self.grants(&mut transaction).await?, transaction.now);
            entries.count_own(&mut transaction.lists, true).await?;
            let decided = transaction.lists.decide(&self.plan, now, &grants, decide).await?;
            entries.count_own(&mut transaction.lists, matches!(decided, Some((Ok(_), _)))).await?;
            let Some((verdict, new_entries)) = decided else {
                transaction.commit().await?;
                continue;
            };

            let attempt = random_bits();
            let written = match &verdict {
                Ok(decision) => {
                    let releases = self.plan.releases(now, self.plan.attempt);
                    transaction.lists.append(&self.plan, now, new_entries).await?;
                    entries.set_own(&releases);
                    let id = self.store_start(&mut transaction, bearing, decision, entries, attempt).await?;
                    self.releases = if id.is_none() { releases } else { Vec::new() };
                    id
                }
                Err(ending @ Ending::Pending(call)) => {
                    self.store_held(&mut transaction, bearing, call, ending, attempt).await?
                }
                Err(_) => None,
            };
            // If the commit's reply is lost, the row may exist although the call is denied.
            let owner = Arc::clone(&self.namespace.owner);
            self.debt.conclusion =
                written.map(|id| Conclusion { owner, locks: locks.clone(), id, attempt, run: None });
            transaction.commit().await?;
            self.debt.conclusion.take_if(|_| verdict.is_err());
            self.decided_at = now;
            return Ok(verdict);
        }
    }

    /// A row for a call that has none yet. It ends the call that this one replaces.
    async fn new_row(
        &self,
        transaction: &mut Transaction<'_>,
        bearing: Bearing,
        call: PendingCall,
    ) -> Result<CallRow, HandlerError> {
        let mut row = CallRow::new(call, self.capability.compiled.policy.window, transaction.now);
        row.retries = bearing.retried.map(|retried| retried.id);
        if let Some(fingerprint) = self.fingerprint.clone() {
            transaction.add_fingerprint(&mut row, fingerprint).await?;
        }
        if let Some(replaced) = bearing.replaced {
            transaction.withdraw(replaced, CallState::Replaced).await?;
        }
        Ok(row)
    }

    /// Stores the call as running, and gives the id of its row. A read-only call gets no row unless it has waited.
    async fn store_start(
        &self,
        transaction: &mut Transaction<'_>,
        mut bearing: Bearing,
        decision: &Decision<'_>,
        entries: Entries,
        attempt: u64,
    ) -> Result<Option<String>, HandlerError> {
        let (now, own) = (transaction.now, bearing.own.take());
        let is_new = own.is_none();
        let mut row = match own {
            Some(own) => own,
            None if self.capability.is_read_only() => return Ok(None),
            None => {
                self.new_row(transaction, bearing, pend(self.job, self.capability, Vec::new(), None)).await?
            }
        };
        row.enter(CallState::Running, now);
        row.until = Some(now.saturating_add(self.capability.compiled.policy.lease));
        (row.attempt, row.entries) = (Some(attempt), entries);
        row.idempotency_key = self.job.key().map(str::to_owned);
        transaction.add_event(&mut row, event_of(self.job, EventOutcome::Started, Some(decision), None));
        for (condition, reviewer) in &row.to_remember {
            for key in grant_keys(self.job).iter().filter(|key| key.condition == *condition) {
                transaction.save(Grant::new(&row, key, reviewer, now)).await?;
            }
        }
        let id = row.id.clone();
        if is_new {
            transaction.insert(row);
        } else {
            transaction.save(row).await?;
        }
        Ok(Some(id))
    }

    /// Stores the call as waiting, and gives its id if its row is new.
    async fn store_held(
        &self,
        transaction: &mut Transaction<'_>,
        mut bearing: Bearing,
        call: &PendingCall,
        ending: &Ending,
        attempt: u64,
    ) -> Result<Option<String>, HandlerError> {
        let own = bearing.own.take();
        let new_id = own.is_none().then(|| call.id().to_owned());
        let mut row = match own {
            Some(own) => own,
            None => self.new_row(transaction, bearing, call.clone()).await?,
        };
        row.set_votes(call.clone(), transaction.now);
        (row.times_held, row.attempt, row.to_remember) = (row.times_held + 1, Some(attempt), Vec::new());
        transaction.spend(call.id()).await?;
        transaction.add_event(&mut row, ending.event(self.job));
        transaction.save(row).await.map(|()| new_id)
    }

    /// Ends an approved call that was denied on resuming, unless the cause can pass.
    async fn store_denial(&self, stored: &PendingCall, ending: &Ending) -> Result<(), HandlerError> {
        let has_reason =
            |reason| matches!(ending, Ending::Denied { decision, .. } if decision.has_reason(reason));
        let locks = [self.own_lock()];
        let mut transaction = Transaction::begin(&self.namespace, &locks).await?;
        let can_pass = PASSING_CAUSES.into_iter().any(has_reason);
        match self.own_row(&mut transaction, stored).await? {
            Some(mut row) if !can_pass || row.events.len() < MAX_EVENTS_IN_A_ROW => {
                if !can_pass {
                    let is_expired = has_reason(ReasonCode::ApprovalExpired);
                    row.enter(
                        if is_expired { CallState::Expired } else { CallState::Denied },
                        transaction.now,
                    );
                    row.result = StoredResult::of(self.job, ending);
                }
                transaction.add_event(&mut row, ending.event(self.job));
                transaction.save(row).await?;
            }
            _ => transaction.add_loose_event(&ending.event(self.job)),
        }
        transaction.commit().await
    }

    fn run_of(&self, ending: &Ending) -> Run {
        let (state, had_no_effect) = match ending {
            Ending::Failed(_, error) if error.is_panic() => (CallState::Unknown, false),
            Ending::Failed(_, error) => (CallState::Failed, error.had_no_effect()),
            _ => (CallState::Completed, false),
        };
        let (result, event) = (StoredResult::of(self.job, ending), ending.event(self.job));
        Run { state, had_no_effect, keeps_entries: self.keeps_entries, result, event }
    }
}

impl Ledger for CallLedger<'_> {
    fn screen(&mut self) -> BoxFuture<'_, Result<(), Ending>> {
        Box::pin(async { catching_panics(self.try_screen()).await.map_err(|error| self.unavailable(error))? })
    }

    fn reserve<'s>(&'s mut self, decide: Step<'s, Verdict>) -> BoxFuture<'s, Verdict> {
        Box::pin(async {
            catching_panics(self.try_reserve(decide)).await.map_err(|error| self.unavailable(error))?
        })
    }

    fn release(&mut self) -> BoxFuture<'_, ()> {
        // A call with a row gives its entries back in the transaction that stores its end.
        self.keeps_entries = false;
        Box::pin(async {
            let storage = self.namespace.storage;
            let released = catching_panics(Lists::release(storage, std::mem::take(&mut self.releases))).await;
            storage.upkeep().report("a release", released);
        })
    }

    fn start(&mut self) -> BoxFuture<'_, ()> {
        self.has_started = true;
        Box::pin(async {})
    }

    fn record<'s>(
        &'s mut self,
        entries: Step<'s, Result<(), HandlerError>>,
    ) -> BoxFuture<'s, Result<(), HandlerError>> {
        Box::pin(catching_panics(Lists::record(self.namespace.storage, &self.plan, self.decided_at, entries)))
    }

    fn close<'s>(&'s mut self, ending: &'s mut Ending) -> BoxFuture<'s, ()> {
        if let Ending::Denied { decision, addendum, .. } = ending
            && self.job.stored().is_some()
            && PASSING_CAUSES.into_iter().any(|cause| decision.has_reason(cause))
            && !decision.has_reason(ReasonCode::ApprovalNotClaimed)
        {
            // A model that hears "denied" may do the job in another way, and then it would be done twice.
            let message =
                "The call is approved, but could not start yet. It will be tried again, so do not repeat it.";
            *addendum = Some(Addendum::Message(message.to_owned()));
        }
        let ending = &*ending;
        Box::pin(async move {
            let upkeep = self.namespace.storage.upkeep();
            if let Some(conclusion) = self.debt.conclusion.take() {
                self.debt.conclusion =
                    Some(Conclusion { run: self.has_started.then(|| self.run_of(ending)), ..conclusion });
            }
            // If the store has just failed, asking it again would only delay the denial.
            if self.has_started || upkeep.is_healthy() {
                self.debt.pay(&self.namespace).await;
            }
            let is_denied = matches!(ending, Ending::Denied { .. } | Ending::Refused(_));
            if let Some(stored) = self.job.stored().filter(|_| is_denied && upkeep.is_healthy()) {
                upkeep.report("storing a denial", catching_panics(self.store_denial(stored, ending)).await);
            }
        })
    }
}

impl Drop for CallLedger<'_> {
    fn drop(&mut self) {
        if self.has_started {
            // A call that is dropped in its handler may have run. Its row stays as it is, until its lease ends.
            self.debt.conclusion.take_if(|conclusion| conclusion.run.is_none());
        } else if !self.releases.is_empty() {
            self.namespace.storage.upkeep().releases().append(&mut self.releases);
        }
    }
}

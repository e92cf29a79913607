//! Taking approved calls, and running them.

use std::fmt;
use std::future::ready;

use aicf_runtime::__private::engine::{BoxFuture, Job, PresentedApproval, resumed_job};
use aicf_runtime::{Context, HandlerError, Outcome, PendingCall};

use super::listing::{Page, expire, list};
use super::stored_call::StoredCall;
use crate::rows::{CallRow, CallState, Index, Namespace, Requester, Transaction};

/// How many nanoseconds a call stays hidden from other workers once one has taken it.
pub(super) const HIDDEN_FOR: i64 = 60_000_000_000;

/// Takes a job through the gate, with the host's handlers.
pub type Dispatch<'a> =
    dyn Fn(Box<Job<'a>>, PresentedApproval<'a>) -> BoxFuture<'a, Outcome> + Send + Sync + 'a;

/// An approved call that this worker has taken. If it is dropped, another worker gets it after a minute.
#[must_use = "nothing happens until it is run"]
pub struct Ready<'i, 'a> {
    pub(super) namespace: &'i Namespace<'a>,
    pub(super) dispatch: &'i Dispatch<'a>,
    pub(super) call: StoredCall,
}

impl Ready<'_, '_> {
    /// Who made the call. [`Self::run`] needs their context.
    pub fn requester(&self) -> &Requester {
        self.call.requester()
    }

    /// The call.
    pub fn call(&self) -> &StoredCall {
        &self.call
    }

    /// Decides the call again, on fresh facts and with the requester's `context` as it is today, and runs it if that
    /// allows it. The outcome is stored, and the model gets it through [`Inbox::news`](crate::Inbox::news).
    pub async fn run(self, context: &Context) -> Outcome {
        let call: PendingCall = self.call.into_pending();
        let Some(approval) = call.approval() else { return Outcome::Pending(call) };
        let job = resumed_job(self.namespace.gate, &call, context.clone());
        // The transaction that stores the call as running is what lets only one copy start.
        let presented = PresentedApproval::new(approval, self.namespace.clock.now(), |_| ready(Ok(())));
        (self.dispatch)(job, presented).await
    }
}

impl fmt::Debug for Ready<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ready").field(&self.call).finish()
    }
}

fn is_free(row: &CallRow, now: i64) -> bool {
    row.state_at(now) == CallState::Approved && row.until.is_none_or(|until| until <= now)
}

pub(super) async fn take_next(namespace: &Namespace<'_>) -> Result<Option<StoredCall>, HandlerError> {
    while let Some(seen) = oldest_free(namespace).await? {
        let locks = [namespace.lock_of(&seen.requester)];
        let mut transaction = Transaction::begin(namespace, &locks).await?;
        let now = transaction.now;
        // Another worker can have taken it since it was seen.
        let mut taken = transaction.load::<CallRow>(&seen.id).await?.filter(|row| is_free(row, now));
        if let Some(row) = &mut taken {
            row.until = Some(now.saturating_add(HIDDEN_FOR));
            transaction.save(row.clone()).await?;
        }
        transaction.commit().await?;
        if let Some(row) = taken {
            return Ok(StoredCall::of(row, now));
        }
    }
    Ok(None)
}

async fn oldest_free(namespace: &Namespace<'_>) -> Result<Option<CallRow>, HandlerError> {
    let (mut heads, mut expired) = (Vec::new(), Vec::new());
    for (index, until) in [(Index::Taken, namespace.now()?), (Index::Approved, i64::MAX)] {
        let indexes = [index];
        let head = list(
            namespace,
            &indexes,
            (Page { size: 0, ..Page::default() }, until),
            |row: CallRow, transaction| {
                if transaction.is_to_expire(&row) {
                    expired.push(row);
                    return None;
                }
                (is_free(&row, transaction.now) && namespace.capability_of(&row).is_some())
                    .then(|| heads.push(row))
            },
        );
        head.await?;
    }
    expire(namespace, expired).await?;
    Ok(heads.into_iter().min_by_key(|row| (row.since, row.made)))
}

//! Where pending calls are kept: by the host itself, or in the journal's inbox.

use std::time::SystemTime;

use aicf_runtime::{Context, Outcome, PendingCall, Registry, Route};
use rmcp::ErrorData;

use crate::Approvals;
use crate::elicitation::Reply;
use crate::state::Asked;

pub trait Keeper {
    /// Keeps a call for other reviewers.
    fn keep(&self, pending: &mut PendingCall) -> impl Future<Output = Result<(), ErrorData>> + Send;

    /// Acts on the requester's `reply`. `missed` is the deadline, if the reply came after it. Returns `None` if the
    /// user gave no answer and the call was discarded.
    fn settle(
        &self,
        asked: Asked,
        reply: Reply,
        missed: Option<SystemTime>,
        caller: &Context,
    ) -> impl Future<Output = Result<Option<Outcome>, ErrorData>> + Send;
}

/// A host that keeps pending calls itself.
pub struct OwnQueue<'a, B, H> {
    pub registry: Registry<B>,
    pub host: &'a H,
}

impl<B: Route<H>, H: Approvals> Keeper for OwnQueue<'_, B, H> {
    async fn keep(&self, pending: &mut PendingCall) -> Result<(), ErrorData> {
        let message = "the call needs approval and could not be queued; it has not run";
        self.host.enqueue(pending).await.map_err(|_| ErrorData::internal_error(message, None))
    }

    /// Any reply uses up the question's id, so that a late answer cannot run the call. A rejection uses up the call's
    /// id too.
    async fn settle(
        &self,
        asked: Asked,
        reply: Reply,
        missed: Option<SystemTime>,
        caller: &Context,
    ) -> Result<Option<Outcome>, ErrorData> {
        let first_answer = self.host.spend(asked.id()).await;
        let is_first = first_answer.is_ok();
        if reply == Reply::Silence {
            return first_answer.map(|()| None).map_err(|_| answered_already());
        }
        let claim = |id| async move {
            first_answer?;
            self.host.spend(id).await
        };
        // The call gets this deadline only if the answer is late, so that it does not also limit reviewers that the
        // call may go on to.
        let mut pending = match missed {
            Some(end) => asked.pending.with_deadline(end),
            None => asked.pending,
        };
        let outcome = if reply != Reply::No
            && let Ok(Some(approval)) = pending.approve(caller)
        {
            Some(
                self.registry
                    .resume(&pending, &approval, caller, SystemTime::now(), claim)
                    .dispatch(self.host)
                    .await,
            )
        } else {
            self.registry.reject(&pending, caller, None, claim).await.ok()
        };
        // A call that needs more approval comes back as pending before `claim` can refuse a repeated answer.
        // Refuse the repeat here, so that the call is queued only once.
        outcome
            .filter(|outcome| is_first || !matches!(outcome, Outcome::Pending(_)))
            .map(Some)
            .ok_or_else(answered_already)
    }
}

fn answered_already() -> ErrorData {
    ErrorData::invalid_params("the call has been answered already, or its answer could not be stored", None)
}

#[cfg(feature = "journal")]
impl Keeper for aicf_journal::Inbox<'_> {
    /// Dispatching has stored the call.
    async fn keep(&self, _: &mut PendingCall) -> Result<(), ErrorData> {
        Ok(())
    }

    async fn settle(
        &self,
        asked: Asked,
        reply: Reply,
        missed: Option<SystemTime>,
        caller: &Context,
    ) -> Result<Option<Outcome>, ErrorData> {
        use aicf_journal::Answer;
        let answer = match reply {
            Reply::No => Answer::Reject,
            Reply::Yes if missed.is_none() => Answer::Approve,
            Reply::YesAndRemember if missed.is_none() => Answer::ApproveAndRemember,
            _ if asked.was_waiting => Answer::Later,
            _ => Answer::Silence,
        };
        let outcome = self.answer(&asked.pending, caller, answer).await;
        outcome
            .map(Some)
            .map_err(|error| ErrorData::internal_error(format!("the answer did not count: {error}"), None))
    }
}

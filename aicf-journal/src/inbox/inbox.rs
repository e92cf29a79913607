//! The inbox's methods.

use std::fmt;
use std::ops::Range;
use std::time::SystemTime;

use aicf_runtime::__private::engine::{Gate, deny_spent, pass_to};
use aicf_runtime::__private::storage::nanos_of;
use aicf_runtime::{Arguments, Clock, Context, Journaled, JsonSource, Outcome, PendingCall, Registry, Route};
use serde_json::Value;

use super::listing::{Listing, Page, list, peek};
use super::news::{self, News};
use super::operating;
use super::reviewing::{self, CheckTypes, Vote};
use super::stored_call::{StoredCall, split_review_id};
use super::working::{self, Dispatch, Ready};
use crate::rows::{CallRow, CallState, Grant, Index, Namespace, Requester};
use crate::{InboxError, Journal};

/// The calls of one bundle that wait, and all that people and workers do with them. It only borrows, so make one
/// wherever it is needed.
///
/// Every method can fail with [`InboxError::Store`]. An `id` is a call's id or its
/// [review id](StoredCall::review_id).
///
/// ```
/// use aicf_journal::{Inbox, InboxError, Page};
/// use aicf_runtime::Context;
///
/// async fn approve_all(inbox: &Inbox<'_>, reviewer: &Context) -> Result<(), InboxError> {
///     for call in inbox.list_for(reviewer, Page::default()).await? {
///         println!("{} with {}", call.capability_id(), call.arguments());
///         inbox.approve(&call.review_id(), reviewer).await?;
///     }
///     Ok(())
/// }
/// ```
pub struct Inbox<'a> {
    namespace: Namespace<'a>,
    journal: &'a Journal,
    dispatch: Box<Dispatch<'a>>,
    check_types: CheckTypes,
}

/// What a requester said when they were asked to approve their own call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Run it.
    Approve,
    /// Run it, and do not ask again.
    ApproveAndRemember,
    /// Do not run it.
    Reject,
    /// They did not answer. The call ends as expired, unless it was in the inbox before they were asked.
    Silence,
    /// Leave it in the inbox.
    Later,
}

impl<'a> Inbox<'a> {
    /// The inbox of `registry`'s bundle, in the journal of `host`. Approved calls run on `host`.
    pub fn new<B, H>(registry: &Registry<B>, host: &'a H) -> Self
    where
        B: Route<H>,
        H: Journaled<B::Whole, Journal = Journal>,
    {
        let dispatch: Box<Dispatch<'a>> =
            Box::new(move |job, presented| Box::pin(pass_to::<B, H>(job, Some(presented), host)));
        let mut inbox =
            Self::untyped(host.journal(), H::NAMESPACE, registry.catalog().gate(), host, dispatch);
        (inbox.namespace.serves, inbox.check_types) = (B::is_served, B::check_types);
        inbox
    }

    /// An inbox with no generated types, for scenarios.
    #[doc(hidden)]
    pub fn untyped(
        journal: &'a Journal,
        name: &str,
        gate: &'a Gate,
        clock: &'a dyn Clock,
        dispatch: Box<Dispatch<'a>>,
    ) -> Self {
        Self {
            namespace: Namespace::new(&journal.store, name, gate, clock),
            journal,
            dispatch,
            check_types: |_, _| Ok(()),
        }
    }

    /// The calls that `reviewer` can approve now.
    pub async fn list_for(&self, reviewer: &Context, page: Page) -> Result<Listing<StoredCall>, InboxError> {
        reviewing::list_for(&self.namespace, reviewer, page).await
    }

    /// The call `id`, if it has been held, or is running or unknown. This does not check who is asking.
    pub async fn call(&self, id: &str) -> Result<StoredCall, InboxError> {
        let (row, now) = (peek(&self.namespace, split_review_id(id).0).await?, self.namespace.now()?);
        row.and_then(|row| StoredCall::of(row, now)).ok_or(InboxError::NotFound)
    }

    /// Counts `reviewer`'s approval, and gives the call as it then stands. Once it has enough approvals,
    /// [`Self::next_approved`] gives it to a worker.
    pub async fn approve(&self, id: &str, reviewer: &Context) -> Result<StoredCall, InboxError> {
        self.vote(id, reviewer, Vote::default()).await
    }

    /// Like [`Self::approve`]. When the call starts, each need with `remember` that this approval counted for gets a
    /// [`Grant`].
    pub async fn approve_and_remember(&self, id: &str, reviewer: &Context) -> Result<StoredCall, InboxError> {
        self.vote(id, reviewer, Vote { remembers: true, ..Vote::default() }).await
    }

    /// Approves the call and, if that was the last approval that it needed, runs it here with the requester's
    /// `context`. No worker can take it meanwhile.
    pub async fn approve_and_run(
        &self,
        id: &str,
        reviewer: &Context,
        context: &Context,
    ) -> Result<Outcome, InboxError> {
        let call = self.vote(id, reviewer, Vote { takes: true, ..Vote::default() }).await?;
        Ok(self.ready(call).run(context).await)
    }

    /// Replaces the call with one that has `arguments`, a new id, and only `reviewer`'s approval.
    pub fn amend(
        &self,
        id: &str,
        reviewer: &Context,
        arguments: &(impl JsonSource + ?Sized),
    ) -> impl Future<Output = Result<StoredCall, InboxError>> + Send {
        self.vote(id, reviewer, self.amending(arguments))
    }

    /// [`Self::amend`] and [`Self::approve_and_remember`] in one. The grants are for the new arguments.
    pub fn amend_and_remember(
        &self,
        id: &str,
        reviewer: &Context,
        arguments: &(impl JsonSource + ?Sized),
    ) -> impl Future<Output = Result<StoredCall, InboxError>> + Send {
        self.vote(id, reviewer, Vote { remembers: true, ..self.amending(arguments) })
    }

    fn amending(&self, arguments: &(impl JsonSource + ?Sized)) -> Vote {
        let arguments = Arguments::parse(arguments).map(Arguments::into_owned);
        Vote { amendment: Some((arguments, self.check_types)), ..Vote::default() }
    }

    async fn vote(&self, id: &str, reviewer: &Context, vote: Vote) -> Result<StoredCall, InboxError> {
        reviewing::approve(&self.namespace, id, reviewer, vote).await
    }

    /// Ends a call that has not started. The model is told the `note`.
    pub async fn reject(
        &self,
        id: &str,
        reviewer: &Context,
        note: Option<&str>,
    ) -> Result<Outcome, InboxError> {
        reviewing::reject(&self.namespace, id, reviewer, note).await
    }

    /// Acts on what the requester of `pending`, whose context is `context`, has said while the model waits. Give the
    /// model the outcome: it does not come again as news.
    ///
    /// `pending` is what dispatch returned. If the call has ended meanwhile, the outcome tells how.
    pub async fn answer(
        &self,
        pending: &PendingCall,
        context: &Context,
        answer: Answer,
    ) -> Result<Outcome, InboxError> {
        let id = pending.id();
        let stored = self.call(id).await?;
        // The requester saw `pending`, so their yes does not count for a call that waits for other reasons by now.
        let is_as_shown = pending.has_grounds_of(&stored);
        let answered = match answer {
            Answer::Approve | Answer::ApproveAndRemember if is_as_shown => {
                let vote =
                    Vote { remembers: answer == Answer::ApproveAndRemember, takes: true, amendment: None };
                match self.vote(&stored.review_id(), context, vote).await {
                    Ok(call) => Ok(self.ready(call).run(context).await),
                    Err(error) => Err(error),
                }
            }
            Answer::Reject => self.reject(id, context, None).await,
            Answer::Silence if !pending.is_repeat() => reviewing::abandon(&self.namespace, id).await,
            _ if stored.state().is_held() => return Ok(Outcome::Pending(stored.into_pending())),
            _ => Err(InboxError::NotWaiting),
        };
        let row: CallRow = match (peek(&self.namespace, id).await, &answered) {
            (Ok(Some(row)), _) => row,
            // Whatever the store does now, the caller must hear that the call has run.
            (_, Ok(_)) => return answered,
            (row, Err(_)) => row?.ok_or(InboxError::NotFound)?,
        };
        let state = row.state_at(nanos_of(self.namespace.clock.now()));
        let outcome = match answered {
            Err(InboxError::NotWaiting | InboxError::Expired)
                if row.requester == Requester::of_context(context) =>
            {
                news::outcome_of(&self.namespace, &row, state, context)
                    .unwrap_or_else(|| deny_spent(self.namespace.job_of(pending)))
            }
            answered => answered?,
        };
        if state.has_ended() && row.requester == Requester::of_context(context) {
            let told = news::mark_told(&self.namespace, &row.requester, &[(row.id, state)]).await;
            self.namespace.storage.upkeep().report("acknowledging an outcome", told);
        }
        Ok(outcome)
    }

    /// Takes the oldest approved call, and hides it from other workers for a minute. If it has not started by then, a
    /// worker gets it again, until its deadline.
    pub async fn next_approved(&self) -> Result<Option<Ready<'_, 'a>>, InboxError> {
        self.journal.owed.make_up(&self.namespace).await;
        Ok(working::take_next(&self.namespace).await?.map(|call| self.ready(call)))
    }

    fn ready(&self, call: StoredCall) -> Ready<'_, 'a> {
        Ready { namespace: &self.namespace, dispatch: &*self.dispatch, call }
    }

    /// How this user's held calls in this conversation have ended. Each outcome comes again until it is
    /// [acknowledged](Self::acknowledge).
    pub async fn news(&self, context: &Context) -> Result<News, InboxError> {
        self.journal.owed.make_up(&self.namespace).await;
        Ok(news::news(&self.namespace, context).await?)
    }

    /// Marks `news` as told. Call this once the conversation has been saved with it.
    pub async fn acknowledge(&self, news: &News) -> Result<(), InboxError> {
        Ok(news::acknowledge(&self.namespace, news).await?)
    }

    /// Takes in a call that the host has stored itself, with its id, votes and deadline. Doing so twice is harmless.
    pub async fn adopt(&self, pending: PendingCall) -> Result<(), InboxError> {
        operating::adopt(&self.namespace, pending).await
    }

    /// The calls of all tenants that may or may not have run. Each stays until it is [settled](Self::settle).
    pub async fn unknown(&self, page: Page) -> Result<Listing<StoredCall>, InboxError> {
        self.journal.owed.make_up(&self.namespace).await;
        let unknown =
            |row: CallRow, now| StoredCall::of(row, now).filter(|call| call.state() == CallState::Unknown);
        let range = (page, self.namespace.now()?);
        Ok(list(&self.namespace, &[Index::Running], range, |row, transaction| unknown(row, transaction.now))
            .await?)
    }

    /// Ends an unknown call, once `operator` has found out whether it `ran`. If it did not, its entries leave history
    /// and it can be made again. `operator` must be in the call's tenant; which users are operators is for the host to
    /// check.
    pub async fn settle(&self, id: &str, operator: &Context, ran: bool) -> Result<(), InboxError> {
        operating::settle(&self.namespace, split_review_id(id).0, operator, ran).await
    }

    /// The grants in force in `tenant`.
    pub async fn grants(&self, tenant: Option<&str>, page: Page) -> Result<Listing<Grant>, InboxError> {
        self.grants_where(tenant, page, |_| true).await
    }

    /// The grants in force that cover this user's calls, or that this user gave.
    pub async fn grants_of(&self, context: &Context, page: Page) -> Result<Listing<Grant>, InboxError> {
        let is_theirs = |grant: &Grant| {
            [grant.requester().user_id.as_deref(), Some(grant.reviewer())].contains(&context.user_id())
        };
        self.grants_where(context.tenant_id(), page, is_theirs).await
    }

    async fn grants_where(
        &self,
        tenant: Option<&str>,
        page: Page,
        keep: impl Fn(&Grant) -> bool + Send + Sync,
    ) -> Result<Listing<Grant>, InboxError> {
        let in_force = |grant: Grant, now| (nanos_of(grant.end()) > now && keep(&grant)).then_some(grant);
        Ok(list(&self.namespace, &[Index::Grants(tenant)], (page, i64::MAX), |grant, transaction| {
            in_force(grant, transaction.now)
        })
        .await?)
    }

    /// Ends a grant. Any user of its tenant may, since that only makes calls wait again.
    pub async fn revoke(&self, grant_id: &str, user: &Context) -> Result<(), InboxError> {
        operating::revoke(&self.namespace, grant_id, user).await
    }

    /// The events of one call, oldest first, each as an [`Event`](aicf_runtime::Event) serializes.
    pub async fn events_of(&self, id: &str) -> Result<Vec<Value>, InboxError> {
        operating::events_of(&self.namespace, split_review_id(id).0).await
    }

    /// The events of `tenant` within `times`, those of denied calls included.
    pub async fn events(
        &self,
        tenant: Option<&str>,
        times: Range<SystemTime>,
        page: Page,
    ) -> Result<Listing<Value>, InboxError> {
        Ok(operating::events(&self.namespace, tenant, nanos_of(times.start)..nanos_of(times.end), page)
            .await?)
    }

    /// Deletes the calls that ended before `time` and are past their window, with their events, and the other events
    /// and ended grants from before `time`. Whatever `time` is, it also drops the results that no repeat or news can
    /// need. It returns how many calls it deleted. Unknown calls and spent ids stay.
    pub async fn delete_before(&self, time: SystemTime) -> Result<u64, InboxError> {
        Ok(operating::delete_before(&self.namespace, nanos_of(time)).await?)
    }
}

impl fmt::Debug for Inbox<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inbox").finish_non_exhaustive()
    }
}

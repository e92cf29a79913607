//! Approving, amending and rejecting. Each review is one transaction.

use aicf_core::json::Json;
use aicf_runtime::__private::engine::{Ending, amendment, event_of, rejection};
use aicf_runtime::__private::generated::Decoded;
use aicf_runtime::{
    Arguments, Context, EventOutcome, Outcome, PendingCall, ReasonCode, Refusal, ReviewErrorKind,
};

use super::listing::{Listing, Page, expire, list, peek};
use super::stored_call::{StoredCall, split_review_id};
use super::working::HIDDEN_FOR;
use crate::InboxError;
use crate::dispatching::find_repeat;
use crate::rows::{CallRow, CallState, Fingerprint, Index, Namespace, Rejection, Transaction};

pub type CheckTypes = fn(usize, Json<'_>) -> Decoded<()>;

/// A reviewer's yes.
#[derive(Default)]
pub struct Vote {
    /// New arguments, with what checks them against the generated types.
    pub amendment: Option<(Result<Arguments<'static>, Refusal>, CheckTypes)>,
    pub remembers: bool,
    /// Whether the caller runs the call next, so that no worker is to take it.
    pub takes: bool,
}

pub(super) async fn list_for(
    namespace: &Namespace<'_>,
    reviewer: &Context,
    page: Page,
) -> Result<Listing<StoredCall>, InboxError> {
    // Anyone with the permission may review a call that has no tenant.
    let mut indexes = vec![Index::Waiting(None)];
    indexes.extend(reviewer.tenant_id().map(|tenant| Index::Waiting(Some(tenant))));
    let mut expired = Vec::new();
    let listing = list(namespace, &indexes, (page, i64::MAX), |row: CallRow, transaction| {
        if transaction.is_to_expire(&row) {
            expired.push(row);
            return None;
        }
        namespace.capability_of(&row)?;
        let call = StoredCall::of(row, transaction.now)?;
        (call.state() == CallState::Waiting && call.may_be_approved_by(reviewer)).then_some(call)
    });
    let listing = listing.await?;
    expire(namespace, expired).await?;
    Ok(listing)
}

/// The held call that `id` names. If its deadline has passed, that is stored.
async fn held(transaction: &mut Transaction<'_>, id: &str) -> Result<(CallRow, PendingCall), InboxError> {
    let (id, times_held) = split_review_id(id);
    let row: CallRow = transaction.load(id).await?.ok_or(InboxError::NotFound)?;
    if transaction.is_to_expire(&row) {
        transaction.withdraw(row, CallState::Expired).await?;
        return Err(InboxError::Expired);
    }
    match (row.state_at(transaction.now), row.call.clone()) {
        (CallState::Expired, _) => Err(InboxError::Expired),
        (state, _) if state.is_held() && times_held.is_some_and(|times| times != row.times_held) => {
            Err(InboxError::Outdated)
        }
        (state, Some(call)) if state.is_held() => Ok((row, call)),
        _ => Err(InboxError::NotWaiting),
    }
}

async fn lock_for(namespace: &Namespace<'_>, id: &str) -> Result<[std::sync::Arc<str>; 1], InboxError> {
    let row: CallRow = peek(namespace, split_review_id(id).0).await?.ok_or(InboxError::NotFound)?;
    Ok([namespace.lock_of(&row.requester)])
}

/// Commits unless the store has failed. A refused review has written nothing but the expiry of calls.
async fn conclude<T>(transaction: Transaction<'_>, review: Result<T, InboxError>) -> Result<T, InboxError> {
    if !matches!(review, Err(InboxError::Store(_))) {
        transaction.commit().await?;
    }
    review
}

pub(super) async fn approve(
    namespace: &Namespace<'_>,
    id: &str,
    reviewer: &Context,
    vote: Vote,
) -> Result<StoredCall, InboxError> {
    let locks = lock_for(namespace, id).await?;
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let counted = count_vote(&mut transaction, id, reviewer, vote).await;
    conclude(transaction, counted).await
}

async fn count_vote(
    transaction: &mut Transaction<'_>,
    id: &str,
    reviewer: &Context,
    vote: Vote,
) -> Result<StoredCall, InboxError> {
    let (namespace, now) = (transaction.namespace, transaction.now);
    let (mut row, mut call) = held(transaction, id).await?;
    namespace.capability_of(&row).ok_or(ReviewErrorKind::CapabilityChanged)?;
    let mut amended = None;
    if let Some((arguments, check_types)) = vote.amendment {
        let event;
        (call, event) =
            amendment(namespace.gate, Some(namespace.clock), &call, reviewer, arguments, check_types)?;
        let successor = successor_of(transaction, &row, &call).await?;
        amended = Some((std::mem::replace(&mut row, successor), event));
    } else {
        let _ = call.approve(reviewer)?;
    }
    let user = reviewer.user_id().unwrap_or_default().to_owned();
    if vote.remembers {
        let counted = call.needs().iter().filter(|need| need.approved_by.contains(&user));
        let rememberable =
            counted.filter(|need| need.reviewers.as_ref().is_some_and(|rule| rule.may_remember));
        let before = row.to_remember.len();
        row.to_remember
            .extend(rememberable.filter_map(|need| Some((need.condition()?.to_owned(), user.clone()))));
        if row.to_remember.len() == before {
            return Err(InboxError::NotRememberable);
        }
    }

    if let Some((mut old, event)) = amended {
        old.enter(CallState::Replaced, now);
        // The model hears of the new call's end, with the changed arguments.
        old.told = Some(CallState::Replaced);
        transaction.add_last_event(&mut old, event);
        transaction.save(old).await?;
        transaction.spend(call.id()).await?;
    }
    let mut event = event_of(&namespace.job_of(&call), EventOutcome::Approved, Some(&call.decision()), None);
    event.reviewers = vec![user];
    transaction.add_event(&mut row, event);
    row.set_votes(call, now);
    row.until = (vote.takes && row.state == CallState::Approved).then(|| now.saturating_add(HIDDEN_FOR));
    // Someone has acted on the call, so the dispatch that stored it must not take it back.
    row.attempt = None;
    transaction.save(row.clone()).await?;
    StoredCall::of(row, now).ok_or(InboxError::NotFound)
}

/// The row of `amended`, which takes the place of `old` in the list and among the calls of its key.
async fn successor_of(
    transaction: &mut Transaction<'_>,
    old: &CallRow,
    amended: &PendingCall,
) -> Result<CallRow, InboxError> {
    let job = transaction.namespace.job_of(amended);
    let fingerprint = Fingerprint::of(&job).ok_or(ReviewErrorKind::InvalidArguments)?;
    let own: Vec<_> =
        [Some(&old.id), old.retries.as_ref()].into_iter().flatten().map(String::as_str).collect();
    if find_repeat(transaction, &job, &fingerprint, &own, true).await?.is_some() {
        return Err(InboxError::KeyConflict);
    }
    let mut row = CallRow::new(amended.clone(), old.window, transaction.now);
    // With other arguments it is no retry any more. The failed attempt may have had its effect, so it still counts.
    let is_unchanged = old.fingerprints.last().is_some_and(|(last, _)| *last == fingerprint);
    (row.made.at, row.times_held, row.retries) =
        (old.made.at, 1, old.retries.clone().filter(|_| is_unchanged));
    row.fingerprints.clone_from(&old.fingerprints);
    transaction.add_fingerprint(&mut row, fingerprint).await?;
    Ok(row)
}

pub(super) async fn reject(
    namespace: &Namespace<'_>,
    id: &str,
    reviewer: &Context,
    note: Option<&str>,
) -> Result<Outcome, InboxError> {
    let locks = lock_for(namespace, id).await?;
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let rejecting = async {
        let (mut row, call) = held(&mut transaction, id).await?;
        let (mut job, denial) = rejection(namespace.gate, &call, reviewer, note)?;
        job.clock = Some(namespace.clock);
        let note = note.filter(|note| !note.trim().is_empty()).map(str::to_owned);
        row.rejection = (reviewer.user_id() != call.user_id()).then_some(Rejection { note });
        transaction.end_held(row, CallState::Rejected, &job, &denial).await?;
        Ok(denial.into_outcome(job))
    };
    let rejected = rejecting.await;
    conclude(transaction, rejected).await
}

/// Ends a call as expired, since its requester was asked and gave no answer. Nothing changes if a reviewer has acted
/// on it meanwhile.
pub(super) async fn abandon(namespace: &Namespace<'_>, id: &str) -> Result<Outcome, InboxError> {
    let locks = lock_for(namespace, id).await?;
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let abandoning = async {
        let (row, call) = held(&mut transaction, id).await?;
        if !call.reviewers().is_empty() {
            return Ok(Outcome::Pending(call));
        }
        let job = namespace.job_of(&call);
        let denial = Ending::denied_for(&job, ReasonCode::ApprovalExpired, None);
        transaction.end_held(row, CallState::Expired, &job, &denial).await?;
        Ok(denial.into_outcome(job))
    };
    let abandoned = abandoning.await;
    conclude(transaction, abandoned).await
}

//! Taking up a stored call again: to resume, reject or amend it.

use aicf_core::json::{Json, canonical};
use aicf_core::tables::AutonomyTier;
use aicf_core::text::{Suggestions, non_blank};

use super::audit::event_of;
use super::ending::Ending;
use super::idempotency::derived_key;
use super::job::EarlierReview;
use super::panics::catching_panics;
use super::{Claim, Clock, Gate, Job, trace};
use crate::approval::{PendingCall, ReviewError, ReviewErrorKind};
use crate::arguments::{Arguments, Refusal, ValidArguments};
use crate::context::Context;
use crate::outcome::{Addendum, Envelope, Event, EventOutcome, Outcome};
use crate::policy::ReasonCode;
use crate::random::unique_id;
use crate::typed::Decoded;

/// The job of a stored call, under the requester's `context` as it is today.
pub fn resumed_job<'c>(gate: &'c Gate, pending: &PendingCall, context: Context) -> Box<Job<'c>> {
    let stored = &pending.0;
    let position = gate.tables.position(pending.capability_id());
    let arguments = match position {
        // The size was checked when the call was made; filling in defaults may have added to it.
        Some(position) => Arguments::from_text(pending.arguments(), usize::MAX)
            .and_then(|written| check(gate, position, written)),
        None => Err(Refusal::unknown_capability(pending.capability_id())),
    };
    let envelope = Envelope { is_resumed: true, ..Envelope::of_pending(pending) };
    let mut options = stored.call.options();
    options.max_result_bytes = stored.max_result_bytes.unwrap_or(options.max_result_bytes);
    let mut job = Job::new(gate, position, arguments, context, options, stored.call.caller, envelope);
    job.idempotency_key.clone_from(&stored.call.idempotency_key);
    job.has_hosts_key = pending.has_hosts_key(|| match (job.capability(), &job.arguments) {
        (Some(capability), Ok(arguments)) => derived_key(capability, arguments.value(), &requester(pending)),
        // No key can be derived, so the stored key is treated as derived. A key that counts as the host's is
        // always logged, and this one may be a hash of the arguments.
        _ => pending.idempotency_key().map(str::to_owned),
    });
    job.review = Some(Box::new(EarlierReview {
        id: stored.id.clone(),
        reviewers: pending.reviewers(),
        is_amended: stored.amended,
        amenders: stored.amenders.clone(),
        deadline: stored.deadline,
        reference: stored.reference.clone(),
        stored: Some(pending.clone()),
    }));
    job
}

/// A context with the requester's user, tenant and conversation ids, and no permissions.
fn requester(pending: &PendingCall) -> Context {
    Context::new(AutonomyTier::A0)
        .user(pending.user_id().unwrap_or_default())
        .tenant(pending.tenant_id().unwrap_or_default())
        .conversation(pending.conversation_id().unwrap_or_default())
}

fn check(gate: &Gate, position: usize, written: Arguments<'static>) -> Result<ValidArguments, Refusal> {
    let tables = &gate.tables;
    ValidArguments::check(&tables.schemas, &tables.capabilities[position], written, &Suggestions::default())
}

/// The job of a stored call that is not going to run, for which the requester's ids are enough.
pub fn stored_job<'c>(gate: &'c Gate, pending: &PendingCall) -> Box<Job<'c>> {
    resumed_job(gate, pending, requester(pending))
}

/// The job of a pending call that `reviewer` rejects, and its denial. Nothing is spent or reported yet.
pub fn rejection<'c>(
    gate: &'c Gate,
    pending: &PendingCall,
    reviewer: &Context,
    note: Option<&str>,
) -> Result<(Box<Job<'c>>, Ending), ReviewError> {
    let user = pending.check_may_reject(reviewer)?;
    let mut job = stored_job(gate, pending);
    job.review.get_or_insert_default().reviewers = vec![user.to_owned()];
    let note = note.and_then(non_blank).map(|note| Addendum::Note(note.to_owned()));
    let ending = Ending::denied_with(&job, ReasonCode::ApprovalRejected, note);
    Ok((job, ending))
}

/// Rejects a pending call: `claim` marks its id as used, so that it can never run, and it ends as denied.
pub async fn reject(
    gate: &Gate,
    clock: Option<&dyn Clock>,
    pending: &PendingCall,
    reviewer: &Context,
    note: Option<&str>,
    claim: impl Claim,
) -> Result<Outcome, ReviewError> {
    let (mut job, ending) = rejection(gate, pending, reviewer, note)?;
    job.clock = clock;
    spend(pending, claim).await?;
    Ok(trace::record_end(&trace::span_of(&job), || ending.conclude(job)))
}

/// Denies a pending call whose id has already been used, with the same reason as a failed `Claim` gives.
pub fn deny_spent(job: Box<Job<'_>>) -> Outcome {
    Ending::denied_for(&job, ReasonCode::ApprovalNotClaimed, None).conclude(job)
}

/// Replaces a pending call with a new one that has `arguments` and only `reviewer`'s approval. `claim` marks
/// the old call's id as used, so that the old call can never run.
pub async fn amend(
    gate: &Gate,
    clock: Option<&dyn Clock>,
    pending: &PendingCall,
    reviewer: &Context,
    arguments: Result<Arguments<'static>, Refusal>,
    check_types: fn(usize, Json<'_>) -> Decoded<()>,
    claim: impl Claim,
) -> Result<PendingCall, ReviewError> {
    let (amended, event) = amendment(gate, clock, pending, reviewer, arguments, check_types)?;
    spend(pending, claim).await?;
    gate.report(|| event);
    Ok(amended)
}

/// The call that takes the place of `pending`, and the event that ends `pending`. Nothing is spent or reported yet.
pub fn amendment(
    gate: &Gate,
    clock: Option<&dyn Clock>,
    pending: &PendingCall,
    reviewer: &Context,
    arguments: Result<Arguments<'static>, Refusal>,
    check_types: fn(usize, Json<'_>) -> Decoded<()>,
) -> Result<(PendingCall, Event), ReviewError> {
    let user = pending.check_may_approve(reviewer)?;
    let mut job = stored_job(gate, pending);
    let is_current =
        job.capability().is_some_and(|capability| capability.version == pending.capability_version());
    let (Some(position), Ok(old), true) = (job.position, &job.arguments, is_current) else {
        return Err(ReviewErrorKind::CapabilityChanged.into());
    };
    let new = arguments.and_then(|written| check(gate, position, written)).map_err(ReviewError::invalid)?;
    new.decode(|value| check_types(position, value)).map_err(ReviewError::invalid)?;
    // An idempotency key that the host supplied identifies the old arguments, and aicf cannot derive a
    // replacement, so such a call cannot be amended.
    if job.has_hosts_key {
        return Err(ReviewErrorKind::NotAmendable.into());
    }
    pending.check_amendable(old.value(), new.value())?;

    job.clock = clock;
    let event = Event {
        reviewers: vec![user.to_owned()],
        ..event_of(&job, EventOutcome::Amended, Some(&pending.decision()), None)
    };
    let mut amended = pending.clone();
    amended.start_amendment(unique_id(), user);
    amended.0.call.arguments = canonical(new.value());
    job.arguments = Ok(new);
    amended.0.call.idempotency_key = job.derived_key();
    let _ = amended.approve(reviewer)?;
    Ok((amended, event))
}

async fn spend(pending: &PendingCall, claim: impl Claim) -> Result<(), ReviewError> {
    catching_panics(async { claim(pending.id().to_owned()).await }).await.map_err(ReviewError::not_claimed)
}

//! What an earlier call means for a new one with the same key.

use aicf_runtime::__private::engine::{Addendum, Ending, Job};
use aicf_runtime::{HandlerError, ReasonCode};

use crate::rows::{CallRow, CallState, Fingerprint, Index, Requester, Transaction};

pub enum Repeat {
    /// The new call is not decided. It is denied, or it is the earlier call, which still waits.
    Answered(Ending),
    /// The new call is decided, and if it runs or waits, this earlier one is replaced.
    Replaces(CallRow),
    /// The new call is decided without the entries of this failed one.
    Retries(CallRow),
}

/// What the newest earlier call that matters means for `job`. The calls whose ids are in `except` are left out.
///
/// With `tidies`, the calls on the way that have expired or are forgotten leave the key's index. That needs the lock.
pub async fn find_repeat(
    transaction: &mut Transaction<'_>,
    job: &Job<'_>,
    fingerprint: &Fingerprint,
    except: &[&str],
    tidies: bool,
) -> Result<Option<Repeat>, HandlerError> {
    let (window, now) =
        (job.capability().map_or(0, |capability| capability.compiled.policy.window), transaction.now);
    let mut newest_first = transaction.scan_back(Index::Key(&fingerprint.key));
    while let Some((_, mut earlier)) = transaction.next_listed::<CallRow>(&mut newest_first, i64::MAX).await?
    {
        if tidies && transaction.is_to_expire(&earlier) {
            transaction.withdraw(earlier, CallState::Expired).await?;
        } else if tidies
            && earlier.is_past(window.max(earlier.window), transaction.lists.transaction.trusted(now))
        {
            earlier.fingerprints.clear();
            earlier.drop_needless_result(now);
            transaction.save(earlier).await?;
        } else if !earlier.is_past(window, now)
            && !except.contains(&&*earlier.id)
            && let Some(repeat) = meaning_of(earlier, job, fingerprint, now)
        {
            return Ok(Some(repeat));
        }
    }
    Ok(None)
}

/// `None` stands for a new call, which `earlier` has no bearing on.
fn meaning_of(earlier: CallRow, job: &Job<'_>, fingerprint: &Fingerprint, now: i64) -> Option<Repeat> {
    let requester = Requester::of_context(&job.context);
    let is_same_user = earlier.requester.user_id == requester.user_id;
    let has_same_arguments =
        earlier.fingerprints.iter().any(|(own, _)| own.arguments == fingerprint.arguments);
    // An amendment that changed the key has freed the old key for other arguments.
    let has_same_key = earlier.fingerprints.last()?.0.key == fingerprint.key;
    if !has_same_arguments && !has_same_key {
        return None;
    }
    let denied = |reason, addendum| Some(Repeat::Answered(Ending::denied_with(job, reason, addendum)));
    match (earlier.state_at(now), is_same_user && has_same_arguments) {
        (CallState::Waiting | CallState::Approved, true) => {
            Some(Repeat::Answered(Ending::Pending(job.repeating(earlier.call?))))
        }
        (CallState::Waiting | CallState::Approved, false) if is_same_user => Some(Repeat::Replaces(earlier)),
        (CallState::Running, true) => denied(ReasonCode::AlreadyRunning, None),
        (CallState::Unknown, true) => denied(ReasonCode::OutcomeUnknown, None),
        (CallState::Completed, true) => {
            let result =
                earlier.result.filter(|_| earlier.requester == requester && !requester.is_anonymous());
            let output = result.and_then(|result| result.output_for(job, &earlier.capability_version));
            denied(ReasonCode::AlreadyCompleted, output.map(Addendum::Earlier))
        }
        (CallState::Failed, _) if earlier.had_no_effect => None,
        // If the failed call was amended to another key, both can take effect, so both must count.
        (CallState::Failed, true) => has_same_key.then_some(Repeat::Retries(earlier)),
        (CallState::Rejected, true) => {
            denied(ReasonCode::AlreadyRejected, earlier.rejection?.note.map(Addendum::Note))
        }
        (CallState::Rejected | CallState::Expired | CallState::Replaced | CallState::Denied, _) => None,
        (_, false) => denied(ReasonCode::KeyConflict, None),
    }
}

/// Returns `KeyConflict` if another call with the key of the approved call `own` has started. That happens if
/// `Inbox::adopt` was given two copies of one request, or if a handler finished after an operator had settled it as
/// not run.
pub(super) async fn find_rival(
    transaction: &mut Transaction<'_>,
    own: &CallRow,
) -> Result<Option<ReasonCode>, HandlerError> {
    let Some((fingerprint, _)) = own.fingerprints.last() else { return Ok(None) };
    let mut newest_first = transaction.scan_back(Index::Key(&fingerprint.key));
    while let Some((_, other)) = transaction.next_listed::<CallRow>(&mut newest_first, i64::MAX).await? {
        let has_started =
            matches!(other.state, CallState::Running | CallState::Unknown | CallState::Completed);
        let has_the_key = other.fingerprints.last().is_some_and(|(last, _)| last.key == fingerprint.key);
        if has_started && has_the_key && !other.is_past(own.window, transaction.now) {
            return Ok(Some(ReasonCode::KeyConflict));
        }
    }
    Ok(None)
}

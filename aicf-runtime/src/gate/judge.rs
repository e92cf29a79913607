//! From a call's decision to what happens next: it runs, it waits for reviewers, or it is denied.

use std::time::{Duration, SystemTime};

use aicf_core::tables::{CapabilityInfo, Status};

use super::Job;
use super::ending::Ending;
use super::ledger::{NewEntry, Verdict};
use super::records::{entries_of, has_every_owner};
use crate::approval::{Approval, FORMAT_VERSION, Need, PendingCall, Stored, unix_seconds};
use crate::context::{Fact, Options};
use crate::expression::{Evaluator, Inputs, Past};
use crate::policy::{Caller, Decision, Evidence, Reason, ReasonCode, decide};
use crate::random::unique_id;

/// The verdict on the call, and if it may run, the entries of its `records.before`. It is `None` if the rules have
/// asked for history that is not at hand yet.
#[inline]
pub(super) fn judge(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    facts: &[(&str, Fact)],
    inputs: &Inputs<'_>,
    approval: Option<&Approval>,
) -> Option<(Verdict, Vec<NewEntry>)> {
    let policy = &capability.compiled.policy;
    let mut evaluator = Evaluator::new(&job.gate.tables, inputs);
    let mut decision = decide_job(job, capability, facts, &mut evaluator);
    let entries = entries_of(policy.before.iter(), &mut evaluator);
    if inputs.past.is_some_and(Past::has_open_questions) {
        return None;
    }

    let is_recordable = job.caller == Caller::Application || has_every_owner(policy, &job.context);
    let ending = match (entries.ok().filter(|_| is_recordable), decision.status(), approval) {
        _ if inputs.past.is_some_and(Past::has_overflowed) => {
            let error = "a list of history has too many entries to read whole".into();
            Ending::denied_for(job, ReasonCode::HistoryUnavailable, Some(error))
        }
        (None, ..) => Ending::denied(job, decision.denied(ReasonCode::RecordUndecided)),
        (_, Status::Denied, _) => Ending::denied(job, decision),
        (Some(entries), Status::Allowed, None) => return Some((Ok(job.own(decision)), entries)),
        (Some(entries), _, Some(approval)) if still_holds(approval, job, capability, &decision, inputs) => {
            decision.approve();
            return Some((Ok(job.own(decision)), entries));
        }
        _ => pend(job, capability, needs_of(&decision, capability, inputs), inputs.now),
    };
    Some((Err(ending), Vec::new()))
}

/// Decides the call as if it had no approval, so that the decision lists every reason to ask for approval. An
/// approval must then cover all of those reasons.
#[inline]
pub fn decide_job<'j>(
    job: &'j Job<'_>,
    capability: &'j CapabilityInfo,
    facts: &'j [(&'j str, Fact)],
    evaluator: &mut Evaluator<'_>,
) -> Decision<'j> {
    let key = job.idempotency_key.as_deref().unwrap_or_default();
    let request = job.request(capability, capability.operation()).facts(facts).idempotency_key(key);
    decide(capability, &request, Evidence { bad_arguments: None, evaluator: Some(evaluator) })
}

/// Whether `approval` is still valid: the capability is unchanged since the review, and the reviewers were
/// shown every rule that requires approval now, on the facts that it has now.
fn still_holds(
    approval: &Approval,
    job: &Job<'_>,
    capability: &CapabilityInfo,
    decision: &Decision<'_>,
    inputs: &Inputs<'_>,
) -> bool {
    let secret = job.stored().and_then(|stored| stored.0.secret.as_deref());
    let policy = &capability.compiled.policy;
    job.stored().is_none_or(|stored| stored.operation() == capability.operation())
        && approval.was_given_under(policy)
        && decision.required_approvals().iter().all(|need| {
            approval.covers(need, policy) && approval.has_grounds_of(&Need::of(need, inputs.facts), secret)
        })
}

fn needs_of(decision: &Decision<'_>, capability: &CapabilityInfo, inputs: &Inputs<'_>) -> Vec<Need> {
    let mut needs: Vec<_> =
        decision.required_approvals().iter().map(|need| Need::of(need, inputs.facts)).collect();
    if needs.is_empty() {
        // No rule holds the call now, but the capability is no longer what its reviewers agreed to.
        let blanket = Reason::new(ReasonCode::ApprovalRequired).met_by(&capability.compiled.policy.blanket);
        let mut need = Need::of(&blanket, &[]);
        need.reason = "The capability has changed since the call was approved.".to_owned();
        needs.push(need);
    }
    needs
}

/// Ends the call as pending. If it was pending before, it keeps its id, its deadline and its reference, but
/// its reviewers must approve it again. `now` is the time on the host's clock, if the bundle needs one.
fn pend(job: &Job<'_>, capability: &CapabilityInfo, needs: Vec<Need>, now: Option<SystemTime>) -> Ending {
    let past = job.past.as_deref();
    let new_deadline = || {
        let wait = Duration::from_nanos(capability.compiled.policy.expires_after?.unsigned_abs());
        now.unwrap_or_else(SystemTime::now).checked_add(wait).map(unix_seconds)
    };
    Ending::Pending(PendingCall(Box::new(Stored {
        format_version: FORMAT_VERSION,
        id: past.map_or_else(unique_id, |past| past.id.clone()),
        call: job.subject(capability),
        conversation_id: job.context.conversation_id().map(str::to_owned),
        operation: capability.operation(),
        terms: Some(capability.compiled.policy.terms.to_string()),
        tool_name: job.envelope.tool_name.to_string(),
        needs,
        permissions: capability.permissions.iter().map(ToString::to_string).collect(),
        amenders: past.map(|past| past.amenders.clone()).unwrap_or_default(),
        secret: None,
        deadline: past.map_or_else(new_deadline, |past| past.deadline),
        reference: past.and_then(|past| past.reference.clone()),
        amended: past.is_some_and(|past| past.is_amended),
        has_hosts_key: job.has_hosts_key,
        was_resumed: job.envelope.is_resumed,
        issuer: job.envelope.issuer.clone(),
        max_result_bytes: Some(job.options.max_result_bytes)
            .filter(|limit| *limit != Options::default().max_result_bytes),
    })))
}

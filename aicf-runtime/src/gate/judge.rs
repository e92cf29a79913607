//! From a call's decision to what happens next: it runs, it waits for reviewers, or it is denied.

use std::time::{Duration, SystemTime};

use aicf_core::tables::{CapabilityInfo, Effect, PolicyRow, Status};

use super::Job;
use super::ending::Ending;
use super::ledger::{NewEntry, Verdict};
use super::records::{entries_of, has_every_owner};
use crate::approval::{Approval, FORMAT_VERSION, Need, PendingCall, Stored, unix_seconds};
use crate::context::{Fact, Options};
use crate::expression::{Evaluator, Inputs, Past};
use crate::outcome::ShadowVerdict;
use crate::policy::{Caller, Decision, Evidence, Reason, ReasonCode, decide, try_shadow};
use crate::random::unique_id;

/// The verdict on the call, and if it may run, the entries of its `records.before`. It is `None` if the rules have
/// asked for history that is not at hand yet. `grants` are as in `Known`.
#[inline]
pub(super) fn judge(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    facts: &[(&str, Fact)],
    inputs: &Inputs<'_>,
    approval: Option<&Approval>,
    grants: &[(String, String)],
) -> Option<(Verdict, Vec<NewEntry>)> {
    let policy = &capability.compiled.policy;
    let mut evaluator = Evaluator::new(&job.gate.tables, inputs);
    let mut decision = decide_job(job, capability, facts, &mut evaluator);
    let entries = entries_of(policy, policy.before.iter(), &mut evaluator);
    let has_overflowed = inputs.past.is_some_and(Past::has_overflowed);
    if !policy.shadow.is_empty() && job.arrival.is_some() {
        note_shadows(job, policy, facts, inputs);
    }
    if inputs.past.is_some_and(Past::has_open_questions) {
        return None;
    }

    let is_recordable = job.caller == Caller::Application || has_every_owner(policy, &job.context);
    let ending = match (entries.ok().filter(|_| is_recordable), decision.status()) {
        _ if job.context.is_cancelled() => Ending::denied_for(job, ReasonCode::Cancelled, None),
        _ if has_overflowed => {
            let error = "a list of history has too many entries to read whole".into();
            Ending::denied_for(job, ReasonCode::HistoryUnavailable, Some(error))
        }
        (None, _) => Ending::denied(job, decision.denied(ReasonCode::RecordUndecided)),
        (_, Status::Denied) => Ending::denied(job, decision),
        (Some(entries), Status::Allowed) if approval.is_none() => {
            return Some((Ok(job.own(decision)), entries));
        }
        (Some(entries), _) => match unmet_needs(job, capability, &decision, inputs, approval, grants) {
            Some(needs) => Ending::Pending(pend(job, capability, needs, inputs.now)),
            None => {
                decision.approve();
                return Some((Ok(job.own(decision)), entries));
            }
        },
    };
    Some((Err(ending), Vec::new()))
}

/// Each shadow rule has a budget of steps of its own, so that it takes none from another rule.
fn note_shadows(job: &Job<'_>, policy: &PolicyRow, facts: &[(&str, Fact)], inputs: &Inputs<'_>) {
    let verdicts = policy.shadow.iter().filter_map(|shadow| {
        let (effect, undecided) = try_shadow(shadow, facts, &mut Evaluator::new(&job.gate.tables, inputs))?;
        Some(ShadowVerdict { rule: shadow.1.name.to_string(), would_hold: effect == Effect::Hold, undecided })
    });
    job.trail().shadow = verdicts.collect();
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
    let key = job.key().unwrap_or_default();
    let request = job.request(capability, capability.operation()).facts(facts).idempotency_key(key);
    decide(capability, &request, Evidence { bad_arguments: None, evaluator: Some(evaluator) })
}

/// What reviewers must approve before the call can run, or `None` if `approval` and `grants` meet every need. An
/// approval counts only if the capability is unchanged since the review, and the reviewers were shown every other
/// rule that holds the call now, on the facts that it has now.
fn unmet_needs(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    decision: &Decision<'_>,
    inputs: &Inputs<'_>,
    approval: Option<&Approval>,
    grants: &[(String, String)],
) -> Option<Vec<Need>> {
    let secret = job.stored().and_then(|stored| stored.0.secret.as_deref());
    let policy = &capability.compiled.policy;
    let is_void = approval.is_some_and(|approval| {
        job.stored().is_some_and(|stored| stored.operation() != capability.operation())
            || !approval.was_given_under(policy)
    });
    let (mut needs, mut used, mut is_met) = (Vec::new(), Vec::new(), !is_void);
    for reason in decision.required_approvals() {
        let need = Need::of(reason, inputs.facts);
        let is_approved =
            approval.is_some_and(|given| given.covers(reason, policy) && given.has_grounds_of(&need, secret));
        let grant = grants.iter().find(|(condition, _)| need.condition() == Some(condition));
        match grant.filter(|_| !is_approved && !need.undecided) {
            Some((_, id)) => used.push(id.clone()),
            None => {
                is_met &= is_approved;
                needs.push(need);
            }
        }
    }
    job.trail().grants = used;
    if !is_met && needs.is_empty() {
        // No rule holds the call now, but the capability is no longer what its reviewers agreed to.
        let mut need = Need::of(&Reason::new(ReasonCode::ApprovalRequired).met_by(&policy.blanket), &[]);
        need.reason = "The capability has changed since the call was approved.".to_owned();
        needs.push(need);
    }
    (!is_met).then_some(needs)
}

/// The call as plain data. If it was pending before, it keeps its id, its deadline and its reference, but
/// its reviewers must approve it again. `now` is the time on the host's clock, if the bundle needs one.
pub fn pend(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    needs: Vec<Need>,
    now: Option<SystemTime>,
) -> PendingCall {
    let review = job.review.as_deref();
    let new_deadline = || {
        let wait = Duration::from_nanos(capability.compiled.policy.expires_after?.unsigned_abs());
        now.unwrap_or_else(|| job.now()).checked_add(wait).map(unix_seconds)
    };
    PendingCall(Box::new(Stored {
        format_version: FORMAT_VERSION,
        id: review.map_or_else(unique_id, |review| review.id.clone()),
        call: job.subject(capability),
        conversation_id: job.context.conversation_id().map(str::to_owned),
        operation: capability.operation(),
        terms: Some(capability.compiled.policy.terms.to_string()),
        tool_name: job.envelope.tool_name.to_string(),
        needs,
        permissions: capability.permissions.iter().map(ToString::to_string).collect(),
        amenders: review.map(|review| review.amenders.clone()).unwrap_or_default(),
        secret: None,
        deadline: review.map_or_else(new_deadline, |review| review.deadline),
        reference: review.and_then(|review| review.reference.clone()),
        amended: review.is_some_and(|review| review.is_amended),
        has_hosts_key: job.has_hosts_key,
        was_resumed: job.envelope.is_resumed,
        is_repeat: false,
        issuer: job.envelope.issuer.clone(),
        max_result_bytes: Some(job.options.max_result_bytes)
            .filter(|limit| *limit != Options::default().max_result_bytes),
    }))
}

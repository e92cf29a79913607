//! The checks that need nothing from the host. They come first, so that no fact is looked up for someone who
//! may not ask.

use aicf_core::json::Json;
use aicf_core::tables::{CapabilityInfo, CapabilityStatus, Operation};

use super::ending::Ending;
use super::{Job, PresentedApproval};
use crate::policy::{Decision, Evidence, ReasonCode, decide};

/// Returns the capability's index, the capability and the normalized arguments. If a check fails, the `Err`
/// says how the call ends.
#[inline]
pub(super) fn screen<'j>(
    job: &'j Job<'_>,
    presented: Option<&PresentedApproval<'_>>,
) -> Result<(usize, &'j CapabilityInfo, Json<'j>), Ending> {
    let denied = |code| Ending::denied_for(job, code, None);
    if let Some(stored) = job.stored() {
        let capability = job.capability().ok_or_else(|| denied(ReasonCode::CapabilityNotFound))?;
        if capability.version != stored.capability_version() {
            return Err(denied(ReasonCode::ApprovalMismatch));
        }
    }
    let arguments = job.arguments.as_ref().map_err(|refusal| Ending::Refused(refusal.clone()))?;
    let (position, capability) =
        job.position.zip(job.capability()).ok_or_else(|| denied(ReasonCode::CapabilityNotFound))?;
    if let Some(presented) = presented {
        check_approval(job, capability, presented).map_err(denied)?;
    }
    // A toolset made this same check before it offered the tool. It is repeated because a resumed call or a
    // call by the application comes through no toolset.
    let offer = decide_offer(job, capability);
    if !offer.is_allowed() {
        let mut decision = job.open_decision();
        offer.reasons().cloned().for_each(|reason| decision.add(reason));
        return Err(Ending::denied(job, decision));
    }
    // `include_disabled_for_tests` lets a disabled capability be offered and decided, but never run.
    if capability.status == CapabilityStatus::Disabled {
        return Err(denied(ReasonCode::StatusDisabled));
    }
    Ok((position, capability, arguments.value()))
}

/// Whether the job's caller may use `capability` at all.
#[inline]
pub fn decide_offer<'j>(job: &'j Job<'_>, capability: &'j CapabilityInfo) -> Decision<'j> {
    decide(capability, &job.request(capability, Operation::Select), Evidence::default())
}

/// Whether the approval is for exactly this call, and in time.
fn check_approval(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    presented: &PresentedApproval<'_>,
) -> Result<(), ReasonCode> {
    let subject = job.subject(capability);
    let is_for_this_call = match job.stored() {
        Some(stored) => stored.is_approved_by(&presented.approval, subject),
        None => presented.approval.is_for(&subject),
    };
    if !is_for_this_call {
        return Err(ReasonCode::ApprovalMismatch);
    }
    let deadline = job.review.as_ref().and_then(|review| review.deadline);
    if deadline.is_some_and(|deadline| presented.now >= deadline) {
        return Err(ReasonCode::ApprovalExpired);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use aicf_core::json::parse_json;
    use aicf_core::tables::AutonomyTier;

    use super::*;
    use crate::context::{Context, Options};
    use crate::gate::Gate;
    use crate::policy::Caller;

    const MANIFEST: &str = "
id: shop.order.cancel
model_description: Cancel an order.
capability_type: write_commit
authorization: { permissions: [order.cancel] }
input_schema: { type: object, properties: { order: { type: string } }, required: [order] }
idempotency: { key_fields: [order] }
";

    #[test]
    fn a_model_is_kept_from_a_restricted_tool_even_if_a_toolset_let_the_call_through() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("capabilities")).unwrap();
        std::fs::write(folder.path().join("capabilities/cancel.yaml"), MANIFEST).unwrap();
        let gate = Gate::new(Arc::clone(aicf_codegen::Bundle::load(folder.path()).unwrap().tables()));
        let context = Context::new(AutonomyTier::A0).user("u").tenant("t").permissions(["order.cancel"]);
        let arguments = parse_json(r#"{"order": "o"}"#).unwrap();
        let mut job = Job::of_application(&gate, 0, arguments, context, Options::default());
        assert!(screen(&job, None).is_ok());

        job.caller = Caller::Model;
        let Err(Ending::Denied { decision, .. }) = screen(&job, None) else { panic!() };
        assert!(decision.has_reason(ReasonCode::Restricted));
        job.options.include_restricted = true;
        assert!(screen(&job, None).is_ok());
    }
}

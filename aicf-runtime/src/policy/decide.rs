//! The function that makes every decision: for offering a tool, for `Catalog::decide` and for dispatch.

use aicf_core::tables::{CapabilityInfo, LifecycleStep, Operation};

use super::{Caller, Decision, Reason, ReasonCode, Request, rules};
use crate::expression::Evaluator;

/// What the rules of a call are judged on. Offering a tool needs none of it.
#[derive(Default)]
pub(crate) struct Evidence<'e, 'v> {
    /// Why the arguments are absent or not valid, if they are.
    pub bad_arguments: Option<ReasonCode>,
    /// Reads the arguments, the facts, the time and history. Without it, a call is denied.
    pub evaluator: Option<&'e mut Evaluator<'v>>,
}

/// Decides `request`. Every step runs, whatever the earlier ones found, so the decision has all its reasons.
#[inline]
pub(crate) fn decide<'a>(
    capability: &'a CapabilityInfo,
    request: &Request<'a>,
    evidence: Evidence<'_, '_>,
) -> Decision<'a> {
    let mut decision =
        Decision::new(request.capability_id, request.operation, request.is_approved, request.idempotency_key);
    check_caller(capability, request, &mut decision);
    if let Some(code) = evidence.bad_arguments {
        decision.add(Reason::new(code));
    }
    if request.operation == Operation::Select {
        return decision;
    }
    match evidence.evaluator {
        Some(evaluator) => {
            rules::apply(&capability.compiled.policy, request.facts, evaluator, &mut decision);
            check_safeguards(capability, request, &mut decision);
        }
        None => decision.add(Reason::new(ReasonCode::FactsUnavailable)),
    }
    if !supports(capability, request.operation) {
        decision.add(Reason::new(ReasonCode::LifecycleNotSupported));
    }
    decision
}

/// The steps that depend only on who asks: status, identity, permissions, autonomy and risk.
#[inline]
fn check_caller<'a>(capability: &'a CapabilityInfo, request: &Request<'a>, decision: &mut Decision<'a>) {
    let context = request.context;
    if !request.options.admits(capability.status) {
        decision.add(Reason::new(ReasonCode::of_status(capability.status)));
    }
    if request.is_switched_off {
        decision.add(Reason::new(ReasonCode::SwitchedOff));
    }
    let mut tier = context.autonomy_tier();
    if request.caller == Caller::Model {
        if !request.options.include_restricted && capability.is_restricted() {
            decision.add(Reason::new(ReasonCode::Restricted));
        }
        tier = capability.tier_for_model(tier);
    }
    if capability.requires_user_context && context.user_id().is_none() {
        decision.add(Reason::new(ReasonCode::MissingUserContext));
    }
    if capability.tenant_scoped && context.tenant_id().is_none() {
        decision.add(Reason::new(ReasonCode::MissingTenantContext));
    }
    for permission in capability.permissions.iter().filter(|permission| !context.has_permission(permission)) {
        decision.add(Reason::new(ReasonCode::MissingPermission).with_detail(Some(permission)));
    }
    if tier > capability.autonomy_tier || capability.max_autonomy_tier.is_some_and(|max| tier > max) {
        decision.add(Reason::new(ReasonCode::AutonomyExceeded));
    }
    if context.is_above_ceiling(capability.risk_tier) {
        decision.add(Reason::new(ReasonCode::RiskTierExceeded));
    }
    if !context.allows_risk(capability.risk_tier) {
        decision.add(Reason::new(ReasonCode::RiskTierNotAllowed));
    }
}

/// Applies the manifest's `approval_required` and its demand for an idempotency key. Neither applies to
/// `Operation::Prepare`, which only drafts an action.
#[inline]
fn check_safeguards<'a>(capability: &'a CapabilityInfo, request: &Request<'a>, decision: &mut Decision<'a>) {
    if request.operation == Operation::Prepare {
        return;
    }
    if capability.approval_required {
        decision.add(Reason::new(ReasonCode::ApprovalRequired).met_by(&capability.compiled.policy.blanket));
    }
    if capability.idempotency_required && request.idempotency_key.is_none() {
        decision.add(Reason::new(ReasonCode::IdempotencyRequired));
    }
}

#[inline]
fn supports(capability: &CapabilityInfo, operation: Operation) -> bool {
    match operation {
        Operation::Select => true,
        Operation::Prepare => capability.lifecycle.contains(&LifecycleStep::Prepare),
        Operation::Commit | Operation::Invoke => capability.operation() == operation,
    }
}

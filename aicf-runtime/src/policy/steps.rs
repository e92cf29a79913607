//! The steps of a decision. Every step runs, whatever earlier ones found.

use std::time::SystemTime;

use super::{Decision, DeclaredFacts, Reason, ReasonCode, Request, rules};
use crate::arguments::check_input;
use crate::expression::{Evaluator, Inputs};
use crate::history::Entry;
use crate::json::{Document, Json};
use crate::tables::{CapabilityInfo, LifecycleStep, Operation, Tables};
use crate::text::Suggestions;
use crate::typed::normalize;

/// Which steps to run, for the format's two halves of a decision.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Half {
    Policy,
    Lifecycle,
    Both,
}

/// The time and the history that rules read. By default there is neither.
#[derive(Clone, Copy, Default)]
pub struct Past<'a> {
    pub now: Option<SystemTime>,
    pub history: &'a [Option<&'a [Entry]>],
}

/// Decides a request whose arguments and facts have not been checked.
#[inline]
pub fn decide<'a>(tables: &'a Tables, request: &Request<'a>, past: Past<'_>) -> Decision<'a> {
    Half::Both.decide(tables, request, past)
}

impl Half {
    #[inline]
    pub(crate) fn decide<'a>(
        self,
        tables: &'a Tables,
        request: &Request<'a>,
        past: Past<'_>,
    ) -> Decision<'a> {
        let mut decision = new_decision(request);
        let Some(position) = tables.position(request.capability_id) else {
            return decision.denied(ReasonCode::CapabilityNotFound);
        };
        let capability = &tables.capabilities[position];
        if self != Self::Lifecycle {
            check_caller(capability, request, &mut decision);
            check_arguments_and_rules(tables, capability, request, past, &mut decision);
        }
        if self != Self::Policy {
            check_lifecycle(capability, &mut decision);
        }
        decision
    }
}

#[inline]
pub(crate) fn new_decision<'a>(request: &Request<'a>) -> Decision<'a> {
    Decision::new(request.capability_id, request.operation, request.is_approved, request.idempotency_key)
}

/// The steps that depend only on who asks: status, identity, permissions, autonomy and risk.
#[inline]
pub(crate) fn check_caller<'a>(
    capability: &'a CapabilityInfo,
    request: &Request<'a>,
    decision: &mut Decision<'a>,
) {
    let context = request.context;
    if !request.options.admits(capability.status) {
        decision.deny(Reason::new(ReasonCode::of_status(capability.status)));
    }
    if capability.requires_user_context && context.user_id().is_none() {
        decision.deny(Reason::new(ReasonCode::MissingUserContext));
    }
    if capability.tenant_scoped && context.tenant_id().is_none() {
        decision.deny(Reason::new(ReasonCode::MissingTenantContext));
    }
    for permission in capability.permissions.iter().filter(|permission| !context.has_permission(permission)) {
        decision.deny(Reason::new(ReasonCode::MissingPermission).with_detail(Some(permission)));
    }
    if request.tier > capability.autonomy_tier
        || capability.max_autonomy_tier.is_some_and(|max| request.tier > max)
    {
        decision.deny(Reason::new(ReasonCode::AutonomyExceeded));
    }
    if context.is_above_ceiling(capability.risk_tier) {
        decision.deny(Reason::new(ReasonCode::RiskTierExceeded));
    }
    if !context.allows_risk(capability.risk_tier) {
        decision.deny(Reason::new(ReasonCode::RiskTierNotAllowed));
    }
}

fn check_arguments_and_rules<'a>(
    tables: &'a Tables,
    capability: &'a CapabilityInfo,
    request: &Request<'a>,
    past: Past<'_>,
    decision: &mut Decision<'a>,
) {
    let written = request.arguments.map(|arguments| &arguments.document);
    let shape = &capability.compiled.input;
    let normalized =
        match written.map(|written| check_input(&tables.schemas, shape, written, &Suggestions::default())) {
            Some(Ok(normalized)) => normalized,
            Some(Err(diagnostics)) => {
                decision.deny_arguments(diagnostics);
                normalized_regardless(tables, capability, written)
            }
            None if request.operation == Operation::Select => return,
            None => {
                decision.deny(Reason::new(ReasonCode::MissingArgs));
                normalized_regardless(tables, capability, None)
            }
        };
    let Some(arguments) = normalized.as_deref().map(Document::root).or(written.map(Document::root)) else {
        return;
    };
    if request.operation == Operation::Select {
        return;
    }

    let declared = &capability.compiled.policy.facts;
    let mut decide_with = |facts: &[Option<Json<'_>>]| {
        let Past { now, history } = past;
        let inputs = Inputs {
            arguments,
            layout: shape.layout,
            output: None,
            context: request.context,
            facts,
            now,
            history,
        };
        check_rules(capability, request, &mut Evaluator::new(tables, &inputs), decision);
    };
    if declared.is_empty() {
        return decide_with(&[]);
    }
    match DeclaredFacts::check(&tables.schemas, declared, request.facts, request.context) {
        Ok(facts) => decide_with(&facts.values()),
        Err(_) => decision.deny(Reason::new(ReasonCode::FactsUnavailable)),
    }
}

/// Rules still get their defaults when the arguments are absent or not valid.
#[cold]
fn normalized_regardless(
    tables: &Tables,
    capability: &CapabilityInfo,
    written: Option<&Document<'_>>,
) -> Option<Box<Document<'static>>> {
    let document = written.cloned().map_or_else(Document::empty_object, Document::into_owned);
    let layout = capability.compiled.input.layout;
    let changed = normalize(&tables.schemas, layout, document.root(), &Suggestions::default()).changed;
    Some(Box::new(changed.unwrap_or(document)))
}

/// The steps that follow valid arguments: the rules, the blanket need for approval, and the key.
#[inline]
pub(crate) fn check_rules<'a>(
    capability: &'a CapabilityInfo,
    request: &Request<'a>,
    evaluator: &mut Evaluator<'_>,
    decision: &mut Decision<'a>,
) {
    let policy = &capability.compiled.policy;
    rules::apply(policy, request.facts, evaluator, decision);

    let takes_effect = request.operation != Operation::Prepare;
    let is_approved_commit = request.operation == Operation::Commit && request.is_approved;
    if capability.approval_required && takes_effect && !is_approved_commit {
        decision.need_approval(Reason::new(ReasonCode::ApprovalRequired).met_by(&policy.blanket));
    }
    if capability.idempotency_required && takes_effect && request.idempotency_key.is_none() {
        decision.deny(Reason::new(ReasonCode::IdempotencyRequired));
    }
}

#[inline]
pub(crate) fn check_lifecycle(capability: &CapabilityInfo, decision: &mut Decision<'_>) {
    let is_supported = match decision.operation() {
        Operation::Select => true,
        Operation::Prepare => capability.lifecycle.contains(&LifecycleStep::Prepare),
        operation @ (Operation::Commit | Operation::Invoke) => capability.operation() == operation,
    };
    if !is_supported {
        decision.deny_lifecycle();
    }
}

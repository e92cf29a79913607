//! The steps of a decision. Every step runs, whatever earlier ones found.

use super::{Decision, Fact, MissingBehavior, Operation, Reason, ReasonCode, Request, Rule};
use crate::catalog::{CapabilityInfo, Catalog, LifecycleStep};
use crate::json::Document;
use crate::typed::Seen;

impl Catalog {
    /// Decides a request by the capability's policy and lifecycle.
    pub fn decide<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        self.run_steps(request, Self::decide_for)
    }

    /// Decides a request by the policy alone.
    pub fn evaluate_policy<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        self.run_steps(request, |catalog, capability, request| {
            let mut decision = request.undecided();
            catalog.apply_policy(capability, request, &mut decision);
            decision
        })
    }

    /// Decides a request by the lifecycle alone.
    pub fn evaluate_lifecycle<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        self.run_steps(request, |_, capability, request| {
            let mut decision = request.undecided();
            apply_lifecycle(capability, &mut decision);
            decision
        })
    }

    #[inline]
    fn run_steps<'a>(
        &'a self,
        request: &Request<'a>,
        steps: impl FnOnce(&'a Self, &'a CapabilityInfo, &Request<'a>) -> Decision<'a>,
    ) -> Decision<'a> {
        match self.capability(request.capability_id) {
            Some(capability) => steps(self, capability, request),
            None => request.undecided().denied(ReasonCode::CapabilityNotFound),
        }
    }

    #[inline]
    pub(crate) fn decide_for<'a>(
        &'a self,
        capability: &'a CapabilityInfo,
        request: &Request<'a>,
    ) -> Decision<'a> {
        let mut decision = request.undecided();
        self.apply_policy(capability, request, &mut decision);
        apply_lifecycle(capability, &mut decision);
        decision
    }

    fn apply_policy<'a>(
        &'a self,
        capability: &'a CapabilityInfo,
        request: &Request<'a>,
        decision: &mut Decision<'a>,
    ) {
        check_caller(capability, request, decision);
        match request.arguments {
            Some(arguments) if !request.are_arguments_valid => {
                if let Err(diagnostics) = self.check_shape(capability.compiled.input, &arguments.document) {
                    decision.deny_arguments(diagnostics);
                }
            }
            None if request.operation != Operation::Select => {
                decision.deny(Reason::new(ReasonCode::MissingArgs))
            }
            _ => {}
        }
        if request.operation == Operation::Select {
            return;
        }
        self.apply_rules(capability, request, decision);

        let takes_effect = request.operation != Operation::Prepare;
        let is_settled = request.operation == Operation::Commit && request.is_approved;
        if capability.approval_required && takes_effect && !is_settled {
            decision.need_approval(Reason::new(ReasonCode::ApprovalRequired));
        }
        if capability.idempotency_required && takes_effect && request.idempotency_key.is_none() {
            decision.deny(Reason::new(ReasonCode::IdempotencyRequired));
        }
    }

    fn apply_rules<'a>(
        &'a self,
        capability: &'a CapabilityInfo,
        request: &Request<'a>,
        decision: &mut Decision<'a>,
    ) {
        let empty;
        let document = match request.arguments {
            Some(arguments) => &arguments.document,
            None => {
                empty = Document::empty_object();
                &empty
            }
        };
        let arguments = Seen::new(&self.schemas, capability.compiled.input.layout, document.root());
        let verdict = |rule: &Rule, fact: &Fact| match &rule.condition {
            Some(condition) => condition.matches(&self.schemas, arguments),
            None => fact.value,
        };

        for rule in capability.compiled.deny_if.iter() {
            let fact = request.fact(rule);
            match (if fact.value == Some(true) { fact.value } else { verdict(rule, fact) }, rule.missing) {
                (Some(true), _) => decision.deny(reason(ReasonCode::DenyRuleMatched, rule, fact)),
                (None, MissingBehavior::Deny) => decision.deny(reason(ReasonCode::MissingFact, rule, fact)),
                (None, MissingBehavior::ApprovalRequired) => {
                    decision.need_approval(reason(ReasonCode::ApprovalRequired, rule, fact))
                }
                (Some(false), _) | (None, MissingBehavior::Ignore) => {}
            }
        }
        for rule in capability.compiled.approval_required_if.iter() {
            let fact = request.fact(rule);
            match (verdict(rule, fact), rule.missing) {
                (Some(true), _) | (None, MissingBehavior::ApprovalRequired) => {
                    decision.need_approval(reason(ReasonCode::ApprovalRequired, rule, fact))
                }
                (None, MissingBehavior::Deny) if rule.condition.is_some() => {
                    decision.deny(reason(ReasonCode::SchemaValidationFailed, rule, fact))
                }
                (None, MissingBehavior::Deny) => decision.deny(reason(ReasonCode::MissingFact, rule, fact)),
                (Some(false), _) | (None, MissingBehavior::Ignore) => {}
            }
        }
    }
}

impl<'a> Request<'a> {
    #[inline]
    pub(crate) fn undecided(&self) -> Decision<'a> {
        Decision::new(self.capability_id, self.operation, self.is_approved, self.idempotency_key)
    }

    /// The decision as far as it depends only on who asks.
    pub(crate) fn decide_caller(&self, capability: &'a CapabilityInfo) -> Decision<'a> {
        let mut decision = self.undecided();
        check_caller(capability, self, &mut decision);
        decision
    }

    /// If a fact is given twice, a true one counts.
    fn fact(&self, rule: &Rule) -> &'a Fact {
        static UNKNOWN: Fact = Fact::UNKNOWN;
        let named = self.facts.iter().filter(|(name, _)| *name == rule.name).map(|(_, fact)| fact);
        named.max_by_key(|fact| fact.value).unwrap_or(&UNKNOWN)
    }
}

/// A fact's reason speaks for the rule, unless the fact is false and a condition decided.
fn reason<'a>(code: ReasonCode, rule: &'a Rule, fact: &'a Fact) -> Reason<'a> {
    Reason::new(code)
        .by_rule(&rule.name, &rule.reason)
        .with_detail(fact.reason.as_deref().filter(|_| fact.value != Some(false)))
}

/// The steps that depend only on who asks: status, identity, permissions, autonomy and risk.
#[inline]
fn check_caller<'a>(capability: &'a CapabilityInfo, request: &Request<'a>, decision: &mut Decision<'a>) {
    let context = request.context;
    if let Some(code) = request.options.refusal_of(capability.status) {
        decision.deny(Reason::new(code));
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

#[inline]
fn apply_lifecycle(capability: &CapabilityInfo, decision: &mut Decision<'_>) {
    let is_supported = match decision.operation() {
        Operation::Select => true,
        Operation::Prepare => capability.lifecycle.contains(&LifecycleStep::Prepare),
        operation @ (Operation::Commit | Operation::Invoke) => capability.operation() == operation,
    };
    if !is_supported {
        decision.deny_lifecycle();
    }
}

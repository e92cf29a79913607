//! Why a capability is not offered.

use std::fmt;

use super::Offer;
use crate::catalog::{CapabilityInfo, Catalog};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::named::named_enum;
use crate::policy::{Context, Decision, Operation, Options, ReasonCode, Request};
use crate::provider::Provider;

named_enum! {
    /// The first test that a capability failed.
    #[non_exhaustive]
    pub enum ExclusionReason {
        StatusDisabled = "status_disabled",
        StatusDeprecated = "status_deprecated",
        StatusDraft = "status_draft",
        StatusExperimental = "status_experimental",
        Restricted = "restricted",
        RiskTierExceeded = "risk_tier_exceeded",
        RiskTierNotAllowed = "risk_tier_not_allowed",
        DecisionDenied = "decision_denied",
        UnsupportedSchema = "unsupported_schema",
        /// The host left it out with [`Toolset::filter`](crate::Toolset::filter).
        Filtered = "filtered",
    }
}

/// A capability that a toolset does not offer.
#[derive(Clone)]
#[non_exhaustive]
pub struct Exclusion<'c> {
    /// The capability.
    pub capability: &'c CapabilityInfo,
    /// The first test that it failed.
    pub reason: ExclusionReason,
    /// The particulars, for the host.
    pub diagnostics: Vec<Diagnostic>,
}

/// One line: the capability's id, the reason and the particulars.
impl fmt::Display for Exclusion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.capability.id, self.reason)?;
        self.diagnostics.iter().try_for_each(|diagnostic| write!(f, " {diagnostic}"))
    }
}

impl fmt::Debug for Exclusion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Catalog {
    #[inline]
    fn selection<'a>(
        &'a self,
        capability: &'a CapabilityInfo,
        context: &'a Context,
        options: Options,
    ) -> Decision<'a> {
        let request = Request::new(&capability.id, Operation::Select, context).options(options);
        self.decide_for(capability, &request.at_tier(capability.tier_for_model(context.autonomy_tier())))
    }

    pub(super) fn exclusion_reason(
        &self,
        capability: &CapabilityInfo,
        provider: Provider,
        context: &Context,
        options: Options,
    ) -> Option<ExclusionReason> {
        // These reasons have the same names in a decision as in an exclusion.
        let namesake = |code: ReasonCode| code.as_str().parse().unwrap_or(ExclusionReason::DecisionDenied);
        if let Some(code) = options.refusal_of(capability.status) {
            return Some(namesake(code));
        }
        if !options.include_restricted && capability.is_restricted() {
            return Some(ExclusionReason::Restricted);
        }
        let decision = self.selection(capability, context, options);
        if !decision.is_allowed() {
            let by_risk = [ReasonCode::RiskTierExceeded, ReasonCode::RiskTierNotAllowed]
                .into_iter()
                .find(|code| decision.has_reason(*code));
            return Some(by_risk.map_or(ExclusionReason::DecisionDenied, namesake));
        }
        match &capability.compiled.offers[provider as usize] {
            Offer::Tool { descriptor, .. } if !options.exact_schemas || descriptor.omissions.is_empty() => {
                None
            }
            _ => Some(ExclusionReason::UnsupportedSchema),
        }
    }

    pub(super) fn exclusion<'c>(
        &self,
        capability: &'c CapabilityInfo,
        provider: Provider,
        context: &Context,
        options: Options,
    ) -> Exclusion<'c> {
        let reason = self
            .exclusion_reason(capability, provider, context, options)
            .unwrap_or(ExclusionReason::Filtered);
        let diagnostic = |code, message: &str| Diagnostic::new(code, message).about(&capability.id);
        let diagnostics = match (reason, &capability.compiled.offers[provider as usize]) {
            (ExclusionReason::UnsupportedSchema, Offer::Tool { descriptor, .. }) => {
                descriptor.diagnostics(capability).collect()
            }
            (ExclusionReason::UnsupportedSchema, Offer::Unsupported(cause)) => {
                vec![diagnostic(DiagnosticCode::UnsupportedSchema, cause)]
            }
            (ExclusionReason::UnsupportedSchema, Offer::NotEnabled) => {
                vec![diagnostic(
                    DiagnosticCode::ProviderNotEnabled,
                    &format!("`{provider}` is not among the `providers` of `aicf.yaml`"),
                )]
            }
            (ExclusionReason::Restricted | ExclusionReason::Filtered, _) => Vec::new(),
            _ => {
                let decision = self.selection(capability, context, options);
                decision
                    .reasons()
                    .map(|reason| diagnostic(DiagnosticCode::DecisionDenied, &reason.message()))
                    .collect()
            }
        };
        Exclusion { capability, reason, diagnostics }
    }
}

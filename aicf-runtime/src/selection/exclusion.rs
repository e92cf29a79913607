//! Why a capability is not offered.

use std::fmt;

use crate::context::{Context, Options};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::policy::{Decision, ReasonCode, Request, check_caller, new_decision};
use crate::tables::{CapabilityInfo, Descriptor, Offer, Operation, Provider};
use crate::text::named_enum;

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
        /// The host left it out with [`Toolset::filter`](crate::Toolset::filter) or
        /// [`Registry::only`](crate::Registry::only).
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

/// Whom tools are offered to, and how.
#[derive(Clone, Debug)]
pub(crate) struct Audience {
    pub provider: Provider,
    pub context: Context,
    pub options: Options,
}

impl Audience {
    #[inline]
    fn selection<'a>(&'a self, capability: &'a CapabilityInfo) -> Decision<'a> {
        let request = Request::new(&capability.id, Operation::Select, &self.context)
            .options(self.options)
            .at_tier(capability.tier_for_model(self.context.autonomy_tier()));
        let mut decision = new_decision(&request);
        check_caller(capability, &request, &mut decision);
        decision
    }

    /// The first test that `capability` fails, if any.
    pub fn exclusion_reason(&self, capability: &CapabilityInfo) -> Option<ExclusionReason> {
        // These reasons have the same names in a decision as in an exclusion.
        let namesake = |code: ReasonCode| code.as_str().parse().unwrap_or(ExclusionReason::DecisionDenied);
        if !self.options.admits(capability.status) {
            return Some(namesake(ReasonCode::of_status(capability.status)));
        }
        if !self.options.include_restricted && capability.is_restricted() {
            return Some(ExclusionReason::Restricted);
        }
        let decision = self.selection(capability);
        if !decision.is_allowed() {
            let by_risk = [ReasonCode::RiskTierExceeded, ReasonCode::RiskTierNotAllowed]
                .into_iter()
                .find(|code| decision.has_reason(*code));
            return Some(by_risk.map_or(ExclusionReason::DecisionDenied, namesake));
        }
        match &capability.compiled.offers[self.provider as usize] {
            Offer::Tool { descriptor, .. }
                if !self.options.exact_schemas || descriptor.omissions.is_empty() =>
            {
                None
            }
            _ => Some(ExclusionReason::UnsupportedSchema),
        }
    }

    /// Explains why a toolset lacks `capability`.
    pub fn exclusion<'c>(&self, capability: &'c CapabilityInfo) -> Exclusion<'c> {
        let reason = self.exclusion_reason(capability).unwrap_or(ExclusionReason::Filtered);
        let diagnostic = |code, message: &str| Diagnostic::new(code, message).about(&capability.id);
        let diagnostics = match (reason, &capability.compiled.offers[self.provider as usize]) {
            (ExclusionReason::UnsupportedSchema, Offer::Tool { descriptor, .. }) => {
                omission_diagnostics(descriptor, capability).collect()
            }
            (ExclusionReason::UnsupportedSchema, Offer::Unsupported(cause)) => {
                vec![diagnostic(DiagnosticCode::UnsupportedSchema, cause)]
            }
            (ExclusionReason::UnsupportedSchema, Offer::NotEnabled) => {
                let message = format!("`{}` is not among the `providers` of `aicf.yaml`", self.provider);
                vec![diagnostic(DiagnosticCode::ProviderNotEnabled, &message)]
            }
            (ExclusionReason::Restricted | ExclusionReason::Filtered, _) => Vec::new(),
            _ => {
                let decision = self.selection(capability);
                decision
                    .reasons()
                    .map(|reason| diagnostic(DiagnosticCode::DecisionDenied, &reason.message()))
                    .collect()
            }
        };
        Exclusion { capability, reason, diagnostics }
    }
}

/// One diagnostic for each constraint that `descriptor` states in words only.
pub(crate) fn omission_diagnostics(
    descriptor: &Descriptor,
    capability: &CapabilityInfo,
) -> impl Iterator<Item = Diagnostic> {
    let diagnostic = |omission: &str| {
        Diagnostic::new(DiagnosticCode::SchemaKeywordOmitted, omission).about(&capability.id)
    };
    descriptor.omissions.iter().map(move |omission| diagnostic(omission))
}

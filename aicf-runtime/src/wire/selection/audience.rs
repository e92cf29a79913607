//! Whether a capability is offered to one caller on one provider.

use aicf_core::tables::{CapabilityInfo, Descriptor, Offer, Operation, Provider};

use super::{Exclusion, ExclusionReason};
use crate::context::{Context, Options};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::policy::{Caller, Decision, Evidence, ReasonCode, Request, decide};

/// Whom tools are offered to, and how.
#[derive(Clone, Debug)]
pub(crate) struct Audience {
    pub provider: Provider,
    pub context: Context,
    pub options: Options,
}

impl Audience {
    #[inline]
    fn selection<'a>(&'a self, capability: &'a CapabilityInfo, is_switched_off: bool) -> Decision<'a> {
        let request =
            Request::new(&capability.id, Operation::Select, &self.context).switched_off(is_switched_off);
        decide(capability, &request.by(Caller::Model).options(self.options), Evidence::default())
    }

    /// The first test that `capability` fails, if any.
    pub fn exclusion_reason(
        &self,
        capability: &CapabilityInfo,
        is_switched_off: bool,
    ) -> Option<ExclusionReason> {
        let decision = self.selection(capability, is_switched_off);
        if !decision.is_allowed() {
            // Denials for a status, for `restricted` or for a risk tier have the same code as an
            // `ExclusionReason`, such as `status_draft`. Any other denial becomes `DecisionDenied`.
            let named = decision.reasons().find_map(|reason| {
                ExclusionReason::ALL.iter().find(|known| known.as_str() == reason.code().as_str())
            });
            return Some(named.copied().unwrap_or(ExclusionReason::DecisionDenied));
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
    pub fn exclusion<'c>(&self, capability: &'c CapabilityInfo, is_switched_off: bool) -> Exclusion<'c> {
        let reason = self.exclusion_reason(capability, is_switched_off).unwrap_or(ExclusionReason::Filtered);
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
                let decision = self.selection(capability, is_switched_off);
                decision
                    .reasons()
                    .filter(|reason| reason.code() != ReasonCode::Restricted)
                    .map(|reason| diagnostic(DiagnosticCode::DecisionDenied, &reason.message()))
                    .collect()
            }
        };
        Exclusion { capability, reason, diagnostics }
    }
}

/// One diagnostic for each constraint that the provider's schema cannot express, and that `descriptor`
/// therefore states only in a description.
pub(crate) fn omission_diagnostics(
    descriptor: &Descriptor,
    capability: &CapabilityInfo,
) -> impl Iterator<Item = Diagnostic> {
    let diagnostic = |omission: &str| {
        Diagnostic::new(DiagnosticCode::SchemaKeywordOmitted, omission).about(&capability.id)
    };
    descriptor.omissions.iter().map(move |omission| diagnostic(omission))
}

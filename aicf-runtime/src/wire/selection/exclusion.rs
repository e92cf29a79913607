//! Why a capability is not offered.

use std::fmt;

use aicf_core::tables::CapabilityInfo;
use aicf_core::text::named_enum;

use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;

named_enum! {
    /// The first test that a capability failed.
    #[non_exhaustive]
    pub enum ExclusionReason {
        StatusDisabled = "status_disabled",
        StatusDeprecated = "status_deprecated",
        StatusDraft = "status_draft",
        StatusExperimental = "status_experimental",
        /// The host has [switched it off](crate::Catalog::set_disabled).
        SwitchedOff = "switched_off",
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
    /// Details for the host, such as the message of each reason for a denial.
    pub diagnostics: Vec<Diagnostic>,
}

/// One line: the capability's id, the reason and the diagnostics.
impl fmt::Display for Exclusion<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.capability.id, self.reason)?;
        self.diagnostics.iter().try_for_each(|diagnostic| write!(f, " {diagnostic}"))
    }
}

debug_fields!(Exclusion<'_>, |exclusion| { id: exclusion.capability.id, reason: exclusion.reason });

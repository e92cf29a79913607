//! Why a decision came out as it did.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

use crate::named::named_enum;

named_enum! {
    /// The kind of a [`Reason`].
    #[non_exhaustive]
    pub enum ReasonCode {
        CapabilityNotFound = "capability_not_found",
        StatusDisabled = "status_disabled",
        StatusDeprecated = "status_deprecated",
        StatusDraft = "status_draft",
        StatusExperimental = "status_experimental",
        MissingUserContext = "missing_user_context",
        MissingTenantContext = "missing_tenant_context",
        MissingPermission = "missing_permission",
        AutonomyExceeded = "autonomy_exceeded",
        RiskTierExceeded = "risk_tier_exceeded",
        RiskTierNotAllowed = "risk_tier_not_allowed",
        MissingArgs = "missing_args",
        SchemaValidationFailed = "schema_validation_failed",
        DenyRuleMatched = "deny_rule_matched",
        MissingFact = "missing_fact",
        ApprovalRequired = "approval_required",
        IdempotencyRequired = "idempotency_required",
        LifecycleNotSupported = "lifecycle_not_supported",
        /// The host's [`FactSource`](crate::FactSource) failed.
        FactsUnavailable = "facts_unavailable",
        /// A reviewer said no.
        ApprovalRejected = "approval_rejected",
        /// The approval is for another call, user, tenant or capability version.
        ApprovalMismatch = "approval_mismatch",
        /// The pending call's deadline has passed.
        ApprovalExpired = "approval_expired",
        /// The host's [`Claim`](crate::Claim) failed, as it does for an approval that is spent.
        ApprovalNotClaimed = "approval_not_claimed",
    }
}

impl ReasonCode {
    fn sentence(self) -> &'static str {
        match self {
            Self::CapabilityNotFound => "There is no such capability.",
            Self::StatusDisabled => "The capability is disabled.",
            Self::StatusDeprecated => "The capability is deprecated.",
            Self::StatusDraft => "The capability is a draft.",
            Self::StatusExperimental => "The capability is experimental.",
            Self::MissingUserContext => "The capability needs a user.",
            Self::MissingTenantContext => "The capability needs a tenant.",
            Self::MissingPermission => "The caller lacks a permission.",
            Self::AutonomyExceeded => "The caller's autonomy tier is above the capability's.",
            Self::RiskTierExceeded => "The capability's risk is above the caller's ceiling.",
            Self::RiskTierNotAllowed => "The capability's risk tier is not allowed for the caller.",
            Self::MissingArgs => "The request has no arguments.",
            Self::SchemaValidationFailed => "The arguments do not fit the input schema.",
            Self::DenyRuleMatched => "A rule denies the call.",
            Self::MissingFact => "A rule could not be checked.",
            Self::ApprovalRequired => "The capability always needs approval.",
            Self::IdempotencyRequired => "The call needs an idempotency key.",
            Self::LifecycleNotSupported => "The capability does not support this operation.",
            Self::FactsUnavailable => "The policy could not be checked.",
            Self::ApprovalRejected => "The approval was refused.",
            Self::ApprovalMismatch => "The approval is not for this call.",
            Self::ApprovalExpired => "The time for approval has passed.",
            Self::ApprovalNotClaimed => "The approval could not be spent; it may have been used already.",
        }
    }
}

/// One reason for a denial, or one need for approval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason<'a> {
    code: ReasonCode,
    /// The rule's name and its `reason`.
    rule: Option<(Cow<'a, str>, Cow<'a, str>)>,
    /// For the host alone: a fact's reason, or the name of a permission.
    detail: Option<Cow<'a, str>>,
}

impl<'a> Reason<'a> {
    #[inline]
    pub(crate) fn new(code: ReasonCode) -> Self {
        Self { code, rule: None, detail: None }
    }

    #[inline]
    pub(crate) fn by_rule(self, name: &'a str, reason: &'a str) -> Self {
        Self { rule: Some((name.into(), reason.into())), ..self }
    }

    #[inline]
    pub(crate) fn with_detail(self, detail: Option<&'a str>) -> Self {
        Self { detail: detail.map(Cow::Borrowed), ..self }
    }

    /// What kind of reason it is.
    pub fn code(&self) -> ReasonCode {
        self.code
    }

    /// The name of the rule that it comes from.
    pub fn rule(&self) -> Option<&str> {
        self.rule.as_ref().map(|(name, _)| &**name)
    }

    /// The explanation for the host. It can hold a fact's reason or a permission's name, so it is not
    /// for a model.
    pub fn message(&self) -> Cow<'_, str> {
        match &self.detail {
            Some(permission) if self.code == ReasonCode::MissingPermission => {
                format!("The caller lacks the permission `{permission}`.").into()
            }
            Some(detail) => Cow::Borrowed(detail),
            None => self.manifest_text().into(),
        }
    }

    pub(crate) fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }

    /// The rule's `reason`, or a fixed sentence.
    pub(crate) fn manifest_text(&self) -> &str {
        self.rule.as_ref().map_or(self.code.sentence(), |(_, reason)| reason)
    }

    /// A rule's `reason` states that it matched, which an unchecked rule has not.
    pub(crate) fn text_for_model(&self) -> &str {
        if self.code == ReasonCode::MissingFact { self.code.sentence() } else { self.manifest_text() }
    }

    pub(super) fn into_owned(self) -> Reason<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Reason {
            code: self.code,
            rule: self.rule.map(|(name, reason)| (own(name), own(reason))),
            detail: self.detail.map(own),
        }
    }
}

impl Serialize for Reason<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Wire<'a> {
            code: ReasonCode,
            message: Cow<'a, str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            rule: Option<&'a str>,
        }
        Wire { code: self.code, message: self.message(), rule: self.rule() }.serialize(serializer)
    }
}

//! Why a decision came out as it did.

use std::borrow::Cow;

use aicf_core::tables::{CapabilityStatus, Review, RuleRow, Trigger};
use aicf_core::text::named_enum;
use serde::{Serialize, Serializer};

use crate::debug_fields::debug_fields;
use crate::serde_object::serialize_object;

named_enum! {
    /// The kind of a [`Reason`].
    #[non_exhaustive]
    pub enum ReasonCode {
        CapabilityNotFound = "capability_not_found",
        StatusDisabled = "status_disabled",
        StatusDeprecated = "status_deprecated",
        StatusDraft = "status_draft",
        StatusExperimental = "status_experimental",
        /// A model may not use the capability, since `Options::include_restricted` is off.
        Restricted = "restricted",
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
        /// The host's [`FactSource`](crate::FactSource) failed, or a fact or an attribute breaks its schema.
        FactsUnavailable = "facts_unavailable",
        /// An expression in `records.before` has no value, or the context lacks an id that a record is stored
        /// under, such as the conversation's.
        RecordUndecided = "record_undecided",
        /// The host's [`Store`](crate::Store) failed, or a list has too many entries to read.
        HistoryUnavailable = "history_unavailable",
        /// A reviewer said no.
        ApprovalRejected = "approval_rejected",
        /// The approval is for another call, user, tenant or capability version.
        ApprovalMismatch = "approval_mismatch",
        /// The pending call's deadline has passed.
        ApprovalExpired = "approval_expired",
        /// The host's [`Claim`](crate::Claim) failed, as it does for an approval that is spent.
        ApprovalNotClaimed = "approval_not_claimed",
        /// The host has switched the capability off.
        SwitchedOff = "switched_off",
        /// The journal could not be read or written.
        JournalUnavailable = "journal_unavailable",
        /// Another call has the same idempotency key, and other arguments or another user.
        KeyConflict = "key_conflict",
        /// It repeats a call that is running.
        AlreadyRunning = "already_running",
        /// It repeats a call that has completed.
        AlreadyCompleted = "already_completed",
        /// It repeats a call that may have run.
        OutcomeUnknown = "outcome_unknown",
        /// It repeats a call that a reviewer has rejected.
        AlreadyRejected = "already_rejected",
        /// A later call with the same key took its place while it waited.
        Replaced = "replaced",
        /// The caller cancelled it before its handler started.
        Cancelled = "cancelled",
    }
}

impl ReasonCode {
    /// Why a capability with `status` cannot be used, where no option admits it.
    pub(crate) fn of_status(status: CapabilityStatus) -> Self {
        match status {
            CapabilityStatus::Draft => Self::StatusDraft,
            CapabilityStatus::Experimental => Self::StatusExperimental,
            CapabilityStatus::Deprecated => Self::StatusDeprecated,
            CapabilityStatus::Disabled | CapabilityStatus::Active => Self::StatusDisabled,
        }
    }

    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::CapabilityNotFound => "There is no such capability.",
            Self::StatusDisabled => "The capability is disabled.",
            Self::StatusDeprecated => "The capability is deprecated.",
            Self::StatusDraft => "The capability is a draft.",
            Self::StatusExperimental => "The capability is experimental.",
            Self::Restricted => "The capability is not offered to models.",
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
            Self::RecordUndecided => "The call could not be recorded.",
            Self::HistoryUnavailable => "The earlier calls could not be checked.",
            Self::ApprovalRejected => "The approval was refused.",
            Self::ApprovalMismatch => "The approval is not for this call.",
            Self::ApprovalExpired => "Nobody answered before the time for approval had passed.",
            Self::ApprovalNotClaimed => {
                "The call's approval is spent or could not be claimed, so the call may have run. Do not repeat it."
            }
            Self::SwitchedOff => "The capability is switched off for now.",
            Self::JournalUnavailable => "The call could not be stored.",
            Self::KeyConflict => "It conflicts with another call about the same thing.",
            Self::AlreadyRunning => "The same call is running already. Do not repeat it.",
            Self::AlreadyCompleted => {
                "The same call was done already, and was not run again. Do not repeat it."
            }
            Self::OutcomeUnknown => "The call may have run, and an operator must find out. Do not repeat it.",
            Self::AlreadyRejected => "A reviewer has refused the same call. Do not repeat it.",
            Self::Replaced => "A later call took its place.",
            Self::Cancelled => "It was cancelled.",
        }
    }
}

/// One reason for a denial, or one need for approval.
#[derive(Clone, PartialEq, Eq)]
pub struct Reason<'a> {
    code: ReasonCode,
    /// The rule's name and its `reason`.
    rule: Option<(Cow<'a, str>, Cow<'a, str>)>,
    /// For the host alone: a fact's reason, or the name of a permission.
    detail: Option<Cow<'a, str>>,
    /// For a need for approval, the rule's condition digest and who may approve. `into_owned` drops it.
    review: Option<&'a Review>,
    /// Whether the model is told the rule's `reason` even if the rule could not be evaluated. See
    /// `text_for_model`.
    passes_for_a_match: bool,
    /// Whether its rule could not be evaluated.
    is_undecided: bool,
    /// If its rule reads who the caller is: whether the rule is a shared one. See `ModelError::denied`.
    pub(crate) checks_ownership: Option<bool>,
    /// Whether serializing leaves a fact's reason out, as it does for an outcome's decision.
    withholds_facts: bool,
    /// The position of this reason among its decision's denials and needs, in the order they were added.
    pub(super) order: usize,
}

impl<'a> Reason<'a> {
    #[inline]
    pub(crate) fn new(code: ReasonCode) -> Self {
        Self {
            code,
            rule: None,
            detail: None,
            review: None,
            passes_for_a_match: false,
            is_undecided: false,
            checks_ownership: None,
            withholds_facts: false,
            order: 0,
        }
    }

    #[inline]
    pub(crate) fn of_rule(code: ReasonCode, rule: &'a RuleRow) -> Self {
        let passes_for_a_match = matches!(rule.trigger, Trigger::When(_));
        let checks_ownership = rule.reads_identity.then_some(rule.is_shared);
        Self { passes_for_a_match, checks_ownership, ..Self::new(code) }
            .named(&rule.name, &rule.reason)
            .met_by(&rule.review)
    }

    #[inline]
    pub(crate) fn named(self, rule: &'a str, reason: &'a str) -> Self {
        Self { rule: Some((rule.into(), reason.into())), ..self }
    }

    #[inline]
    pub(crate) fn met_by(self, review: &'a Review) -> Self {
        Self { review: Some(review), ..self }
    }

    #[inline]
    pub(crate) fn with_detail(self, detail: Option<&'a str>) -> Self {
        Self { detail: detail.map(Cow::Borrowed), ..self }
    }

    #[inline]
    pub(crate) fn undecided(self, is_undecided: bool) -> Self {
        Self { is_undecided, ..self }
    }

    /// Whether it comes from a rule that could not be evaluated, for example for lack of a fact.
    pub fn is_undecided(&self) -> bool {
        self.is_undecided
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
            Some(detail) if self.code != ReasonCode::MissingPermission => Cow::Borrowed(detail),
            _ => self.message_without_facts(),
        }
    }

    pub(crate) fn message_without_facts(&self) -> Cow<'_, str> {
        match &self.detail {
            Some(permission) if self.code == ReasonCode::MissingPermission => {
                format!("The caller lacks the permission `{permission}`.").into()
            }
            _ => self.manifest_text().into(),
        }
    }

    pub(crate) fn detail(&self) -> Option<&str> {
        self.detail.as_deref()
    }

    #[doc(hidden)]
    pub fn review(&self) -> Option<&'a Review> {
        self.review
    }

    /// The rule's `reason`, or a fixed sentence.
    pub(crate) fn manifest_text(&self) -> &str {
        self.rule.as_ref().map_or(self.code.sentence(), |(_, reason)| reason)
    }

    /// The sentence that a model is told. A rule's `reason` claims that the rule matched, so a rule that
    /// could not be evaluated gets a fixed sentence instead. A rule with `when` gives its `reason` either
    /// way, so that a model cannot tell a customer who does not exist from somebody else's customer.
    pub(crate) fn text_for_model(&self) -> &str {
        if self.code == ReasonCode::MissingFact && !self.passes_for_a_match {
            self.code.sentence()
        } else {
            self.manifest_text()
        }
    }

    pub(super) fn into_owned(self, withholds_facts: bool) -> Reason<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Reason {
            code: self.code,
            rule: self.rule.map(|(name, reason)| (own(name), own(reason))),
            detail: self.detail.map(own),
            review: None,
            passes_for_a_match: self.passes_for_a_match,
            is_undecided: self.is_undecided,
            checks_ownership: self.checks_ownership,
            withholds_facts,
            order: self.order,
        }
    }
}

impl Serialize for Reason<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let message = if self.withholds_facts { self.message_without_facts() } else { self.message() };
        serialize_object!(serializer, "Reason", {
            "code" => self.code,
            "message" => message,
            "rule" => self.rule(); unless self.rule.is_none(),
        })
    }
}

// `Debug` leaves out a fact's reason.
debug_fields!(Reason<'_>, |reason| { code: reason.code, rule: reason.rule() });

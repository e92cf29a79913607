//! The kinds of mistake.

use aicf_core::text::named_enum;

named_enum! {
    /// The kind of a [`Diagnostic`](crate::Diagnostic). `docs/reference/diagnostics.md` has the fix for each.
    #[non_exhaustive]
    pub enum Code {
        Parse = "parse",
        Schema = "schema",
        EmptyBundle = "empty_bundle",
        MisplacedManifest = "misplaced_manifest",
        DuplicateId = "duplicate_id",
        ToolNameCollision = "tool_name_collision",
        MissingReference = "missing_reference",
        InvalidInputSchema = "invalid_input_schema",
        InvalidOutputSchema = "invalid_output_schema",
        Unsupported = "unsupported",
        InvalidReadSideEffects = "invalid_read_side_effects",
        InvalidCapabilityLifecycle = "invalid_capability_lifecycle",
        InvalidCommitCapabilityReference = "invalid_commit_capability_reference",
        InvalidRiskTier = "invalid_risk_tier",
        MissingRequiredAudit = "missing_required_audit",
        MissingRequiredIdempotency = "missing_required_idempotency",
        InvalidPolicyRule = "invalid_policy_rule",
        InvalidKeyField = "invalid_key_field",
        InvalidFactSchema = "invalid_fact_schema",
        InvalidPolicy = "invalid_policy",
        InvalidRecord = "invalid_record",
        InvalidScenario = "invalid_scenario",
        InvalidTypeMapping = "invalid_type_mapping",

        // The lints: errors that `allow` lifts.
        TextOrdering = "text_ordering",
        UnsafePrefix = "unsafe_prefix",
        IntegerDivision = "integer_division",
        DeadCondition = "dead_condition",
        IgnoredFact = "ignored_fact",
        UncheckedKeyword = "unchecked_keyword",
        EscapedPolicy = "escaped_policy",
        RacyRecord = "racy_record",
        UnnamedReviewers = "unnamed_reviewers",
        IdleSafeguard = "idle_safeguard",
        MissingReviewers = "missing_reviewers",
        UnknownTag = "unknown_tag",
        UnusedKey = "unused_key",
        IgnoredFile = "ignored_file",
        UpperCasePattern = "upper_case_pattern",
        NegativeAmount = "negative_amount",
        DuplicateRecord = "duplicate_record",
        UnboundedRecord = "unbounded_record",

        // This code and all after it are warnings.
        MissingRequiredApprovalPolicy = "missing_required_approval_policy",
        MissingCommitCapabilityReference = "missing_commit_capability_reference",
        ApprovalNotEnforced = "approval_not_enforced",
        UnknownAllowedAction = "unknown_allowed_action",
        UnknownCapabilityUnderTest = "unknown_capability_under_test",
        UnknownCapability = "unknown_capability",
        UnguardedField = "unguarded_field",
        UnseenNull = "unseen_null",
        UnusedFact = "unused_fact",
        UnusedRecord = "unused_record",
        UnknownScorer = "unknown_scorer",
        VacuousScorer = "vacuous_scorer",
        InvalidDefault = "invalid_default",
        UnsupportedSchema = "unsupported_schema",
        LongDescription = "long_description",
        UnportableName = "unportable_name",
    }
}

impl Code {
    /// The names of the lints and the warnings, which `allow` takes.
    pub(crate) fn allowable_names() -> &'static [&'static str] {
        &Self::NAMES[Self::TextOrdering as usize..]
    }

    /// Whether this code is a lint: an error, unless `allow` lists it.
    pub fn is_lint(self) -> bool {
        self >= Self::TextOrdering && !self.is_warning()
    }

    /// Whether this code is a warning, which fails the build only if `aicf.yaml` has `deny_warnings: true`.
    pub fn is_warning(self) -> bool {
        self >= Self::MissingRequiredApprovalPolicy
    }
}

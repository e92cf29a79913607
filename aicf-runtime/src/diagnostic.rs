//! Problems with a call, a response or a toolset.

use std::fmt;

use aicf_core::schema::Violation;
use aicf_core::text::named_enum;

use crate::serde_object::serialize_fields;

named_enum! {
    /// The kind of a [`Diagnostic`].
    #[non_exhaustive]
    pub enum DiagnosticCode {
        /// A call's structure, tool name or JSON is wrong.
        InvalidToolCall = "invalid_tool_call",
        /// A value breaks its schema.
        Schema = "schema",
        /// A call's `after` records have no value, or could not be written.
        NotRecorded = "not_recorded",
        /// A response was truncated, filtered or failed.
        IncompleteResponse = "incomplete_response",
        /// The provider's schema format lacks a constraint, so it is described in words. aicf still enforces
        /// it.
        SchemaKeywordOmitted = "schema_keyword_omitted",
        /// A tool's schema cannot be expressed in the provider's format.
        UnsupportedSchema = "unsupported_schema",
        /// `providers` in `aicf.yaml` leaves the provider out.
        ProviderNotEnabled = "provider_not_enabled",
        /// A toolset has more tools than its provider takes in one request.
        TooManyTools = "too_many_tools",
        /// A toolset is empty, and several providers refuse an empty list.
        NoTools = "no_tools",
        /// An output has more text than `max_result_bytes`.
        ResultTooLarge = "result_too_large",
        /// A handler carried its action out, and could not read the result.
        UnreadableOutput = "unreadable_output",
        /// The policy does not allow the capability to be offered to this caller.
        DecisionDenied = "decision_denied",
    }
}

/// One problem with a call, a response or a toolset. Its message can quote a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of problem it is.
    pub code: DiagnosticCode,
    /// The place, the cause and where possible the fix.
    pub message: String,
    /// The JSON pointer of the value, or of its object for a missing or unknown property.
    pub pointer: Option<String>,
    /// The capability that it is about.
    pub capability_id: Option<String>,
}

serialize_fields!(Diagnostic {
    code: "code",
    message: "message",
    pointer: "pointer"; unless Option::is_none,
    capability_id: "id"; unless Option::is_none,
});

impl Diagnostic {
    pub(crate) fn new(code: DiagnosticCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), pointer: None, capability_id: None }
    }

    #[doc(hidden)]
    pub fn invalid_call(message: impl Into<String>) -> Self {
        Self::new(DiagnosticCode::InvalidToolCall, message)
    }

    #[cold]
    pub(crate) fn of_violations(violations: Vec<Violation>) -> Vec<Self> {
        let of_violation = |violation: Violation| {
            let diagnostic = Self::new(DiagnosticCode::Schema, violation.to_string());
            Self { pointer: Some(violation.pointer), ..diagnostic }
        };
        violations.into_iter().map(of_violation).collect()
    }

    pub(crate) fn about(self, capability_id: &str) -> Self {
        Self { capability_id: Some(capability_id.to_owned()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

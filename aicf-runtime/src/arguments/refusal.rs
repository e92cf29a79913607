//! Why a call cannot even be decided.

use std::fmt;

use aicf_core::json::Json;
use aicf_core::schema::Violation;
use aicf_core::text::backticked;

use crate::diagnostic::Diagnostic;

/// A call to no tool on offer, or one whose arguments are not valid. Its text is safe for a model,
/// and quotes the values at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    is_unknown_tool: bool,
    diagnostics: Vec<Diagnostic>,
}

impl Refusal {
    pub(crate) fn unknown_tool(message: String) -> Self {
        Self { is_unknown_tool: true, diagnostics: vec![Diagnostic::invalid_call(message)] }
    }

    pub(crate) fn unknown_capability(id: &str) -> Self {
        Self::unknown_tool(format!("no capability has the id {}", backticked(id)))
    }

    #[cold]
    pub(crate) fn malformed(message: String) -> Self {
        Self { is_unknown_tool: false, diagnostics: vec![Diagnostic::invalid_call(message)] }
    }

    #[cold]
    pub(crate) fn invalid(violations: Vec<Violation>) -> Self {
        Self { is_unknown_tool: false, diagnostics: Diagnostic::of_violations(violations) }
    }

    #[cold]
    pub(crate) fn of_mismatch(mismatch: Violation, arguments: Json<'_>) -> Self {
        Self::invalid(vec![mismatch.placed_in(arguments)])
    }

    /// Whether the call names no tool on offer, as opposed to having wrong arguments.
    pub fn is_unknown_tool(&self) -> bool {
        self.is_unknown_tool
    }

    /// One entry for each problem, and at most 20.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

/// One line for each problem.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Refusal {}

//! The results of scoring, as data, text and JSON.

use std::fmt;

use aicf_core::text::{named_enum, printable, shorten};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// The text report cuts an expected or actual value at this length. The JSON report has the whole value.
const SHOWN_BYTES: usize = 300;

/// How all of a bundle's evals went. It displays and serializes as `aicf eval` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "check `passed`"]
pub struct SuiteResult {
    /// One for each eval, ordered by id.
    pub evals: Vec<EvalResult>,
    /// Problems that fail the suite even if every eval passed, such as a candidate for an unknown eval.
    pub diagnostics: Vec<Fault>,
}

/// How one eval went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use = "check `passed`"]
pub struct EvalResult {
    /// The id of the eval.
    pub eval_id: String,
    /// One for each scorer that the eval lists, or that its expectations imply.
    pub scorers: Vec<Score>,
    /// Problems that fail the eval even if every scorer passed, such as a call to an unknown capability.
    pub diagnostics: Vec<Fault>,
}

/// What one scorer found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// Its name.
    pub scorer: String,
    /// Whether the expectation was met.
    pub passed: bool,
    /// What is wrong, if anything is.
    pub message: String,
    /// What the eval asks for.
    pub expected: Value,
    /// What the candidate has.
    pub actual: Value,
}

/// A failure that does not come from a scorer, such as an eval that has no candidate.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub code: FaultCode,
    /// What is wrong.
    pub message: String,
}

named_enum! {
    /// The kind of a [`Fault`].
    #[non_exhaustive]
    pub enum FaultCode {
        MissingResult = "missing_result",
        UnknownCapability = "unknown_capability",
        DuplicateResult = "duplicate_result",
        UnknownEval = "unknown_eval",
        NoEvals = "no_evals",
    }
}

impl Fault {
    pub(super) fn new(code: FaultCode, message: String) -> Self {
        Self { code, message }
    }
}

impl SuiteResult {
    /// Whether every eval passed, and nothing else is wrong.
    pub fn passed(&self) -> bool {
        self.diagnostics.is_empty() && self.evals.iter().all(EvalResult::passed)
    }

    fn count_passed(&self) -> usize {
        self.evals.iter().filter(|eval| eval.passed()).count()
    }
}

impl EvalResult {
    /// Whether every scorer passed, and nothing else is wrong.
    pub fn passed(&self) -> bool {
        self.diagnostics.is_empty() && self.scorers.iter().all(|score| score.passed)
    }
}

fn status(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

impl fmt::Display for SuiteResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Eval suite {}: {}/{} passed.",
            status(self.passed()),
            self.count_passed(),
            self.evals.len()
        )?;
        self.evals.iter().try_for_each(|eval| write!(f, "\n- {eval}"))?;
        self.diagnostics.iter().try_for_each(|fault| write!(f, "\n{}: {}", fault.code, fault.message))
    }
}

impl fmt::Display for EvalResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: &Value| printable(&shorten(&value.to_string(), SHOWN_BYTES)).into_owned();
        write!(f, "{}: {}", status(self.passed()), self.eval_id)?;
        for score in self.scorers.iter().filter(|score| !score.passed) {
            write!(f, "\n  - {}: {}", printable(&score.scorer), score.message)?;
            if !score.expected.is_null() {
                write!(
                    f,
                    "\n    expected: {}\n    actual:   {}",
                    shown(&score.expected),
                    shown(&score.actual)
                )?;
            }
        }
        self.diagnostics.iter().try_for_each(|fault| write!(f, "\n  - {}: {}", fault.code, fault.message))
    }
}

impl Serialize for SuiteResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let total = self.evals.len();
        let passed = self.count_passed();
        let mut suite = serializer.serialize_struct("SuiteResult", 5)?;
        suite.serialize_field("status", status(self.passed()))?;
        suite.serialize_field("passed", &self.passed())?;
        suite.serialize_field(
            "summary",
            &json!({ "total": total, "passed": passed, "failed": total - passed }),
        )?;
        suite.serialize_field("evals", &self.evals)?;
        suite.serialize_field("diagnostics", &self.diagnostics)?;
        suite.end()
    }
}

impl Serialize for EvalResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut eval = serializer.serialize_struct("EvalResult", 5)?;
        eval.serialize_field("evalId", &self.eval_id)?;
        eval.serialize_field("status", status(self.passed()))?;
        eval.serialize_field("passed", &self.passed())?;
        eval.serialize_field("scorers", &self.scorers)?;
        eval.serialize_field("diagnostics", &self.diagnostics)?;
        eval.end()
    }
}

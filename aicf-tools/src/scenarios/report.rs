//! How the scenarios went, as data, text and JSON.

use std::fmt;

pub use aicf_codegen::__private::manifest::scenario::StepOutcome;
use aicf_core::text::printable;
use aicf_runtime::{Event, ReasonCode};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::Value;

/// How all of a bundle's scenarios went. It displays and serializes as `aicf test` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "check `passed`"]
pub struct TestReport {
    /// In the order of their files.
    pub scenarios: Vec<ScenarioResult>,
    /// Each rule that decided no step, as `capability id: rule`, or for a shared rule as `policy.rule`.
    pub unexercised: Vec<String>,
}

/// How one scenario went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScenarioResult {
    /// Its name.
    pub name: String,
    /// Its file, below the bundle.
    pub path: String,
    /// One for each step.
    pub steps: Vec<StepResult>,
}

/// How one step went.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StepResult {
    /// The capability that was called or reviewed.
    #[serde(skip)]
    pub capability_id: String,
    /// How it ended.
    pub outcome: StepOutcome,
    /// Which expectation it missed, if any.
    #[serde(rename = "passed", serialize_with = "is_none")]
    pub failure: Option<String>,
    /// The rules that denied the call or, if none did, the rules that hold it for approval.
    pub rules: Vec<String>,
    /// The rules that could not be evaluated, other than those that `ignore` skipped.
    pub undecided: Vec<String>,
    /// The shadow rules that would have acted.
    #[serde(skip)]
    pub shadow: Vec<String>,
    /// The code of each reason in the decision.
    #[serde(skip)]
    pub reasons: Vec<ReasonCode>,
    /// The names of those codes, or the cause of a refused review.
    #[serde(rename = "reasons")]
    pub causes: Vec<&'static str>,
    /// The text of the model's result.
    #[serde(skip)]
    pub(super) told: String,
    /// Why the call or the review was refused.
    #[serde(skip)]
    pub detail: Option<String>,
    /// The validated and normalized arguments, as rules and the handler see them, for a call that ran or is
    /// pending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arguments: Option<Value>,
    /// The call's idempotency key, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idempotency_key: Option<String>,
    /// The audit event that a host's observer would get.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub audit: Option<Event>,
    /// The tool result that the model would get.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
}

fn is_none<S: Serializer>(failure: &Option<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(failure.is_none())
}

impl StepResult {
    pub(super) fn new(outcome: StepOutcome) -> Self {
        Self {
            capability_id: String::new(),
            outcome,
            failure: None,
            rules: Vec::new(),
            undecided: Vec::new(),
            shadow: Vec::new(),
            reasons: Vec::new(),
            causes: Vec::new(),
            told: String::new(),
            detail: None,
            arguments: None,
            idempotency_key: None,
            audit: None,
            result: None,
        }
    }
}

impl ScenarioResult {
    /// Whether every step met its expectations.
    pub fn passed(&self) -> bool {
        self.steps.iter().all(|step| step.failure.is_none())
    }
}

impl TestReport {
    /// Whether there is a scenario, and every one passed.
    pub fn passed(&self) -> bool {
        !self.scenarios.is_empty() && self.scenarios.iter().all(ScenarioResult::passed)
    }
}

impl fmt::Display for TestReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scenarios.is_empty() {
            return f.write_str("Tests failed: the bundle has no scenario. Add a file under `scenarios`.");
        }
        for scenario in &self.scenarios {
            let verdict = if scenario.passed() { "ok    " } else { "FAILED" };
            writeln!(f, "{verdict} {} ({})", printable(&scenario.name), printable(&scenario.path))?;
            for (position, step) in scenario.steps.iter().enumerate() {
                let Some(failure) = &step.failure else { continue };
                writeln!(f, "       step {}, {}: {}", position + 1, step.capability_id, printable(failure))?;
                let codes = step.causes.iter().copied();
                let causes: Vec<_> =
                    codes.chain(step.rules.iter().chain(&step.detail).map(String::as_str)).collect();
                if !causes.is_empty() {
                    writeln!(f, "         because of: {}", printable(&causes.join(", ")))?;
                }
            }
        }
        if !self.unexercised.is_empty() {
            writeln!(f, "\nRules that decided no step:")?;
            self.unexercised.iter().try_for_each(|rule| writeln!(f, "- {}", printable(rule)))?;
        }
        let passed = self.scenarios.iter().filter(|scenario| scenario.passed()).count();
        write!(
            f,
            "\nTests {}: {passed} of {} scenario(s) passed.",
            if self.passed() { "passed" } else { "failed" },
            self.scenarios.len()
        )
    }
}

impl Serialize for TestReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("TestReport", 3)?;
        report.serialize_field("passed", &self.passed())?;
        report.serialize_field("scenarios", &self.scenarios)?;
        report.serialize_field("unexercised", &self.unexercised)?;
        report.end()
    }
}

impl Serialize for ScenarioResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut scenario = serializer.serialize_struct("ScenarioResult", 3)?;
        scenario.serialize_field("name", &self.name)?;
        scenario.serialize_field("passed", &self.passed())?;
        scenario.serialize_field("steps", &self.steps)?;
        scenario.end()
    }
}

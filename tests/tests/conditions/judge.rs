//! Asking what each of several conditions says of a call.

use aicf_runtime::{Arguments, AutonomyTier, Context, Operation, ReasonCode, Request};
use aicf_tools::Bundle;
use serde_json::{Value, json};

use crate::scratch;

pub struct Judge {
    bundle: Bundle,
    count: usize,
}

impl Judge {
    /// `schema` is the manifest's line for `input_schema`.
    pub fn new(schema: &str, conditions: &[impl AsRef<str>]) -> Self {
        let rule = |(number, when)| json!({ "rule": format!("r{number}"), "reason": "Why.", "when": when, "missing_behavior": "deny" });
        let rules: Vec<_> = conditions.iter().map(AsRef::as_ref).enumerate().map(rule).collect();
        let manifest = scratch::manifest(&format!(
            "{schema}\nallow: [text_ordering, integer_division, dead_condition]\npolicy: {}",
            json!({ "deny_if": rules })
        ));
        let folder = scratch::folder([("capabilities/find.yaml", manifest)]);
        Self { bundle: Bundle::load(folder.path()).unwrap(), count: conditions.len() }
    }

    /// Each condition's answer, or `None` where it is undecided. All are `None` if the arguments are invalid.
    pub fn answers(&self, arguments: &Value) -> Vec<Option<bool>> {
        let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
        let arguments = Arguments::parse(arguments).unwrap();
        let request = Request::new("library.book.find", Operation::Invoke, &context).arguments(&arguments);
        let decision = self.bundle.catalog().decide(&request);
        let is_invalid = decision.reasons().any(|reason| reason.rule().is_none());
        let answer =
            |number| match decision.reasons().find(|reason| reason.rule() == Some(&format!("r{number}"))) {
                Some(reason) if reason.code() == ReasonCode::MissingFact => None,
                reason => (!is_invalid).then_some(reason.is_some()),
            };
        (0..self.count).map(answer).collect()
    }
}

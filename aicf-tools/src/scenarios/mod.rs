//! Testing a bundle's policy with no model and no handler.
//!
//! Each file under `scenarios` lists calls and reviews, and what should come of them. [`run`] takes them
//! through the gate: the same runtime checks that a host's calls go through.

mod player;
mod report;
pub(crate) mod stage;

use std::collections::HashSet;

use aicf_runtime::Provider;
pub use report::{ScenarioResult, StepOutcome, StepResult, TestReport};

use crate::Bundle;
use player::Player;

/// Runs every scenario of `bundle`, each with an empty history. The tool results are those of `provider`.
pub fn run(bundle: &Bundle, provider: Provider) -> TestReport {
    let scenarios: Vec<_> =
        bundle.resolved().scenarios.iter().map(|scenario| Player::play(bundle, provider, scenario)).collect();
    let steps = scenarios.iter().flat_map(|scenario| &scenario.steps);
    let mut covered: HashSet<_> = steps
        .flat_map(|step| step.rules.iter().map(|rule| (step.capability_id.as_str(), rule.as_str())))
        .collect();
    let mut unexercised = Vec::new();
    for capability in &bundle.resolved().capabilities {
        for rule in capability.whole_policy.rules() {
            if covered.insert((&capability.id, &rule.name)) {
                unexercised.push(format!("{}: {}", capability.id, rule.name));
            }
        }
    }
    TestReport { scenarios, unexercised }
}

//! Testing a bundle's policy with no model and no handler.
//!
//! Each file under `scenarios` lists calls and reviews, and what should come of them. [`run`] takes them
//! through the gate: the same runtime checks that a host's calls go through.

mod expectations;
mod player;
mod report;
pub(crate) mod stage;

use std::collections::HashSet;

use aicf_codegen::__private::resolve::Rule;
use aicf_runtime::Provider;
use player::Player;
pub use report::{ScenarioResult, StepOutcome, StepResult, TestReport};

use crate::Bundle;

/// Runs every scenario of `bundle`, each with an empty history. The tool results are those of `provider`.
pub fn run(bundle: &Bundle, provider: Provider) -> TestReport {
    let scenarios: Vec<_> =
        bundle.resolved().scenarios.iter().map(|scenario| Player::play(bundle, provider, scenario)).collect();
    let mut decided = HashSet::new();
    for step in scenarios.iter().flat_map(|scenario| &scenario.steps) {
        let rules = bundle
            .resolved()
            .capability(&step.capability_id)
            .into_iter()
            .flat_map(|capability| capability.whole_policy.all_rules());
        let deciding = rules.filter(|rule| {
            (step.rules.contains(&rule.name) || step.shadow.contains(&rule.name))
                && !step.undecided.contains(&rule.name)
        });
        decided.extend(deciding.map(|rule| label(&step.capability_id, rule)));
    }
    let capabilities = bundle.resolved().capabilities.iter();
    let labels = capabilities
        .flat_map(|capability| capability.whole_policy.all_rules().map(|rule| label(&capability.id, rule)));
    let unexercised = labels.filter(|label| decided.insert(label.clone())).collect();
    TestReport { scenarios, unexercised }
}

/// A shared rule is one rule, however many capabilities it applies to.
fn label(capability_id: &str, rule: &Rule) -> String {
    if rule.owner.is_some() { rule.name.clone() } else { format!("{capability_id}: {}", rule.name) }
}

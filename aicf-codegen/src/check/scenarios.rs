//! Checks that scenario steps are well formed, and that the capabilities, facts, attributes and rules that
//! they name are in the bundle.

use aicf_core::json::shown;
use aicf_core::text::{backticked, suggestion};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::parse_duration;
use crate::manifest::request::flag_of;
use crate::manifest::scenario::Step;
use crate::resolve::{Capability, Fact, Manifest, Resolved, Scenario};
use crate::source::Spot;
use crate::tables::TableBuilder;

pub(super) fn check(bundle: &Resolved, tables: &TableBuilder, problems: &mut Problems) {
    if bundle.is_complete {
        let mut checker = Checker { bundle, tables, problems };
        bundle.scenarios.iter().for_each(|scenario| checker.scenario(scenario));
    }
}

struct Checker<'c> {
    bundle: &'c Resolved,
    tables: &'c TableBuilder,
    problems: &'c mut Problems,
}

impl<'c> Checker<'c> {
    fn report(&mut self, at: &Spot, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(Code::InvalidScenario, at, message).help(help);
    }

    fn scenario(&mut self, scenario: &Scenario) {
        self.attributes(&scenario.manifest.spot);
        for (position, step) in scenario.steps.iter().enumerate() {
            self.attributes(&step.spot);
            if step.wait.as_deref().is_some_and(|wait| parse_duration(wait).is_none_or(|nanos| nanos < 0)) {
                self.report(
                    &step.spot.nearest("wait"),
                    "this is no duration that can pass",
                    "write one such as `90s`, `1h30m` or `2d`",
                );
            }
            if let Some(capability) = self.capability_of(step, &scenario.steps[..position]) {
                self.facts(step, capability);
                self.rules(step, capability);
            }
        }
    }

    /// The capability that `step` calls or reviews.
    fn capability_of(&mut self, step: &Manifest<Step>, earlier: &[Manifest<Step>]) -> Option<&'c Capability> {
        let (kind, foreign_keys): (_, &[&str]) = match (&step.call, step.approve, step.reject) {
            (Some(_), None, None) => ("call", &["reviewer", "note"]),
            (None, Some(_), None) => ("approve", &["as", "note"]),
            (None, None, Some(_)) => ("reject", &["as", "args", "output", "handler"]),
            _ => {
                self.report(
                    &step.spot,
                    "a step has exactly one of `call`, `approve` and `reject`",
                    "make a step of each",
                );
                return None;
            }
        };
        for (key, value) in foreign_keys.iter().filter_map(|key| Some((key, step.spot.get(key)?))) {
            self.report(&value.key(), format!("`{key}` does not go with `{kind}`"), "remove it");
        }
        if let Some(id) = &step.call {
            let found = self.bundle.capability(id);
            if found.is_none() {
                let ids = self.bundle.capabilities.iter().map(|capability| capability.id.as_str());
                let help = suggestion(id, ids, "the capabilities are");
                self.report(
                    &step.spot.nearest("call"),
                    format!("the bundle has no capability {}", backticked(id)),
                    help,
                );
            }
            return found;
        }

        if step.reviewer.is_none() {
            self.report(
                &step.spot,
                "the review has no `reviewer`",
                "add one, as in `reviewer: { userId: u2 }`",
            );
        }
        let number = step.approve.or(step.reject)?;
        let reviewed = number.checked_sub(1).and_then(|position| earlier.get(position)?.call.as_ref());
        if reviewed.is_none() {
            let help = "give the number of an earlier step that has `call`, counted from 1";
            self.report(&step.spot.nearest(kind), format!("step {number} is no earlier call"), help);
        }
        self.bundle.capability(reviewed?)
    }

    fn facts(&mut self, step: &Manifest<Step>, capability: &Capability) {
        let policy = &capability.whole_policy;
        let declared: Vec<_> = policy
            .facts
            .iter()
            .filter(|fact| !fact.is_attribute)
            .map(|fact| (fact.full_name(), fact))
            .collect();
        let flags = || {
            policy
                .rules()
                .filter(|rule| rule.reads_flag && rule.when().is_none())
                .map(|rule| rule.name.as_str())
        };
        for (name, value) in step.spot.members_at("facts") {
            if let Some((_, fact)) = declared.iter().find(|(known, _)| *known == name) {
                self.value(fact, &value);
            } else if !flags().any(|flag| flag == name) {
                let help = suggestion(
                    &name,
                    declared.iter().map(|(name, _)| name.as_str()).chain(flags()),
                    "its facts are",
                );
                self.report(
                    &value.key(),
                    format!("`{}` has no fact {}", capability.id, backticked(&name)),
                    help,
                );
            } else if !value.json().is_null() && flag_of(value.json()).is_none() {
                let message =
                    format!("{} is a boolean fact, found {}", backticked(&name), shown(value.json()));
                self.report(
                    &value,
                    message,
                    "write `true`, `false`, or a mapping with a `value` and a `reason`",
                );
            }
        }
    }

    fn attributes(&mut self, holder: &Spot) {
        let declared = &self.bundle.caller;
        for (name, value) in holder.members_at("context.attributes") {
            match declared.iter().find(|attribute| attribute.name == name) {
                Some(attribute) => self.value(attribute, &value),
                None => {
                    let names = declared.iter().map(|attribute| attribute.name.as_str());
                    let help = suggestion(
                        &name,
                        names,
                        "declare it under `caller` in `aicf.yaml`; the attributes are",
                    );
                    self.report(
                        &value.key(),
                        format!("the caller has no attribute {}", backticked(&name)),
                        help,
                    );
                }
            }
        }
    }

    /// Checks `value` against the fact's schema. Null always passes, since it means that the fact is absent.
    fn value(&mut self, fact: &Fact, value: &Spot) {
        if !value.json().is_null()
            && let Some(violation) = self.tables.violation_of_fact(fact.schema, value.json())
        {
            let at = Spot { index: violation.index, ..value.clone() };
            let message = format!("{} breaks its schema: {violation}", backticked(&fact.full_name()));
            self.report(&at, message, "give it a value that the host could give");
        }
    }

    fn rules(&mut self, step: &Manifest<Step>, capability: &Capability) {
        let names = || capability.whole_policy.rules().map(|rule| rule.name.as_str());
        for rule in step.spot.items_at("rules") {
            let name = rule.json().text();
            if !names().any(|known| known == name) {
                let help = suggestion(name, names(), "its rules are");
                self.report(&rule, format!("`{}` has no rule {}", capability.id, backticked(name)), help);
            }
        }
    }
}

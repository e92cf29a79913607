//! Checks that scenario steps are well formed, and that the capabilities, facts, attributes and rules that
//! they name are in the bundle.

use std::sync::Arc;

use aicf_core::json::shown;
use aicf_core::text::{backticked, suggestion};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::parse_duration;
use crate::manifest::request::flag_of;
use crate::manifest::scenario::Step;
use crate::resolve::{Capability, Fact, Manifest, Policy, Resolved, Scenario};
use crate::source::Spot;
use crate::tables::TableBuilder;

pub(super) fn check(bundle: &Resolved, tables: &TableBuilder, problems: &mut Problems) {
    if bundle.is_complete {
        let mut checker = Checker { bundle, tables, problems };
        for scenarios in bundle
            .scenarios
            .chunk_by(|one, next| Arc::ptr_eq(&one.manifest.spot.file, &next.manifest.spot.file))
        {
            checker.defaults(&Spot::root(&scenarios[0].manifest.spot.file));
            scenarios.iter().for_each(|scenario| checker.scenario(scenario));
        }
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
        self.defaults(&scenario.manifest.spot);
        for key in ["autonomyTier", "permissions"] {
            if scenario.layers().iter().all(|layer| layer.find(&format!("context.{key}")).is_none()) {
                let help = "give it under `context`, here or at the top of the file";
                self.report(
                    &scenario.manifest.spot.nearest("context"),
                    format!("the scenario's caller has no `{key}`"),
                    help,
                );
            }
        }
        let times = scenario.times();
        for (position, step) in scenario.steps.iter().enumerate() {
            self.attributes(&step.spot);
            if step.wait.as_deref().is_some_and(|wait| parse_duration(wait).is_none_or(|nanos| nanos < 0)) {
                self.report(
                    &step.spot.nearest("wait"),
                    "this is no duration that can pass",
                    "write one such as `90s`, `1h30m` or `2d`",
                );
            }
            if step.now.is_some() && step.wait.is_some() {
                self.report(
                    &step.spot.nearest("now"),
                    "a step has `now` or `wait`, and not both",
                    "remove one",
                );
            } else if step.now.is_some() && times[position + 1] < times[position] {
                self.report(
                    &step.spot.nearest("now"),
                    "this would turn the clock back",
                    "give a later time, or start a new scenario",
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
        let kinds: Vec<_> =
            step.call.iter().map(|_| "call").chain(step.references().map(|(key, _)| key)).collect();
        let (kind, foreign_keys): (_, &[&str]) = match kinds[..] {
            [kind @ "call"] => (kind, &["reviewer", "note", "remember", "ran"]),
            [kind @ "approve"] => (kind, &["as", "note", "ran"]),
            [kind @ "reject"] => (kind, &["as", "args", "output", "handler", "remember", "ran"]),
            [kind @ "revoke"] => (kind, &["as", "args", "output", "handler", "remember", "note", "ran"]),
            [kind] => (kind, &["as", "args", "output", "handler", "remember", "note"]),
            _ => {
                self.report(
                    &step.spot,
                    "a step has exactly one of `call`, `approve`, `reject`, `revoke` and `settle`",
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

        if let Some(value) = ["revoke", "settle", "remember"].iter().find_map(|key| step.spot.get(key))
            && !self.bundle.options.journal
        {
            self.report(&value.key(), "this needs the journal", "add `journal: true` to `aicf.yaml`");
        }
        if step.settle.is_some() && step.ran.is_none() {
            self.report(
                &step.spot,
                "the step does not say whether the call ran",
                "add `ran: true` or `ran: false`",
            );
        }
        if step.reviewer.is_none() && step.approve.or(step.reject).is_some() {
            self.report(
                &step.spot,
                "the review has no `reviewer`",
                "add one, as in `reviewer: { userId: u2 }`",
            );
        }
        let (_, number) = step.references().next()?;
        let reviewed = number.checked_sub(1).and_then(|position| earlier.get(position)?.call.as_ref());
        if reviewed.is_none() {
            let help = "give the number of an earlier step that has `call`, counted from 1";
            self.report(&step.spot.nearest(kind), format!("step {number} is no earlier call"), help);
        }
        self.bundle.capability(reviewed?)
    }

    /// Checks the `context` and the `facts` of a file or a scenario.
    fn defaults(&mut self, holder: &Spot) {
        self.attributes(holder);
        for (name, value) in holder.members_at("facts") {
            let policies = || self.bundle.capabilities.iter().map(|capability| &capability.whole_policy);
            let takers: Vec<_> = policies().filter(|policy| policy.takes_fact(&name)).collect();
            if takers.is_empty() {
                let known: Vec<_> = policies().flat_map(fact_names).collect();
                let help = suggestion(&name, known.iter().map(String::as_str), "the facts are");
                self.report(&value.key(), format!("no capability has a fact {}", backticked(&name)), help);
            }
            takers.into_iter().for_each(|policy| self.fact(policy, &name, &value));
        }
    }

    fn facts(&mut self, step: &Manifest<Step>, capability: &Capability) {
        let policy = &capability.whole_policy;
        for (name, value) in step.spot.members_at("facts") {
            if policy.takes_fact(&name) {
                self.fact(policy, &name, &value);
            } else {
                let help = suggestion(&name, fact_names(policy).iter().map(String::as_str), "its facts are");
                self.report(
                    &value.key(),
                    format!("`{}` has no fact {}", capability.id, backticked(&name)),
                    help,
                );
            }
        }
    }

    fn fact(&mut self, policy: &Policy, name: &str, value: &Spot) {
        if let Some(fact) = policy.declared_fact(name) {
            self.value(fact, value);
        } else if !value.json().is_null() && flag_of(value.json()).is_none() {
            let message = format!("{} is a boolean fact, found {}", backticked(name), shown(value.json()));
            self.report(value, message, "write `true`, `false`, or a mapping with a `value` and a `reason`");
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
        let names = || capability.whole_policy.all_rules().map(|rule| rule.name.as_str());
        for rule in ["rules", "undecided", "shadow"].map(|key| step.spot.items_at(key)).concat() {
            let name = rule.json().text();
            if !names().any(|known| known == name) {
                let help = suggestion(name, names(), "its rules are");
                self.report(&rule, format!("`{}` has no rule {}", capability.id, backticked(name)), help);
            }
        }
    }
}

fn fact_names(policy: &Policy) -> Vec<String> {
    let declared = policy.facts.iter().filter(|fact| !fact.is_attribute).map(Fact::full_name);
    declared.chain(policy.flags().map(str::to_owned)).collect()
}

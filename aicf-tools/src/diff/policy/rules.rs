//! For each old rule: is there a call that it caught, and that the new policy treats more leniently?

use std::collections::HashMap;

use aicf_codegen::__private::expression::Typed;
use aicf_codegen::__private::manifest::policy::{Requester, Reviewers};
use aicf_codegen::__private::resolve::Rule;
use aicf_core::tables::Effect;
use aicf_core::text::backticked;
use aicf_runtime::__private::engine::{Undecided, effect_of_undecided};
use aicf_runtime::Operation;
use indexmap::IndexMap;

use super::example::find_example;
use super::formula::{Formula, Truth};
use super::search::{Finding, Progress, Search};
use super::terms::FactNames;
use super::translator::Translator;
use super::unknowns::{NEW, OLD, Unknowns};
use super::windows::with_old_windows;
use crate::diff::pairs::paired;
use crate::diff::record_uses::RecordUses;
use crate::diff::report::{ChangeClass, Changes};
use crate::diff::schemas::is_within;
use crate::diff::version::Version;
use crate::review::wording::trigger_line;

/// A rule, or `approval_required: true`.
struct Guard<'b> {
    rule: Option<&'b Rule>,
    kind: Effect,
    reviewers: Option<&'b Reviewers>,
    formula: Formula,
    /// Whether `formula` has the old version's windows, in place of longer ones.
    has_longer_window: bool,
}

impl Guard<'_> {
    fn effect(&self, truth: Truth) -> Option<Effect> {
        let cause = match truth {
            Truth::False => return None,
            Truth::True => return Some(self.kind),
            Truth::Absent => Undecided::ABSENT,
            Truth::Unfilled => Undecided::UNFILLED,
            Truth::Error => Undecided::ERROR,
        };
        self.rule.and_then(|rule| effect_of_undecided(self.kind, rule.missing, rule.states_missing, cause))
    }

    /// Whether this guard's review is at least as strict as that of `old`: no fewer reviewers, the same
    /// permission, and no new right to approve one's own call, to amend an argument or to have more calls remembered.
    fn is_reviewed_as_strictly(&self, old: &Self) -> bool {
        let Some(old) = old.reviewers else {
            return self.reviewers.is_none_or(|new| new.amend.is_empty() && new.remember.is_none());
        };
        let was_amendable = |path: &String| old.amend.iter().any(|listed| is_within(path, listed));
        self.reviewers.is_some_and(|new| {
            new.count >= old.count
                && (old.permission.is_none() || new.permission == old.permission)
                && (old.requester == Requester::Admitted || new.requester == old.requester)
                && new.amend.iter().all(was_amendable)
                && new.remember.as_ref().is_none_or(|now| {
                    old.remember.as_ref().is_some_and(|before| {
                        now.nanos() <= before.nanos() && before.by.iter().all(|name| now.by.contains(name))
                    })
                })
        })
    }

    fn name(&self) -> &str {
        self.rule.map_or("approval_required", |rule| &rule.name)
    }

    fn path(&self) -> &'static str {
        match (self.rule, self.kind) {
            (None, _) => "policy.reviewers",
            (_, Effect::Deny) => "policy.deny_if",
            (_, Effect::Hold) => "policy.approval_required_if",
        }
    }

    /// Describes each way in which the guard `new` is written differently from this one.
    fn differences(&self, new: &Self) -> Vec<String> {
        let mut found = Vec::new();
        match (self.kind, new.kind) {
            (Effect::Deny, Effect::Hold) => found.push("asks for approval where it denied".to_owned()),
            (Effect::Hold, Effect::Deny) => found.push("denies where it asked for approval".to_owned()),
            _ => {}
        }
        if let Some((old_rule, new_rule)) = self.rule.zip(new.rule) {
            if self.formula != new.formula || new.has_longer_window {
                found.push(format!("{} → {}", trigger_line(old_rule), trigger_line(new_rule)));
            }
            if old_rule.missing != new_rule.missing {
                found.push(format!("`missing_behavior`: {} → {}", old_rule.missing, new_rule.missing));
            }
            if old_rule.name != new_rule.name {
                found.push(format!("is now {}", backticked(&new_rule.name)));
            }
            if old_rule.reason != new_rule.reason {
                found.push("its reason changed".to_owned());
            }
        }
        if self.reviewers != new.reviewers {
            let who = |reviewers: Option<&Reviewers>| {
                reviewers.map_or_else(|| "any one person".to_owned(), ToString::to_string)
            };
            found.push(format!("{} → {}", who(self.reviewers), who(new.reviewers)));
        }
        found
    }
}

/// `stand_in` gives the condition to translate for a rule, if that is not the rule's own.
fn guards<'b>(
    version: Version<'b>,
    mut translator: Translator<'_>,
    has_blanket: bool,
    stand_in: impl Fn(&Rule, bool) -> Option<Typed>,
) -> Vec<Guard<'b>> {
    let policy = &version.resolved.whole_policy;
    let mut guards = Vec::new();
    for (kind, rules) in [(Effect::Deny, &policy.deny_if), (Effect::Hold, &policy.approval_required_if)] {
        for rule in rules {
            let stand_in = stand_in(rule, kind == Effect::Deny);
            guards.push(Guard {
                rule: Some(rule),
                kind,
                reviewers: rule.reviewers.as_ref(),
                formula: translator.rule(rule, stand_in.as_ref(), kind == Effect::Deny),
                has_longer_window: stand_in.is_some(),
            });
        }
    }
    if has_blanket {
        let reviewers = version.resolved.policy.reviewers.as_ref();
        guards.push(Guard {
            rule: None,
            kind: Effect::Hold,
            reviewers,
            formula: Formula::Constant(Truth::True),
            has_longer_window: false,
        });
    }
    guards
}

/// Whether the values that `search` has chosen so far describe a call that `old` catches, and that no guard
/// in `new` catches as strictly.
fn escapes(search: &Search<'_>, old: &Guard<'_>, new: &[Guard<'_>]) -> Progress {
    let caught = match search.answer(&old.formula, OLD).map(|truth| old.effect(truth)) {
        Err(slot) => return Progress::Needs(slot),
        Ok(None) => return Progress::Failed,
        Ok(Some(effect)) => effect,
    };
    let mut progress = Progress::Met;
    for guard in new.iter().rev() {
        match search.answer(&guard.formula, NEW).map(|truth| guard.effect(truth)) {
            Ok(Some(Effect::Deny)) => return Progress::Failed,
            Ok(Some(Effect::Hold)) if caught == Effect::Hold && guard.is_reviewed_as_strictly(old) => {
                return Progress::Failed;
            }
            Ok(_) => {}
            Err(slot) => progress = Progress::Needs(slot),
        }
    }
    progress
}

/// A grant meets one rule. If two rules that remember become one, a grant for either kind of call covers both.
fn report_merged_grants(old: &[Guard<'_>], new: &[Guard<'_>], changes: &mut Changes<'_>) {
    let remembers = |guard: &&Guard<'_>| guard.reviewers.is_some_and(|own| own.remember.is_some());
    let [old, new] = [old, new].map(|guards| guards.iter().filter(remembers).collect::<Vec<_>>());
    if new.len() < old.len() {
        for guard in new.iter().filter(|guard| old.iter().all(|earlier| earlier.formula != guard.formula)) {
            let message =
                format!("a grant for {} covers calls that took separate grants", backticked(guard.name()));
            changes.add(ChangeClass::Loosened, guard.path(), message);
        }
    }
}

pub(super) fn compare(
    old: Version<'_>,
    new: Version<'_>,
    fact_names: &FactNames,
    uses: &RecordUses<'_>,
    changes: &mut Changes<'_>,
) {
    let mut variables = IndexMap::new();
    // A "blanket" guard is `approval_required: true`. The old version gets one only if the new version has
    // one too, because `capability.rs` already reports switching it off.
    let has_blanket = |version: Version<'_>| {
        version.info.approval_required && version.info.operation() != Operation::Prepare
    };
    let translator =
        Translator { unknowns: Unknowns { variables: &mut variables, version: old, side: OLD }, fact_names };
    let old_guards = guards(old, translator, has_blanket(old) && has_blanket(new), |_, _| None);
    let translator =
        Translator { unknowns: Unknowns { variables: &mut variables, version: new, side: NEW }, fact_names };
    let (old_policy, new_policy) = (&old.resolved.whole_policy, &new.resolved.whole_policy);
    let old_rules: HashMap<_, _> = old_policy.rules().map(|rule| (rule.own_name(), rule)).collect();
    let new_guards = guards(new, translator, has_blanket(new), |rule, denies| {
        with_old_windows((old_policy, old_rules.get(rule.own_name())?), (new_policy, rule), denies, uses)
    });
    report_merged_grants(&old_guards, &new_guards, changes);
    let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
    for (position, guard) in new_guards.iter().enumerate() {
        by_name.entry(guard.rule.map(Rule::own_name)).or_default().push(position);
    }

    let mut search = Search::new(&variables);
    let mut is_successor: Vec<_> = new_guards.iter().map(|guard| guard.rule.is_none()).collect();
    for guard in &old_guards {
        let namesakes = by_name.get(&guard.rule.map(Rule::own_name)).into_iter().flatten();
        let closest = namesakes
            .map(|position| (*position, guard.differences(&new_guards[*position])))
            .min_by_key(|(_, found)| found.len());
        // Most rules are still caught by their own successors, and showing that needs no look at the other rules.
        let successor = closest.as_ref().map_or(&[][..], |(position, _)| &new_guards[*position..=*position]);
        let finding = match search.find(&|search| escapes(search, guard, successor)) {
            Finding::Impossible => Finding::Impossible,
            _ => search.find(&|search| escapes(search, guard, &new_guards)),
        };
        let name = backticked(guard.name());
        let message = match &closest {
            None if new_policy.shadow.iter().any(|(_, rule)| rule.name == guard.name()) => {
                format!("{name}: enforced → shadow")
            }
            None => format!("{name} removed"),
            Some((_, found)) if found.is_empty() => {
                format!("{name}: a value that the schemas now admit gets past it")
            }
            Some((_, found)) => format!("{name}: {}", found.join("; ")),
        };
        closest.iter().for_each(|(position, _)| is_successor[*position] = true);
        match finding {
            Finding::Impossible if closest.is_some_and(|(_, found)| found.is_empty()) => {}
            Finding::Impossible => changes.add(ChangeClass::Compatible, guard.path(), message),
            Finding::GaveUp => changes.add(
                ChangeClass::Loosened,
                guard.path(),
                format!("{message} (too involved to compare)"),
            ),
            Finding::Found(cases) => {
                let example = guard.rule.and_then(|rule| find_example(old, new, rule, &variables, &cases));
                changes.add_with_example(guard.path(), message, example);
            }
        }
    }
    for (guard, _) in new_guards.iter().zip(is_successor).filter(|(_, is_successor)| !is_successor) {
        changes.add(ChangeClass::Compatible, guard.path(), format!("{} added", backticked(guard.name())));
    }
    compare_shadows(old, new, changes);
}

/// A shadow rule decides nothing, so any change to one is compatible.
fn compare_shadows(old: Version<'_>, new: Version<'_>, changes: &mut Changes<'_>) {
    let [old, new] = [old, new].map(|version| {
        version
            .resolved
            .whole_policy
            .shadow
            .iter()
            .map(|(effect, rule)| (&rule.name, (effect, trigger_line(rule))))
    });
    for (name, pair) in paired(old, new) {
        let verb = match pair {
            (None, _) => "added",
            (_, None) => "removed",
            (before, now) if before != now => "changed",
            _ => continue,
        };
        changes.add(
            ChangeClass::Compatible,
            "policy",
            format!("the shadow rule {} {verb}", backticked(name)),
        );
    }
}

//! The schemas of facts and of the caller's attributes. A rule that is spelt the same gives another answer
//! when a default changes, and can miss a value that is new.

use aicf_codegen::__private::resolve::{Fact, Policy, Record, Rule};
use aicf_runtime::__private::tables::Expr;

use super::terms::{FactNames, Terms};
use crate::diff::report::ChangeClass::{Compatible, Loosened};
use crate::diff::report::Changes;
use crate::diff::schemas::{Purpose, Sameness, differences};
use crate::diff::version::Version;

pub(super) fn compare(old: Version<'_>, new: Version<'_>, fact_names: &FactNames, changes: &mut Changes<'_>) {
    let identity =
        |fact: &Fact| (fact.is_attribute, fact_names.key(&fact.name, &fact.full_name()).to_owned());
    let policy = &new.resolved.whole_policy;
    for (position, fact) in policy.facts.iter().enumerate() {
        let mut old_facts = old.resolved.whole_policy.facts.iter();
        let Some(before) = old_facts.find(|before| identity(before) == identity(fact)) else { continue };
        if Sameness::in_effect(old.schemas(), new.schemas()).holds(before.schema, fact.schema) {
            continue;
        }
        let read = places_read(policy, position, fact_names);
        let root = format!("{}.{}", if fact.is_attribute { "caller" } else { "facts" }, fact.full_name());
        let found = differences((old.schemas(), before.schema), (new.schemas(), fact.schema), Purpose::Calls);
        changes.add_differences(&root, found, |difference| {
            let is_read = read.iter().any(|place| difference.is_within(place) || difference.encloses(place));
            if is_read && (difference.is_widening || !difference.is_certain) { Loosened } else { Compatible }
        });
    }
}

/// The places in the fact at `position` whose values the policy reads, such as `.owner.id`.
fn places_read(policy: &Policy, position: usize, fact_names: &FactNames) -> Vec<String> {
    let mut places = Vec::new();
    for typed in policy.rules().filter_map(Rule::when).chain(policy.records().flat_map(Record::expressions)) {
        let terms = Terms { typed, policy, fact_names };
        let mut pending = vec![terms.root()];
        while let Some(id) = pending.pop() {
            match terms.path(id).map(|(start, steps)| (terms.expr(start), steps)) {
                Some((Expr::Fact(read) | Expr::Attribute(read), steps)) if *read as usize == position => {
                    places.push(steps.iter().map(|step| format!(".{step}")).collect());
                }
                Some(_) => {}
                None => pending.extend(terms.operands(id)),
            }
        }
    }
    places
}

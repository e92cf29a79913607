//! Compares the schemas of facts, of the caller's attributes and of an output that is recorded in history.
//! Even an unchanged rule can give another answer when a default changes, or miss a newly allowed value.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use aicf_codegen::__private::resolve::{Condition, Fact};
use aicf_core::tables::FactPart;
use aicf_core::text::backticked;

use super::reads::{Read, Root, reads};
use super::terms::{FactNames, Terms};
use crate::diff::report::ChangeClass::{Compatible, Loosened};
use crate::diff::report::Changes;
use crate::diff::schemas::{Difference, Purpose, Sameness, differences};
use crate::diff::version::Version;

pub(super) fn compare_facts(
    old: Version<'_>,
    new: Version<'_>,
    fact_names: &FactNames,
    changes: &mut Changes<'_>,
) {
    let identity =
        |fact: &Fact| (fact.is_attribute, fact_names.key(&fact.name, &fact.full_name()).to_owned());
    let read = LazyCell::new(|| all_reads(new, fact_names));
    for (position, fact) in new.resolved.whole_policy.facts.iter().enumerate() {
        let mut old_facts = old.resolved.whole_policy.facts.iter();
        let Some(before) = old_facts.find(|before| identity(before) == identity(fact)) else { continue };
        if Sameness::in_effect(old.schemas(), new.schemas()).holds(before.schema, fact.schema) {
            continue;
        }
        let root = format!("{}.{}", if fact.is_attribute { "caller" } else { "facts" }, fact.full_name());
        let found = differences((old.schemas(), before.schema), (new.schemas(), fact.schema), Purpose::Calls);
        changes.add_differences(&root, found, |difference| {
            let may_widen = difference.is_widening || !difference.is_certain;
            if may_widen && reaches(difference, &read, Root::Fact(position)) { Loosened } else { Compatible }
        });
    }
}

/// Reports a changed default in a `recorded` part of the output. A wider output needs no check here, because
/// `capability.rs` reports it as breaking whether it is recorded or not.
pub(super) fn compare_outputs(
    old: Version<'_>,
    new: Version<'_>,
    recorded: &[Read],
    changes: &mut Changes<'_>,
) {
    if !recorded.iter().any(|read| read.root == Root::Output) {
        return;
    }
    let [old, new] = [old, new].map(|version| (version.schemas(), version.resolved.output));
    let mut found = differences(old, new, Purpose::Calls);
    found.retain(|difference| difference.is_about("default") && reaches(difference, recorded, Root::Output));
    if !found.is_empty() {
        changes.add_differences("output", found, |_| Loosened);
    }
}

fn reaches(difference: &Difference, reads: &[Read], root: Root) -> bool {
    reads.iter().any(|read| read.root == root && read.is_reached_by(difference))
}

pub(super) fn all_reads(version: Version<'_>, fact_names: &FactNames) -> Vec<Read> {
    let policy = &version.resolved.whole_policy;
    let in_expressions = policy
        .expressions()
        .flat_map(|typed| reads(Terms { typed, policy, fact_names }, version.schemas(), typed.root()));
    let in_fields = policy.rules().filter_map(|rule| match &rule.condition {
        Condition::Field(field) => Some(Read::whole(Root::Arguments, format!(".{}", field.path.join(".")))),
        _ => None,
    });
    in_expressions.chain(in_fields).collect()
}

/// Reports each part of a fact that reviewers were bound to, and that may now change without a new review.
pub(super) fn compare_volatility(old: Version<'_>, new: Version<'_>, changes: &mut Changes<'_>) {
    fn parts(version: Version<'_>) -> impl Iterator<Item = &FactPart> {
        let policy = &version.info.compiled.policy;

        policy.holding_rules().flat_map(|rule| rule.review.facts.iter())
    }
    let is_freed = |part: &&FactPart| {
        let covers_all = |before: &FactPart| {
            part.volatile.iter().all(|path| before.volatile.iter().any(|earlier| path.starts_with(earlier)))
        };
        !part.volatile.is_empty() && parts(old).any(|before| before.term == part.term && !covers_all(before))
    };
    for term in parts(new).filter(is_freed).map(|part| &part.term).collect::<BTreeSet<_>>() {
        changes.add(
            Loosened,
            "facts",
            format!("`x-volatile` lets {} change after a review", backticked(term)),
        );
    }
}

//! Compares the schemas of facts, of the caller's attributes and of an output that is recorded in history.
//! Even an unchanged rule can give another answer when a default changes, or miss a newly allowed value.

use aicf_codegen::__private::resolve::{Fact, Record, Rule};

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
    let read = all_reads(new, fact_names);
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

fn all_reads(version: Version<'_>, fact_names: &FactNames) -> Vec<Read> {
    let policy = &version.resolved.whole_policy;
    let conditions = policy.rules().filter_map(Rule::when);
    let expressions = conditions.chain(policy.records().flat_map(Record::expressions));
    expressions
        .map(|typed| Terms { typed, policy, fact_names })
        .flat_map(|terms| reads(terms, version.schemas(), terms.root()))
        .collect()
}

//! Whether the new policy still catches every call that the old one caught, however either is spelt.

mod example;
mod facts;
mod formula;
mod letter_case;
mod records;
mod rules;
mod samples;
mod search;
mod terms;
mod translation;

pub(super) use records::report_new_writer;

use super::report::Changes;
use super::version::Version;
use terms::FactNames;

/// Adds the changes, and gives the places in the arguments whose widening the comparison cannot vouch for.
pub(super) fn compare(old: Version<'_>, new: Version<'_>, changes: &mut Changes<'_>) -> Vec<String> {
    let fact_names = FactNames::of([&old.resolved.whole_policy, &new.resolved.whole_policy]);
    records::compare(old, new, &fact_names, changes);
    let mut guarded = rules::compare(old, new, &fact_names, changes);
    guarded.extend(records::places_recorded(new, &fact_names));
    facts::compare(old, new, &fact_names, changes);
    letter_case::compare(old, new, &fact_names, changes);
    guarded
}

//! Whether the new policy still catches every call that the old one caught, however either is spelt.

mod by_value;
mod example;
mod formats;
mod formula;
mod reads;
mod records;
mod rules;
mod sampler;
mod search;
mod sources;
mod terms;
mod translator;
mod unknowns;
mod windows;

pub(super) use reads::Read;
use reads::Root;
pub(super) use records::report_new_writer;
use terms::FactNames;

use super::record_uses::RecordUses;
use super::report::Changes;
use super::version::Version;

/// Adds the policy's changes to `changes`. Returns the parts of the arguments that rules and records read.
pub(super) fn compare(
    old: Version<'_>,
    new: Version<'_>,
    uses: &RecordUses<'_>,
    changes: &mut Changes<'_>,
) -> Vec<Read> {
    let fact_names = FactNames::of([&old.resolved.whole_policy, &new.resolved.whole_policy]);
    records::compare(old, new, &fact_names, uses, changes);
    rules::compare(old, new, &fact_names, uses, changes);
    let recorded = records::recorded(new, &fact_names);
    sources::compare_facts(old, new, &fact_names, changes);
    sources::compare_outputs(old, new, &recorded, changes);
    sources::compare_volatility(old, new, changes);
    formats::compare(old, new, &fact_names, changes);
    let mut guarded = sources::all_reads(new, &fact_names);
    guarded.retain(|read| read.root == Root::Arguments);
    guarded
}

//! Reports strings that conditions see in lower case in one version only.
//!
//! aicf lower-cases a `format: uuid` string only if its schema has no `pattern`, `enum` or `const`. So even
//! narrowing a schema, by adding a `pattern`, can change the value that a rule sees.

use std::collections::BTreeMap;

use aicf_codegen::__private::resolve::{Policy, Record, Rule};
use aicf_core::tables::{Expr, Id, Name};
use aicf_core::text::backticked;

use super::terms::{FactNames, Terms};
use crate::diff::report::ChangeClass::Loosened;
use crate::diff::report::Changes;
use crate::diff::version::Version;

pub(super) fn compare(old: Version<'_>, new: Version<'_>, fact_names: &FactNames, changes: &mut Changes<'_>) {
    let before = lower_cased(&old.resolved.whole_policy, fact_names);
    for (place, is_lower_cased) in lower_cased(&new.resolved.whole_policy, fact_names) {
        if before.get(&place).is_some_and(|was_lower_cased| *was_lower_cased != is_lower_cased) {
            let change = if is_lower_cased { "now" } else { "no longer" };
            changes.add(Loosened, "policy", format!("conditions {change} read {place} in lower case"));
        }
    }
}

/// Each place that the policy reads, and whether it holds uuids.
fn lower_cased(policy: &Policy, fact_names: &FactNames) -> BTreeMap<String, bool> {
    let mut places = BTreeMap::new();
    for typed in policy.rules().filter_map(Rule::when).chain(policy.records().flat_map(Record::expressions)) {
        let terms = Terms { typed, policy, fact_names };
        for id in 0..typed.nodes.len() as Id {
            let Some((start, steps)) = terms.path(id) else { continue };
            let root = match terms.expr(start) {
                Expr::Argument(_) => "args".to_owned(),
                Expr::Name(Name::Output) => "output".to_owned(),
                Expr::Fact(position) | Expr::Attribute(position) => {
                    policy.facts[*position as usize].full_name()
                }
                Expr::Variable(_) if !steps.is_empty() => "item".to_owned(),
                _ => continue,
            };
            let place = backticked(&[vec![root], steps].concat().join("."));
            *places.entry(place).or_default() |= terms.ty(id).holds_uuids();
        }
    }
    places
}

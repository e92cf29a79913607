//! Reports strings that rules or records read with another format than before.
//!
//! A format decides how a string is compared. If `args.to` loses `format: email`, a rule that blocks
//! `kim@example.com` no longer blocks `Kim@example.com`, although the rule's own text is unchanged.

use std::collections::{BTreeMap, BTreeSet};

use aicf_codegen::__private::expression::Type;
use aicf_codegen::__private::resolve::{Condition, FieldCondition, Policy};
use aicf_core::tables::{Expr, Id, Name};
use aicf_core::text::{backticked, listed};

use super::terms::{FactNames, Terms};
use crate::diff::report::ChangeClass::Loosened;
use crate::diff::report::Changes;
use crate::diff::version::Version;

pub(super) fn compare(old: Version<'_>, new: Version<'_>, fact_names: &FactNames, changes: &mut Changes<'_>) {
    let before = formats(&old.resolved.whole_policy, fact_names);
    for (place, now) in formats(&new.resolved.whole_policy, fact_names) {
        if let Some(earlier) = before.get(&place).filter(|earlier| **earlier != now) {
            let [earlier, now] = [earlier, &now].map(|formats| listed(formats.iter().cloned()));
            changes.add(
                Loosened,
                "policy",
                format!("rules read {place} as {now}, where they read it as {earlier}"),
            );
        }
    }
}

/// How rules see a string, or the strings in a list. `None` for other values.
fn reading(ty: &Type) -> Option<String> {
    // A uuid with a `pattern`, an `enum` or a `const` keeps its letter case. Any other is put in lower case.
    match ty.innermost() {
        text if text.is_uuid() => Some("a uuid in lower case".to_owned()),
        text @ Type::Text { meaning: Some(_), .. } => Some(text.to_string()),
        text => text.may_be_text().then(|| "plain text".to_owned()),
    }
}

/// Each string that the policy reads, and how. The items of all lists share the place `item`.
fn formats(policy: &Policy, fact_names: &FactNames) -> BTreeMap<String, BTreeSet<String>> {
    let mut places: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let mut note = |path: Vec<String>, ty: &Type| {
        if let Some(reading) = reading(ty) {
            places.entry(backticked(&path.join("."))).or_default().insert(reading);
        }
    };
    for rule in policy.rules() {
        if let Condition::Field(FieldCondition { path, steps, .. }) = &rule.condition
            && let Some(last) = steps.last()
        {
            note(
                std::iter::once("args").chain(path.iter().map(|name| &**name)).map(str::to_owned).collect(),
                &last.ty,
            );
        }
    }
    for typed in policy.expressions() {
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
            note([vec![root], steps].concat(), terms.ty(id));
        }
    }
    places
}

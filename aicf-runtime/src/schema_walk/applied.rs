//! Which checks apply to which parts of a value.

use std::collections::HashSet;

use aicf_core::json::Json;
use aicf_core::schema::{Validator, tagged_case};
use aicf_core::tables::{Check, Id, Properties, Schemas};

/// Picks the branches of a union that a value is meant for.
pub type Branches = for<'a> fn(&mut Validator<'a>, &[Id], Json<'a>) -> Vec<Id>;

/// Calls `visit` once with each check that applies to each part of `root`. With no `branches`, that is each check
/// that may apply: those of every branch of a union, and of both `then` and `else`.
pub fn for_each_applied<'a>(
    validator: &mut Validator<'a>,
    schema: Id,
    root: Json<'a>,
    branches: Option<Branches>,
    visit: &mut dyn FnMut(&mut Validator<'a>, &'a Check, Json<'a>),
) {
    let tables = validator.tables;
    let mut visited = HashSet::new();
    let mut pending = vec![(schema, root)];
    while let Some((schema, value)) = pending.pop() {
        let checks = &tables.schemas[schema as usize].checks;
        if checks.is_empty() || !visited.insert((schema, value.index())) {
            continue;
        }
        // The items and members that an earlier check of this schema applies to. `unevaluatedItems` and
        // `unevaluatedProperties` skip them.
        let mut taken = HashSet::new();
        for check in checks.iter() {
            visit(validator, check, value);
            let before = pending.len();
            push_applied(validator, check, value, branches, &taken, &mut pending);
            if matches!(checks.last(), Some(Check::UnevaluatedItems(_) | Check::UnevaluatedProperties(_))) {
                taken.extend(pending[before..].iter().map(|(_, part)| part.index()));
            }
        }
    }
}

fn push_applied<'a>(
    validator: &mut Validator<'a>,
    check: &'a Check,
    value: Json<'a>,
    branches: Option<Branches>,
    taken: &HashSet<usize>,
    pending: &mut Vec<(Id, Json<'a>)>,
) {
    match check {
        Check::Properties(Properties { declared, patterns, others, .. }) => {
            for (key, member) in value.members() {
                let before = pending.len();
                let property = declared.iter().find(|property| property.name == key.text());
                pending.extend(property.map(|property| (property.schema, member)));
                let matching = patterns.iter().filter(|(pattern, _)| validator.is_match(*pattern, key));
                pending.extend(matching.map(|(_, schema)| (*schema, member)));
                if pending.len() == before {
                    pending.extend(others.map(|schema| (schema, member)));
                }
            }
        }
        Check::Items { prefix, rest } => {
            pending.extend(prefix.iter().copied().chain(rest.iter().copied().cycle()).zip(value.items()));
        }
        Check::Contains { schema, .. }
        | Check::UnevaluatedItems(schema)
        | Check::UnevaluatedProperties(schema) => {
            let parts = value.items().chain(value.members().map(|(_, member)| member));
            let is_free =
                |part: &Json<'a>| matches!(check, Check::Contains { .. }) || !taken.contains(&part.index());
            let passing = parts
                .filter(is_free)
                .filter(|part| branches.is_none() || validator.revisit::<false>(*schema, *part));
            pending.extend(passing.map(|part| (*schema, part)));
        }
        Check::Also(schema) => pending.push((*schema, value)),
        Check::Dependent(name, schema) => pending.extend(value.get(name).map(|_| (*schema, value))),
        Check::Tagged { tag, cases } => {
            pending.extend(tagged_case(tag, cases, value).map(|case| (case, value)))
        }
        Check::AnyOf(all) | Check::OneOf(all) => {
            let picked = branches.map_or_else(|| all.to_vec(), |branches| branches(validator, all, value));
            pending.extend(picked.into_iter().map(|branch| (branch, value)));
        }
        Check::If { condition, then, otherwise } if branches.is_none() => {
            pending.extend([*condition, *then, *otherwise].map(|schema| (schema, value)));
        }
        Check::If { condition, then, otherwise } => {
            pending.push((
                if validator.revisit::<false>(*condition, value) { *then } else { *otherwise },
                value,
            ));
        }
        _ => {}
    }
}

/// Calls `visit` with each check that a part of the valid value `root` has passed.
pub fn for_each_passing<'a>(
    tables: &'a Schemas,
    schema: Id,
    root: Json<'a>,
    visit: &mut dyn FnMut(&'a Check, Json<'a>),
) {
    let passing: Branches = |validator, branches, value| {
        branches.iter().copied().filter(|branch| validator.revisit::<false>(*branch, value)).collect()
    };
    let validator = &mut Validator::new(tables, root);
    for_each_applied(validator, schema, root, Some(passing), &mut |_, check, value| visit(check, value));
}

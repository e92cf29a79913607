//! Dropping filler nulls. A model that must write every property puts null in an optional one that it means
//! to leave out, so `{"id": 7, "note": null}` stands for `{"id": 7}` if `note` does not admit null.

use std::collections::HashSet;

use aicf_core::json::{Document, Json, build_json};
use aicf_core::schema::Validator;
use aicf_core::tables::{Check, Id, Properties, Schemas};

use super::applied::{Branches, for_each_applied};

/// A copy of `root` without its filler nulls, or `None` if it has none.
pub fn without_filler_nulls(tables: &Schemas, schema: Id, root: Json<'_>) -> Option<Document<'static>> {
    let mut validator = Validator::new(tables, root);
    validator.skips_filler_nulls = true;
    let mut dropped = HashSet::new();
    let meant: Branches =
        |validator, branches, value| meant_branch(validator, branches, value).into_iter().collect();
    for_each_applied(&mut validator, schema, root, Some(meant), &mut |validator, check, value| {
        let Check::Properties(Properties { declared, .. }) = check else { return };
        for (key, member) in value.members().filter(|(_, member)| member.is_null()) {
            let property = declared.iter().find(|property| property.name == key.text());
            if property.is_some_and(|property| validator.is_filler_null(property, member)) {
                dropped.insert(key.index());
            }
        }
    });
    let keep = |key: Json<'_>| !dropped.contains(&key.index());
    (!dropped.is_empty()).then(|| build_json(|out| out.copy(root, &keep)))
}

/// The branch of a union that the model wrote `value` for. A provider's strict mode makes the model write
/// exactly one branch's properties, so among the branches that `value` passes, this picks the one that
/// declares most of its keys. If `value` passes none, a branch of the right type is still picked, so that the
/// filler nulls are dropped and the error message names only the real mistakes.
fn meant_branch<'a>(validator: &mut Validator<'a>, branches: &[Id], value: Json<'a>) -> Option<Id> {
    let tables = validator.tables;
    let declared_keys = |branch: Id| {
        let declared = tables.schemas[branch as usize].checks.iter().flat_map(|check| match check {
            Check::Properties(Properties { declared, .. }) => &declared[..],
            _ => &[],
        });
        declared.filter(|property| value.get(&property.name).is_some()).count()
    };
    let plausible = branches
        .iter()
        .rev()
        .filter(|branch| tables.schemas[**branch as usize].types.overlaps(value.types()));
    plausible
        .copied()
        .max_by_key(|branch| (validator.revisit::<false>(*branch, value), declared_keys(*branch)))
}

#[cfg(test)]
mod tests {
    use aicf_core::json::{Types, parse_json};
    use aicf_core::schema::is_valid;
    use aicf_core::tables::{Property, Schema};

    use super::*;

    #[test]
    fn only_a_null_that_an_optional_property_refuses_is_dropped() {
        let property =
            |name: &'static str, schema, required| Property { name: name.into(), schema, required };
        let declared =
            vec![property("id", 2, true), property("note", 2, false), property("any", Schema::ANY, false)];
        let members =
            Properties { declared: declared.into(), required: 1, patterns: Vec::new().into(), others: None };
        let row = |types, checks: Vec<Check>| Schema { types, checks: checks.into() };
        let mut rows = [Types::ALL, Types::NONE, Types::STRING].map(|types| row(types, Vec::new())).to_vec();
        rows.push(row(Types::OBJECT, vec![Check::Properties(members)]));
        let tables = Schemas::new(rows.into(), Vec::new().into(), Vec::new().into(), Vec::new().into(), None);

        let written = parse_json(r#"{"id":"a","note":null,"any":null}"#).unwrap();
        assert!(!is_valid(&tables, 3, written.root()));
        let meant = without_filler_nulls(&tables, 3, written.root()).unwrap();
        assert_eq!(meant.root().to_text(), r#"{"id":"a","any":null}"#);
        assert!(is_valid(&tables, 3, meant.root()));
        assert!(without_filler_nulls(&tables, 3, parse_json(r#"{"id":null}"#).unwrap().root()).is_none());
    }
}

//! Undoing OpenAI's strict form, in which a model writes null for an optional property that it
//! means to leave out.

use std::collections::HashSet;

use super::applied::Branches;
use super::validator::Validator;
use crate::json::{Document, Json};
use crate::tables::{Check, Id, Properties, Property, Schemas};

/// A copy of `root` without those nulls, if it has any.
pub(crate) fn without_strict_nulls(
    tables: &Schemas,
    schema: Id,
    root: Json<'_>,
) -> Option<Document<'static>> {
    let mut validator = Validator::new(tables, root);
    validator.skips_strict_nulls = true;
    let mut dropped = HashSet::new();
    let meant: Branches =
        |validator, branches, value| validator.meant_branch(branches, value).into_iter().collect();
    validator.for_each_applied(schema, root, meant, &mut |validator, check, value| {
        let Check::Properties(Properties { declared, .. }) = check else { return };
        for (key, member) in value.members().filter(|(_, member)| member.is_null()) {
            let property = declared.iter().find(|property| property.name == key.text());
            if property.is_some_and(|property| validator.is_strict_null(property, member)) {
                dropped.insert(key.index());
            }
        }
    });
    let keep = |key: Json<'_>| !dropped.contains(&key.index());
    (!dropped.is_empty()).then(|| Document::build(|out| out.copy(root, &keep)))
}

impl<'a> Validator<'a> {
    pub(super) fn is_strict_null(&mut self, property: &Property, value: Json<'a>) -> bool {
        value.is_null() && !property.required && !self.revisit::<false>(property.schema, value)
    }

    /// The branch that the model wrote `value` for. Strict mode makes it write exactly one branch's
    /// properties, so among those that fit, the one that declares most of the keys is meant. If none
    /// fits, one of the right type still spares the model complaints about its nulls.
    fn meant_branch(&mut self, branches: &[Id], value: Json<'a>) -> Option<Id> {
        let tables = self.tables;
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
            .max_by_key(|branch| (self.revisit::<false>(*branch, value), declared_keys(*branch)))
    }
}

//! The variables that the formulas of both versions share, and the values that each version admits for them.

use aicf_codegen::__private::expression::Type;
use aicf_codegen::__private::schema::Keyword;
use aicf_core::json::Number;
use aicf_core::tables::{Bound, Meaning};
use indexmap::IndexMap;

use super::formula::{Case, Formula, Range, Source, Test, Variable, VariableId};
use super::terms::kind_of;
use crate::diff::version::Version;

pub const OLD: usize = 0;
pub const NEW: usize = 1;

/// The shared variables, as one version adds to them.
pub struct Unknowns<'t> {
    pub variables: &'t mut IndexMap<String, Variable>,
    pub version: Version<'t>,
    pub side: usize,
}

pub fn range_of(ty: &Type, is_optional: bool) -> Range {
    let allowed =
        if let Type::Text { allowed: Some(allowed), .. } = ty { Some(allowed.to_vec()) } else { None };
    Range { is_optional, kind: kind_of(ty), allowed, ..Range::default() }
}

impl Unknowns<'_> {
    pub fn variable(&mut self, key: String, source: Source, mut range: Range) -> VariableId {
        if let Source::Argument(path) | Source::ValueOf(Meaning::Decimal, path) = &source {
            range.bounds = self.bounds(path);
        }
        let entry = self.variables.entry(key);
        let id = entry.index();
        let variable = entry.or_insert_with(|| Variable {
            source,
            ranges: [None, None],
            constants: Default::default(),
            quantifier: None,
        });
        let known = variable.ranges[self.side].get_or_insert_with(|| range.clone());
        known.is_optional |= range.is_optional;
        known.can_fail |= range.can_fail;
        id
    }

    /// The schema's numeric limits on the argument at `path`. Empty if the argument has several alternative
    /// schemas, as in a union.
    fn bounds(&self, path: &[String]) -> Vec<(Bound, Number)> {
        let schemas = self.version.schemas();
        let mut places = vec![vec![self.version.resolved.input]];
        for (depth, name) in path.iter().enumerate() {
            places = schemas.property(&places, name, depth == 0).places;
        }
        let [only] = &places[..] else { return Vec::new() };
        let limit = |keyword: &Keyword| match keyword.on_numbers() {
            Keyword::Bound(bound, limit) => Some((*bound, *limit)),
            _ => None,
        };
        schemas.merge(only).each_keyword().filter_map(limit).collect()
    }

    pub fn test(&mut self, variable: VariableId, test: Test) -> Formula {
        let constants = &mut self.variables[variable].constants;
        match &test {
            Test::IsPresent => {}
            Test::Compare { limit, .. } => constants.extend([Case::Number(*limit)]),
            Test::Among { constants: own, .. } => constants.extend(own.iter().cloned()),
        }
        Formula::Test(variable, test)
    }
}

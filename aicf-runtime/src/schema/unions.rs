//! The checks that choose among branches, and explaining why none fits.

use super::Violation;
use super::validator::Validator;
use super::violation::Fault;
use crate::json::{Json, Types, same_bytes};
use crate::tables::{Id, Text};

/// How many of a union's branches a summary mentions.
const SUMMARIZED_BRANCHES: usize = 4;

/// The schema of the case that `object` names under `tag`.
#[inline]
pub(super) fn tagged_case(tag: &str, cases: &[(Text, Id)], object: Json<'_>) -> Option<Id> {
    let name = object.get(tag)?.as_bytes()?;
    cases.iter().find(|(case, _)| same_bytes(case.as_bytes(), name)).map(|(_, schema)| *schema)
}

impl<'a> Validator<'a> {
    #[inline(never)]
    pub(super) fn any_of<const REPORT: bool>(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        branches.iter().any(|branch| self.revisit::<false>(*branch, value))
            || REPORT && self.explain_union(branches, value)
    }

    #[inline(never)]
    pub(super) fn one_of<const REPORT: bool>(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        let mut matching =
            branches.iter().enumerate().filter(|(_, branch)| self.revisit::<false>(**branch, value));
        match (matching.next(), matching.next()) {
            (Some(_), None) => true,
            (Some((_, first)), Some((_, second))) => {
                self.fail::<REPORT>(value, Fault::Ambiguous(*first, *second))
            }
            (None, _) => REPORT && self.explain_union(branches, value),
        }
    }

    #[inline(never)]
    pub(super) fn tagged<const REPORT: bool>(
        &mut self,
        tag: &str,
        cases: &[(Text, Id)],
        object: Json<'a>,
    ) -> bool {
        match tagged_case(tag, cases, object) {
            Some(schema) => self.revisit::<REPORT>(schema, object),
            None => self.fail::<REPORT>(object.get(tag).unwrap_or(object), Fault::Tag { tag, cases, object }),
        }
    }

    /// Reports that no branch fits, in terms of the branches of the value's own type.
    #[cold]
    fn explain_union(&mut self, branches: &[Id], value: Json<'a>) -> bool {
        let types = |branch: &Id| self.tables.schemas[*branch as usize].types;
        let plausible: Vec<Id> =
            branches.iter().filter(|branch| types(branch).overlaps(value.types())).copied().collect();
        match plausible[..] {
            [] => {
                let expected = branches.iter().fold(Types::NONE, |all, branch| all | types(branch));
                self.fail::<true>(value, Fault::Types(expected))
            }
            [only] => self.revisit::<true>(only, value),
            _ => {
                // Summaries of summaries would multiply, and nobody could read them.
                let shown = if self.open_summaries == 0 { SUMMARIZED_BRANCHES } else { 0 };
                let causes = plausible
                    .iter()
                    .take(shown)
                    .filter_map(|branch| self.first_violation(*branch, value))
                    .collect();
                self.fail::<true>(value, Fault::NoBranch { causes, branches: plausible.len() })
            }
        }
    }

    /// The first fault of `value` under `schema`, placed relative to `value` and not recorded.
    pub(super) fn first_violation(&mut self, schema: Id, value: Json<'a>) -> Option<Violation> {
        let found = std::mem::take(&mut self.found);
        let room = std::mem::replace(&mut self.room, 1);
        self.open_summaries += 1;
        self.revisit::<true>(schema, value);
        self.open_summaries -= 1;
        self.room = room;
        Some(std::mem::replace(&mut self.found, found).pop()?.placed_in(value))
    }
}

//! The checks on an array's items.

use std::collections::HashSet;

use super::validator::Validator;
use super::violation::Fault;
use crate::json::Json;
use crate::tables::Id;

impl<'a> Validator<'a> {
    #[inline(never)]
    pub(super) fn items<const REPORT: bool>(
        &mut self,
        prefix: &[Id],
        rest: Option<Id>,
        array: Json<'a>,
    ) -> bool {
        let mut is_valid = true;
        for (position, item) in array.items().enumerate() {
            let Some(schema) = prefix.get(position).copied().or(rest) else { break };
            if !self.descend::<REPORT>(schema, item) {
                is_valid = false;
                if self.stops::<REPORT>() {
                    break;
                }
            }
        }
        is_valid
    }

    #[inline(never)]
    pub(super) fn count_valid(&mut self, schema: Id, array: Json<'a>) -> usize {
        array.items().filter(|item| self.revisit::<false>(schema, *item)).count()
    }

    #[inline(never)]
    pub(super) fn unique_items<const REPORT: bool>(&mut self, array: Json<'a>) -> bool {
        let repeated = if array.count() <= 16 {
            let is_repeated = |(position, item): &(usize, Json<'a>)| {
                array.items().take(*position).any(|earlier| earlier == *item)
            };
            array.items().enumerate().find(is_repeated).map(|(_, item)| item)
        } else {
            let mut seen = HashSet::with_capacity(array.count());
            array.items().find(|item| !seen.insert(*item))
        };
        repeated.is_none_or(|item| self.fail::<REPORT>(item, Fault::Repeated))
    }
}

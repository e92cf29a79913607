//! `unevaluatedItems` and `unevaluatedProperties`.

use std::collections::HashSet;

use super::unions::tagged_case;
use super::validator::Validator;
use super::violation::Fault;
use crate::json::Json;
use crate::tables::{Check, Id, Properties, Schema};

impl<'a> Validator<'a> {
    /// Applies `schema` to the children of `container` that `siblings` do not evaluate.
    #[inline(never)]
    pub(super) fn unevaluated<const REPORT: bool>(
        &mut self,
        schema: Id,
        siblings: &'a [Check],
        container: Json<'a>,
    ) -> bool {
        let evaluated = self.evaluated(siblings, container);
        let items = container.items().map(|item| (None, item));
        let children = items.chain(container.members().map(|(key, value)| (Some(key), value)));
        let mut is_valid = true;
        for ((key, child), _) in children.zip(evaluated).filter(|(_, evaluated)| !evaluated) {
            is_valid &= match key {
                Some(key) if schema == Schema::NEVER => {
                    self.fail::<REPORT>(container, Fault::Unevaluated(key))
                }
                _ => self.revisit::<REPORT>(schema, child),
            };
            if !is_valid && self.stops::<REPORT>() {
                break;
            }
        }
        is_valid
    }

    /// For each child, whether `own` or a schema that applies in their place evaluates it.
    fn evaluated(&mut self, own: &'a [Check], container: Json<'a>) -> Vec<bool> {
        let mut evaluated = vec![false; container.count()];
        let mut pending: Vec<Id> = Vec::new();
        let mut visited = HashSet::new();
        for check in own
            .iter()
            .filter(|check| !matches!(check, Check::UnevaluatedItems(_) | Check::UnevaluatedProperties(_)))
        {
            self.mark(check, container, &mut evaluated, &mut pending);
        }
        while let Some(schema) = pending.pop() {
            if visited.insert(schema) && self.revisit::<false>(schema, container) {
                for check in self.tables.schemas[schema as usize].checks.iter() {
                    self.mark(check, container, &mut evaluated, &mut pending);
                }
            }
        }
        evaluated
    }

    /// Marks the children that `check` evaluates, and queues the schemas that count if they pass.
    fn mark(&mut self, check: &'a Check, container: Json<'a>, evaluated: &mut [bool], pending: &mut Vec<Id>) {
        match check {
            Check::Items { rest: Some(_), .. } | Check::UnevaluatedItems(_) if container.is_array() => {
                evaluated.fill(true)
            }
            Check::Properties(Properties { others: Some(_), .. }) | Check::UnevaluatedProperties(_)
                if container.is_object() =>
            {
                evaluated.fill(true)
            }
            Check::Items { prefix, .. } if container.is_array() => {
                evaluated.iter_mut().take(prefix.len()).for_each(|mark| *mark = true)
            }
            Check::Contains { schema, .. } => {
                for (mark, item) in evaluated.iter_mut().zip(container.items()) {
                    *mark |= self.revisit::<false>(*schema, item);
                }
            }
            Check::Properties(Properties { declared, patterns, .. }) => {
                for (mark, (key, _)) in evaluated.iter_mut().zip(container.members()) {
                    *mark |= declared.iter().any(|property| property.name == key.text())
                        || patterns.iter().any(|(pattern, _)| self.is_match(*pattern, key));
                }
            }
            Check::Also(schema) => pending.push(*schema),
            Check::Dependent(name, schema) if container.get(name).is_some() => pending.push(*schema),
            Check::AnyOf(branches) | Check::OneOf(branches) => pending.extend(branches.iter()),
            Check::Tagged { tag, cases } => pending.extend(tagged_case(tag, cases, container)),
            Check::If { condition, then, .. } if self.revisit::<false>(*condition, container) => {
                pending.extend([condition, then])
            }
            Check::If { otherwise, .. } => pending.push(*otherwise),
            _ => {}
        }
    }
}

//! Taking unions apart into the alternatives that they allow.

use std::collections::HashSet;

use aicf_core::json::Types;
use indexmap::IndexMap;

use super::{Combinator, Keyword, Merged, Node, NodeId};

/// Nested unions multiply their alternatives, and a schema with more than this many is not taken apart. A
/// longer `anyOf` would also be more than the providers' strict modes can compile.
pub const MAX_ALTERNATIVES: usize = 256;
const MAX_CONSTANTS: usize = 2000;

/// One way to satisfy a schema: a single type, with a branch chosen in each union that shapes it.
#[derive(Clone)]
pub struct Alternative<'m> {
    pub merged: Merged<'m>,
    /// The branches that were chosen, outermost first.
    pub branches: Vec<NodeId>,
}

impl Alternative<'_> {
    /// The alternatives by their JSON type, with all numbers as one.
    pub fn by_kind(alternatives: &[Self]) -> IndexMap<Types, Vec<Self>> {
        let mut kinds: IndexMap<_, Vec<_>> = IndexMap::new();
        for alternative in alternatives {
            let types = alternative.merged.types;
            kinds
                .entry(if types.overlaps(Types::NUMBER) { Types::NUMBER } else { types })
                .or_default()
                .push(alternative.clone());
        }
        kinds
    }
}

/// A required string property whose value tells the objects of a union apart, such as `kind: cat`.
pub struct Discriminator<'m> {
    pub tag: &'m str,
    /// For each object, the values of `tag` that select it.
    pub cases: Vec<Vec<&'m str>>,
}

impl<'m> Discriminator<'m> {
    pub fn of(objects: &[&Merged<'m>]) -> Option<Self> {
        if objects.len() < 2 || objects.iter().any(|object| object.types != Types::OBJECT) {
            return None;
        }
        let shapes: Vec<_> =
            objects.iter().map(|object| (object, object.properties(), object.required())).collect();
        let (_, candidates, _) = shapes.first()?;
        candidates.keys().find_map(|tag| {
            let mut seen = HashSet::new();
            let cases = shapes.iter().map(|(object, properties, required)| {
                if !required.contains(tag) {
                    return None;
                }
                let property = object.model.merge(properties.get(tag)?);
                property.strings().filter(|strings| {
                    property.types == Types::STRING && strings.iter().all(|string| seen.insert(*string))
                })
            });
            Some(Self { tag, cases: cases.collect::<Option<_>>()? })
        })
    }
}

impl<'m> Merged<'m> {
    /// Whether `keyword` is a union one of whose branches has been chosen.
    pub fn is_settled(&self, keyword: &Keyword) -> bool {
        matches!(keyword, Keyword::Combine(_, branches) if branches.iter().any(|branch| self.member_set.contains(branch)))
    }

    /// The branches of the first union that decides the value's shape and has no branch chosen yet. A union
    /// that only constrains an object's own properties, such as "either `email` or `phone`", is skipped.
    fn shaping_union(&self) -> Option<&'m [NodeId]> {
        self.each_keyword().find_map(|keyword| {
            let Keyword::Combine(Combinator::AnyOf | Combinator::OneOf, branches) = keyword else {
                return None;
            };
            let only_constrains = || {
                let own = self.properties();
                let adds_none =
                    |(name, schemas): (&&str, &Vec<NodeId>)| own.contains_key(name) || schemas.is_empty();
                self.types - Types::NULL == Types::OBJECT
                    && !own.is_empty()
                    && self.model.mentions(branches).iter().all(adds_none)
            };
            (!self.is_settled(keyword) && !only_constrains()).then_some(&branches[..])
        })
    }

    /// Each way to satisfy these schemas, or `None` if there are too many. `is_whole` says which
    /// schemas not to take apart any further.
    pub fn alternatives(&self, is_whole: impl Fn(&Merged<'m>) -> bool) -> Option<Vec<Alternative<'m>>> {
        let mut found = Vec::new();
        let mut pending = vec![Alternative { merged: self.clone(), branches: Vec::new() }];
        // An enum with a description for each value is written as one long union of `const`s. Such a union
        // multiplies nothing, so each `const` raises the limit.
        let is_constant = |branch: &NodeId| {
            self.model[*branch].keywords.iter().any(|keyword| matches!(keyword, Keyword::Const(_)))
        };
        let nested = self.model.reachable(&self.conditionals(), Node::in_place_children);
        let limit = MAX_ALTERNATIVES + nested.into_iter().filter(is_constant).count().min(MAX_CONSTANTS);
        let mut fuel = 4 * limit;
        while let Some(next) = pending.pop() {
            if is_whole(&next.merged) {
                found.push(next);
            } else if let Some(branches) = next.merged.shaping_union() {
                fuel = fuel.checked_sub(branches.len())?;
                let choose = |branch: &NodeId| {
                    let mut chosen = next.clone();
                    chosen.merged.add(*branch);
                    chosen.branches.push(*branch);
                    chosen
                };
                pending.extend(
                    branches.iter().rev().map(choose).filter(|chosen| chosen.merged.types != Types::NONE),
                );
            } else if next.merged.types.split().nth(1).is_none() {
                found.extend((next.merged.types != Types::NONE).then_some(next));
            } else {
                found.extend(next.merged.types.split().map(|(_, types)| Alternative {
                    merged: next.merged.narrowed(types),
                    branches: next.branches.clone(),
                }));
            }
        }
        (found.len() <= limit).then_some(found)
    }
}

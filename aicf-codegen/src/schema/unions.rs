//! Taking unions apart into the alternatives that they allow.

use std::collections::HashSet;

use aicf_runtime::__private::tables::Types;

use indexmap::IndexMap;

use super::{Combinator, Keyword, Merged, NodeId, Others};

/// Nested unions multiply, and past this many alternatives they are left whole.
const MAX_ALTERNATIVES: usize = 256;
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

/// A required property whose strings tell objects apart.
pub struct Discriminator<'m> {
    pub tag: &'m str,
    /// For each object, the strings that stand for it.
    pub cases: Vec<Vec<&'m str>>,
}

impl<'m> Discriminator<'m> {
    pub fn of(objects: &[&Merged<'m>]) -> Option<Self> {
        let shapes: Vec<_> =
            objects.iter().map(|object| (object, object.properties(), object.required())).collect();
        let (_, candidates, _) = shapes
            .first()
            .filter(|_| objects.len() > 1 && objects.iter().all(|object| object.types == Types::OBJECT))?;
        candidates.keys().find_map(|tag| {
            let mut seen = HashSet::new();
            let cases = shapes.iter().map(|(object, properties, required)| {
                let property = object.model.merge(properties.get(tag).filter(|_| required.contains(tag))?);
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

    /// The first open union that shapes the value. One that only constrains an object's own
    /// properties, such as "either `email` or `phone`", does not.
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
        let (mut found, mut pending) =
            (Vec::new(), vec![Alternative { merged: self.clone(), branches: Vec::new() }]);
        // A documented enum is one long union of constants, which multiplies nothing.
        let is_constant = |branch: &NodeId| {
            self.model[*branch].keywords.iter().any(|keyword| matches!(keyword, Keyword::Const(_)))
        };
        let nested = self.model.reachable(&self.conditionals(), super::Node::in_place_children);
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

    /// The outermost member that `is_candidate` and that says all there is to say about the value, such as
    /// the definition behind a bare `$ref`.
    pub fn defining_member(&self, is_candidate: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut candidates = self.members.iter().copied().filter(|id| is_candidate(*id)).peekable();
        candidates.peek()?;
        let constraining = self.constraining_members();
        candidates.find(|id| {
            let own = self.model.merge(&[*id]);
            constraining.iter().all(|member| own.member_set.contains(member))
        })
    }

    /// Whether it is plain that no value passes both, going by types, listed values and required properties.
    /// `other` may be of another model.
    pub fn is_disjoint_from(&self, other: &Merged<'_>) -> bool {
        let by_value = |left: &Merged<'_>, right: &Merged<'_>| {
            let values = left.values().zip(right.values());
            !left.types.overlaps(right.types)
                || values.is_some_and(|(left, right)| {
                    !left.iter().any(|value| right.iter().any(|other| other == value))
                })
        };
        let by_property = |demanding: &Merged<'_>, other: &Merged<'_>| {
            let (own, others) = (demanding.properties(), other.properties());
            demanding.required().iter().any(|name| match others.get(name) {
                Some(ids) => own
                    .get(name)
                    .is_some_and(|own| by_value(&demanding.model.merge(own), &other.model.merge(ids))),
                None => other.others() == Others::Forbidden && other.conditionals().is_empty(),
            })
        };
        by_value(self, other)
            || self.types & other.types == Types::OBJECT
                && (by_property(self, other) || by_property(other, self))
    }

    /// The members that some value could fail, in order.
    pub fn asserting_members(&self) -> Vec<NodeId> {
        let assertions =
            self.keywords.iter().filter(|(_, keyword)| !keyword.is_annotation() && !self.is_settled(keyword));
        let mut members: Vec<_> = assertions.map(|(member, _)| *member).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// The members that say something about the value's shape or range. Two places that have the same
    /// ones, whatever references lie between, hold the same thing.
    pub fn constraining_members(&self) -> Vec<NodeId> {
        let mut members = self.asserting_members();
        // `type` beside a `$ref` adds nothing that `types` does not say.
        let only_has_type = |member: &NodeId| {
            self.model[*member].keywords.iter().all(|keyword| {
                keyword.is_annotation() || matches!(keyword, Keyword::Type(_) | Keyword::Ref(_))
            })
        };
        if !members.iter().all(only_has_type) {
            members.retain(|member| !only_has_type(member));
        }
        members
    }
}

//! Comparing merged schemas: which members define a value, and whether two schemas share no value.

use aicf_core::json::Types;

use super::{Keyword, Merged, NodeId, Others};

impl Merged<'_> {
    /// The outermost of the merged schemas that passes `is_candidate` and, with the schemas that it refers
    /// to, holds every constraint on the value. An example is the definition behind a bare `$ref`.
    pub fn defining_member(&self, is_candidate: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let mut candidates = self.members.iter().copied().filter(|id| is_candidate(*id)).peekable();
        candidates.peek()?;
        let constraining = self.constraining_members();
        candidates.find(|id| {
            let own = self.model.merge(&[*id]);
            constraining.iter().all(|member| own.member_set.contains(member))
        })
    }

    /// Whether no value can pass both `self` and `other`, going only by types, `enum`, `const` and required
    /// properties. `false` can also mean "unknown". `other` may belong to another `Model`.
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

    /// The merged schemas that have a keyword that some value could fail, sorted by id.
    pub fn asserting_members(&self) -> Vec<NodeId> {
        let assertions =
            self.keywords.iter().filter(|(_, keyword)| !keyword.is_annotation() && !self.is_settled(keyword));
        let mut members: Vec<_> = assertions.map(|(member, _)| *member).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    /// The merged schemas that constrain the value's shape or range. Two values for which this list is the
    /// same have the same constraints, whichever `$ref`s led to them.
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

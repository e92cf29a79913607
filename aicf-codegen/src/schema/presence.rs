//! Where it matters whether a property is there, and not only what it holds.

use super::{Applicator, Count, Keyword, Merged, Node, NodeId};

impl<'m> Merged<'m> {
    /// Says of a property whether adding or removing it could change the object's validity, as in
    /// "either this or that". `shadows` are other schemas that the object may be held against.
    pub fn presence_matters(&self, shadows: &[NodeId]) -> impl Fn(&str) -> bool + use<'m> {
        let (model, conditionals) = (self.model, self.conditionals());
        let mut sensitive = model.mentions(&[&conditionals, shadows].concat());
        let dependencies = self.each_keyword().filter(|keyword| {
            matches!(keyword, Keyword::DependentRequired(_) | Keyword::DependentSchemas(_))
        });
        sensitive.extend(dependencies.flat_map(Keyword::mentions).map(|(name, _)| (name, Vec::new())));
        let counts_members = |node: &Node| {
            node.count(Count::MaxProperties).is_some()
                || node.keywords.iter().any(|keyword| keyword.values().is_some())
        };
        let closes = |node: &Node| node.applied(Applicator::AdditionalProperties).is_some();
        let mut uncertain =
            model.reachable(&conditionals, Node::in_place_children).into_iter().map(|id| &model[id]);
        let is_rigid =
            self.nodes().any(counts_members) || uncertain.any(|node| counts_members(node) || closes(node));
        move |name| is_rigid || sensitive.contains_key(name)
    }
}

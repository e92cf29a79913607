//! Making `minimum`, `maximum` and `multipleOf` apply to strings of `format: decimal`.
//!
//! The format and the limit need not stand in one schema. `{$ref: money.yaml, maximum: 500}` has them apart, and
//! so does a limit under `then` on a property that is declared outside it.

use std::collections::HashSet;

use super::{Applicator, Keyword, Model, Node, NodeId};

const MAX_GROUPS: usize = 100_000;

/// Adds a [`Keyword::OfDecimal`] for each limit that can meet a decimal.
pub(super) fn mark_limits(model: &mut Model) {
    let is_decimal = |keyword: &Keyword| matches!(keyword, Keyword::Format(format) if format == "decimal");
    if !model.nodes.iter().flat_map(|node| &node.keywords).any(is_decimal) {
        return;
    }
    // Each group holds schemas that can apply to one and the same value.
    let mut pending: Vec<Vec<NodeId>> = (0..model.nodes.len()).map(|id| vec![id]).collect();
    let mut seen = HashSet::new();
    let mut marked = HashSet::new();
    while let Some(roots) = pending.pop() {
        let group: Vec<_> = model.reachable(&roots, Node::in_place_children).into_iter().collect();
        if group.iter().flat_map(|id| &model[*id].keywords).any(is_decimal) {
            marked.extend(group.iter().copied());
        }
        let items = group.iter().filter_map(|id| model[*id].applied(Applicator::Items)).collect();
        for mut inner in model.mentions(&roots).into_values().chain([items]) {
            inner.sort_unstable();
            inner.dedup();
            // Unions that lead back to themselves could otherwise make a group of every subset of the schemas.
            if inner.len() > 1 && seen.len() < MAX_GROUPS && seen.insert(inner.clone()) {
                pending.push(inner);
            }
        }
    }
    for id in marked {
        let keywords = &mut model.nodes[id].keywords;
        let of_decimal = |keyword: &Keyword| match *keyword {
            Keyword::Bound(bound, limit) => Some(Keyword::OfDecimal(Box::new(Keyword::Bound(bound, limit)))),
            Keyword::MultipleOf(step) => Some(Keyword::OfDecimal(Box::new(Keyword::MultipleOf(step)))),
            _ => None,
        };
        let added: Vec<_> = keywords.iter().filter_map(of_decimal).collect();
        keywords.extend(added);
    }
}

//! Choosing which schemas stay behind a `$ref`. All others are inlined, since some clients drop a tool
//! that has one.

use std::collections::BTreeMap;

use crate::names::{Namespace, pascal};
use crate::schema::{Keyword, Model, Node, NodeId};

/// Inlining stops at this depth, so that the result stays within what JSON parsers take.
const MAX_INLINE_DEPTH: usize = 32;
/// Inlining may grow a schema to `MAX_GROWTH` times its `weight`, plus `ALLOWANCE`. Beyond that, every schema
/// that is used more than once stays in `$defs`.
const MAX_GROWTH: usize = 4;
const ALLOWANCE: usize = 2000;

/// The schemas below one root that go into `$defs`, with their names there.
pub struct References {
    pub root: NodeId,
    pub(super) kept: BTreeMap<NodeId, String>,
    /// The weight of all the schemas, each counted once.
    pub(super) weight: usize,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    uses: usize,
    is_done: bool,
    is_kept: bool,
    inlined_weight: usize,
    inlined_depth: usize,
}

/// An estimate of the size of a node's own JSON text, without its subschemas.
fn weight(node: &Node) -> usize {
    let text = |keyword: &Keyword| match keyword {
        Keyword::Description(text) => text.len() / 64,
        _ => keyword.values().map_or(0, |values| values.len() / 4),
    };
    1 + node.keywords.iter().map(text).sum::<usize>()
}

impl References {
    pub fn new(model: &Model, root: NodeId) -> Self {
        let mut visits: BTreeMap<NodeId, Visit> = BTreeMap::new();
        let mut stack = vec![(root, false)];
        let mut total = 0;
        while let Some((id, is_leaving)) = stack.pop() {
            if is_leaving {
                let inlined = model[id].children().map(|child| visits[&child]).filter(|child| !child.is_kept);
                let (below, depth) = inlined.fold((0, 0), |(sum, depth): (usize, _), child| {
                    (sum.saturating_add(child.inlined_weight), child.inlined_depth.max(depth))
                });
                let visit = visits.entry(id).or_default();
                let is_kept = visit.is_kept || depth >= MAX_INLINE_DEPTH;
                *visit = Visit {
                    is_done: true,
                    is_kept,
                    inlined_weight: below.saturating_add(weight(&model[id])),
                    inlined_depth: depth + 1,
                    ..*visit
                };
                total += weight(&model[id]);
                continue;
            }
            let visit = visits.entry(id).or_default();
            visit.uses += 1;
            if visit.uses == 1 {
                stack.push((id, true));
                stack.extend(model[id].children().map(|child| (child, false)));
            } else if !visit.is_done {
                // The schema contains itself, so it cannot be inlined.
                visit.is_kept = true;
            }
        }
        let inlined = visits
            .iter()
            .filter(|(id, visit)| visit.is_kept || **id == root)
            .fold(0, |sum: usize, (_, visit)| sum.saturating_add(visit.inlined_weight));
        let is_out_of_proportion = inlined > MAX_GROWTH * total + ALLOWANCE;
        let mut names = Namespace::default();
        let kept = visits.iter().filter(|(_, visit)| visit.is_kept || is_out_of_proportion && visit.uses > 1);
        let kept = kept
            .map(|(id, _)| (*id, names.claim(pascal(model[*id].name.as_deref().unwrap_or("Node")))))
            .collect();
        Self { root, kept, weight: total }
    }

    /// How many schemas the `flat` renderer may write before it gives up, since expanding unions can multiply
    /// them.
    pub(super) fn budget(&self) -> usize {
        2 * (MAX_GROWTH * self.weight + ALLOWANCE)
    }
}

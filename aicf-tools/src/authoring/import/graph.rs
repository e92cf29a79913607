//! Searches in the graph of which schema refers to which. `edges[n]` lists the nodes that node `n` refers to.

use std::collections::VecDeque;

/// For each node, the nearest marked node that it leads to, which may be the node itself.
pub fn nearest_marked(edges: &[Vec<usize>], is_marked: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let mut referrers = vec![Vec::new(); edges.len()];
    for (node, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|target| referrers[*target].push(node));
    }
    let mut nearest: Vec<_> = (0..edges.len()).map(|node| is_marked(node).then_some(node)).collect();
    let mut queue: VecDeque<_> = nearest.iter().flatten().copied().collect();
    while let Some(node) = queue.pop_front() {
        for referrer in &referrers[node] {
            if nearest[*referrer].is_none() {
                nearest[*referrer] = nearest[node];
                queue.push_back(*referrer);
            }
        }
    }
    nearest
}

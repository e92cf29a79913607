//! The tools on offer that best fit a query.

use super::offered::Offered;
use crate::wire::selection::Tool;

pub(super) fn best<'c>(
    offered: &Offered<'c>,
    query: &str,
    limit: usize,
    is_wanted: impl Fn(&Tool<'c>) -> bool,
) -> Vec<Tool<'c>> {
    let tables = &offered.gate.tables;
    let mut scores = offered.cache.search_index().scores(query);
    let exact = tables.position(query.trim()).or_else(|| tables.position_of_tool(query.trim()));
    if let Some(score) = exact.and_then(|position| scores.get_mut(position)) {
        *score = f32::INFINITY;
    }

    let mut found = Vec::new();
    // On a tie the earlier tool wins, so a later tool must score strictly more than the worst one kept.
    let mut score_to_beat = 0.0;
    let tools = offered.tools();
    for tool in tools.iter() {
        let score = scores.get(tool.position).copied().unwrap_or_default();
        if score > score_to_beat && is_wanted(tool) {
            found.push((score, *tool));
            if found.len() > limit.saturating_mul(2) {
                keep_best(&mut found, limit);
                score_to_beat = found.last().map_or(f32::INFINITY, |(score, _)| *score);
            }
        }
    }
    keep_best(&mut found, limit);
    found.into_iter().map(|(_, tool)| tool).collect()
}

fn keep_best(found: &mut Vec<(f32, Tool<'_>)>, limit: usize) {
    found.sort_unstable_by(|left, right| {
        right.0.total_cmp(&left.0).then(left.1.position.cmp(&right.1.position))
    });
    found.truncate(limit);
}

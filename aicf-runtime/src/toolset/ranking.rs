//! The tools on offer that best fit a query.

use super::offered::Offered;
use crate::search::Index;
use crate::selection::Tool;

pub(super) fn best<'c>(
    offered: &Offered<'c>,
    query: &str,
    limit: usize,
    is_wanted: impl Fn(&Tool<'c>) -> bool,
) -> Vec<Tool<'c>> {
    let tables = offered.gate.tables;
    let index = tables.search_index.get_or_init(|| Box::new(Index::new(tables)));
    let mut scores = index.downcast_ref().map_or_else(Vec::new, |index: &Index| index.scores(query));
    let exact = tables.position(query.trim()).or_else(|| tables.position_of_tool(query.trim()));
    exact.and_then(|position| scores.get_mut(position)).into_iter().for_each(|score| *score = f32::INFINITY);

    let tools = offered.tools();
    let scored = tools.iter().filter_map(|tool| Some((*scores.get(tool.position)?, tool)));
    let mut found: Vec<_> = scored.filter(|(score, tool)| *score > 0.0 && is_wanted(tool)).collect();
    let order = |left: &(f32, &Tool<'_>), right: &(f32, &Tool<'_>)| {
        right.0.total_cmp(&left.0).then(left.1.position.cmp(&right.1.position))
    };
    if limit < found.len() {
        found.select_nth_unstable_by(limit, order);
        found.truncate(limit);
    }
    found.sort_unstable_by(order);
    found.into_iter().map(|(_, tool)| *tool).collect()
}

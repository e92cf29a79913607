//! Keeping chains of types short enough for rustc, which follows them to prove `Send` and to check drops.

use super::{Plan, Type};

/// rustc's own limit is 128 steps, and a host's futures take some of them.
const MAX_STEPS: usize = 90;

/// Replaces a nested type with `serde_json::Value` wherever it would lie deeper than `MAX_STEPS`.
pub(super) fn cut_long_chains(plan: &mut Plan) {
    let mut heights = vec![None; plan.definitions.len()];
    for position in 0..plan.definitions.len() {
        height_of(plan, &mut Type::Named(position), 0, &mut heights);
    }
}

/// How many of rustc's recursion steps the types inside `ty` take. `depth` is the steps taken to reach `ty`.
fn height_of(plan: &mut Plan, ty: &mut Type, depth: usize, heights: &mut [Option<usize>]) -> usize {
    let Type::Named(position) = *ty else {
        // A collection is several layers of the standard library's own types.
        let steps = if matches!(ty, Type::List(_) | Type::Map(_)) { 2 } else { 0 };
        return ty
            .parts_mut()
            .iter_mut()
            .map(|part| steps + height_of(plan, part, depth + steps, heights))
            .max()
            .unwrap_or(0);
    };
    if depth + heights[position].unwrap_or(2) > MAX_STEPS {
        *ty = Type::Any;
        return 0;
    }
    if let Some(height) = heights[position] {
        return height;
    }
    // rustc stops when it meets a type that it is already checking, so recursion adds no steps.
    heights[position] = Some(0);
    let mut body = std::mem::take(&mut plan.definitions[position].body);
    let below = body.types_mut().map(|inner| height_of(plan, inner, depth + 2, heights)).max();
    plan.definitions[position].body = body;
    *heights[position].insert(2 + below.unwrap_or(0))
}

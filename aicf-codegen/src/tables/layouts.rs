//! Following a path through the layouts, which say how Rust types hold JSON.

use aicf_core::tables::{Id, Layout, Schemas, Text};
use aicf_core::value::layout_within;

/// Every layout that can hold the value at `path`, whichever variants lie on the way.
pub fn layouts_at(tables: &Schemas, root: Id, path: &[Text]) -> Vec<Id> {
    let mut layouts = vec![root];
    for segment in path {
        let mut pending = std::mem::take(&mut layouts);
        while let Some(id) = pending.pop() {
            match tables.layout(id) {
                Layout::Union { variants, .. } => {
                    pending.extend(variants.iter().map(|variant| variant.layout))
                }
                layout => layouts.push(layout_within(layout, segment).0),
            }
        }
        layouts.sort_unstable();
        layouts.dedup();
    }
    layouts
}

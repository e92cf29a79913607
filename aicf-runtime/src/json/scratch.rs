//! Saving an allocation for each document that is dropped as soon as it is decoded.

use std::cell::Cell;

use super::Builder;
use super::document::Node;

/// Bounds what a thread holds on to, at 16 KiB.
const MAX_SPARE_NODES: usize = 1024;

thread_local! {
    static SPARE_NODES: Cell<Vec<Node>> = const { Cell::new(Vec::new()) };
}

/// An unused builder, with the room for nodes that this thread's last one left behind.
pub(crate) struct Scratch<'s>(pub Builder<'s>);

impl Scratch<'_> {
    #[inline]
    pub fn new() -> Self {
        let mut builder = Builder::default();
        builder.document.nodes = SPARE_NODES.try_with(Cell::take).unwrap_or_default();
        Self(builder)
    }
}

impl Drop for Scratch<'_> {
    #[inline]
    fn drop(&mut self) {
        let nodes = &mut self.0.document.nodes;
        if nodes.capacity() <= MAX_SPARE_NODES {
            nodes.clear();
            // This fails only while the thread ends, when nothing needs keeping.
            let _ = SPARE_NODES.try_with(|spare| spare.set(std::mem::take(nodes)));
        }
    }
}

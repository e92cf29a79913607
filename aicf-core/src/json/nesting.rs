//! The arrays and objects that the parser is inside.

use smallvec::SmallVec;

use super::Builder;
use super::key_filter::KeyFilter;
use super::node::Node;

/// An array or an object whose closing bracket is still to come.
#[derive(Clone, Copy)]
pub(super) struct Open {
    index: u32,
    /// How many items or members have begun.
    pub count: u32,
    pub keys: KeyFilter,
    /// The bracket that closes it, or zero for the text around the root.
    pub closer: u8,
}

impl Open {
    pub const AROUND_ROOT: Self = Self { index: 0, count: 0, keys: KeyFilter::EMPTY, closer: 0 };
}

/// Keeps the outer containers while an inner one is read.
///
/// Until a container is closed, its node is free, so it stores the state of the parent container: the
/// parent's kind, the parent's count so far as `len`, and the parent's index as `end`. Only the key filters
/// of outer objects need a stack.
#[derive(Default)]
pub(super) struct Nesting {
    depth: usize,
    keys_of_outer_objects: SmallVec<[KeyFilter; 8]>,
}

impl Nesting {
    #[inline(always)]
    pub fn enter(&mut self, out: &mut Builder<'_>, outer: Open, closer: u8) -> Open {
        let placeholder = match outer.closer {
            b']' => Node::Array { len: outer.count, end: outer.index },
            b'}' => {
                self.keys_of_outer_objects.push(outer.keys);
                Node::Object { len: outer.count, end: outer.index }
            }
            _ => Node::Null,
        };
        self.depth += 1;
        Open { index: out.begin(placeholder, self.depth), count: 0, keys: KeyFilter::EMPTY, closer }
    }

    /// Closes `inner`, and gives the container around it.
    #[inline(always)]
    pub fn leave(&mut self, out: &mut Builder<'_>, inner: Open) -> Open {
        self.depth -= 1;
        let outer = match out.document.nodes[inner.index as usize] {
            Node::Array { len, end } => Open { index: end, count: len, keys: KeyFilter::EMPTY, closer: b']' },
            Node::Object { len, end } => {
                let keys = self.keys_of_outer_objects.pop().unwrap_or(KeyFilter::SUSPECT);
                Open { index: end, count: len, keys, closer: b'}' }
            }
            _ => Open::AROUND_ROOT,
        };
        if inner.closer == b'}' {
            out.end_object(inner.index, inner.count, inner.keys);
        } else {
            out.end_array(inner.index, inner.count);
        }
        outer
    }
}

//! What a document is made of.

/// One value or key. An array's node is followed by the nodes of its items, and an object's node by those of
/// its keys and values in turn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    /// An integer outside 64 bits. `rounded` says that `value` lacks digits that were written.
    Wide {
        value: f64,
        rounded: bool,
    },
    Fraction(f64),
    /// A range of the document's `source`.
    Source {
        start: u32,
        end: u32,
    },
    /// A range of the document's `strings`.
    Stored {
        start: u32,
        end: u32,
    },
    /// `end` is the index after the last node inside.
    Array {
        len: u32,
        end: u32,
    },
    Object {
        len: u32,
        end: u32,
    },
}

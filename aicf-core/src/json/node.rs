//! What a document is made of.

/// One value or key. A container is followed by its contents; an object's alternate key and value.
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

//! A document that borrows nothing, is cheap to move, and reuses the buffers of an earlier one.
//!
//! A call's arguments and its output are moved many times on their way through the runtime. Allocating and
//! moving plain `Document`s would take a good part of the time of a small call.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Deref;

use super::excerpt::copy_into;
use super::node::Node;
use super::parser::parse_into;
use super::{Builder, Document, Json, SyntaxError};

/// The most bytes that a dropped document may take and still be kept for reuse.
const MAX_SPARE_BYTES: usize = 16 << 10;

type Slot = Cell<Option<Box<Builder<'static>>>>;

thread_local! {
    /// Empty documents. Two are enough for one call: its arguments and its output.
    static SPARES: [Slot; 2] = const { [Cell::new(None), Cell::new(None)] };
}

/// A boxed document whose buffers are kept for reuse when it is dropped. The `Option` is `None` only during
/// the drop.
pub struct OwnedDocument(Option<Box<Builder<'static>>>);

impl OwnedDocument {
    /// The document of the one value that `add` adds.
    #[inline]
    pub fn build(add: impl FnOnce(&mut Builder<'static>)) -> Self {
        let spare = SPARES.try_with(|[first, second]| first.take().or_else(|| second.take()));
        let mut builder = spare.ok().flatten().unwrap_or_default();
        add(&mut builder);
        builder.finish();
        Self(Some(builder))
    }

    /// Like [`parse_json`](super::parse_json), with a copy of `text`.
    #[inline]
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let mut parsed = Ok(());
        let document = Self::build(|out| {
            out.document.source.to_mut().push_str(text);
            parsed = parse_into(out, text);
        });
        parsed.map(|()| document)
    }

    /// A copy of one value of another document, which is not parsed again.
    pub fn excerpt(value: Json<'_>) -> Self {
        Self::build(|out| copy_into(&mut out.document, value))
    }
}

impl From<Document<'static>> for OwnedDocument {
    fn from(document: Document<'static>) -> Self {
        Self::build(|out| out.document = document)
    }
}

impl Clone for OwnedDocument {
    fn clone(&self) -> Self {
        Document::clone(self).into()
    }
}

impl Deref for OwnedDocument {
    type Target = Document<'static>;

    #[inline]
    fn deref(&self) -> &Document<'static> {
        static EMPTY: Document<'static> = Document {
            source: Cow::Borrowed(""),
            strings: String::new(),
            nodes: Vec::new(),
            flaws: Vec::new(),
            depth: 0,
            has_inexact_number: false,
        };
        self.0.as_ref().map_or(&EMPTY, |builder| &builder.document)
    }
}

impl Drop for OwnedDocument {
    #[inline]
    fn drop(&mut self) {
        let Some(mut builder) = self.0.take() else { return };
        let Document { source, strings, nodes, flaws, depth, has_inexact_number } = &mut builder.document;
        let source = source.to_mut();
        if source.capacity() + strings.capacity() + nodes.capacity() * size_of::<Node>() > MAX_SPARE_BYTES
            || !flaws.is_empty()
        {
            return;
        }
        source.clear();
        strings.clear();
        nodes.clear();
        (*depth, *has_inexact_number) = (0, false);
        // This fails only while the thread ends, when nothing needs keeping.
        let _ = SPARES.try_with(|[first, second]| {
            if let Some(earlier) = first.replace(Some(builder)) {
                second.set(Some(earlier));
            }
        });
    }
}

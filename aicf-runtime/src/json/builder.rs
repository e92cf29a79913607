//! Making a document value by value.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::document::Node;
use super::flaw::{KeyFilter, key_flaws};
use super::{Document, Flaw, Json, Number};

/// Builds a [`Document`] from exactly one root value.
#[derive(Default)]
pub struct Builder<'s> {
    pub(super) document: Document<'s>,
    pub(super) innermost: Open,
    outer: SmallVec<[Open; 8]>,
}

/// A container that has not been closed yet.
#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    index: u32,
    children: u32,
    pub is_object: bool,
    pub keys: KeyFilter,
}

impl<'s> Builder<'s> {
    #[inline]
    pub(super) fn over(source: &'s str) -> Self {
        // Small enough for the allocator's fastest path, and enough for most calls.
        let nodes = Vec::with_capacity((source.len() / 6).clamp(32, 4096));
        let document = Document { source: Cow::Borrowed(source), nodes, ..Document::default() };
        Self { document, ..Self::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, node: Node) {
        self.document.nodes.push(node);
        self.innermost.children += 1;
    }

    /// Marks the node that is pushed next.
    #[cold]
    pub(super) fn flag(&mut self, flaw: Flaw) {
        self.document.flaws.push((self.document.nodes.len() as u32, flaw));
    }

    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn null(&mut self) {
        self.push(Node::Null);
    }

    pub fn bool(&mut self, value: bool) {
        self.push(Node::Bool(value));
    }

    #[inline]
    pub fn number(&mut self, number: Number) {
        match number {
            Number::Signed(value) => self.push(Node::Signed(value)),
            Number::Unsigned(value) => {
                self.document.has_large_integer = true;
                self.push(Node::Unsigned(value));
            }
            Number::Float(value) => self.float(value, value.fract() == 0.0, false),
        }
    }

    pub(super) fn float(&mut self, value: f64, is_integer: bool, rounded: bool) {
        if !value.is_finite() {
            self.flag(Flaw::NotFinite);
            self.null();
        } else if is_integer {
            self.document.has_large_integer = true;
            self.push(Node::Wide { value, rounded });
        } else {
            self.push(Node::Fraction(value));
        }
    }

    pub fn string(&mut self, text: &str) {
        let start = self.document.strings.len() as u32;
        self.document.strings.push_str(text);
        self.push(Node::Stored { start, end: self.document.strings.len() as u32 });
    }

    pub fn key(&mut self, name: &str) {
        self.innermost.keys.add(name.as_bytes());
        self.string(name);
    }

    /// Adds an array, whose items `fill` adds.
    pub fn array(&mut self, fill: impl FnOnce(&mut Self)) {
        self.open(false);
        fill(self);
        self.close();
    }

    /// Adds an object, for which `fill` adds a [`Self::key`] before each value.
    pub fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.open(true);
        fill(self);
        self.close();
    }

    #[inline]
    pub(super) fn open(&mut self, is_object: bool) {
        let index = self.document.nodes.len() as u32;
        self.push(Node::Null);
        let open = Open { index, is_object, ..Open::default() };
        self.outer.push(std::mem::replace(&mut self.innermost, open));
        self.document.depth = self.document.depth.max(self.outer.len() as u32);
    }

    #[inline]
    pub(super) fn close(&mut self) {
        let Open { index, children, is_object, keys } = self.innermost;
        self.innermost = self.outer.pop().unwrap_or_default();
        let end = self.document.nodes.len() as u32;
        self.document.nodes[index as usize] = if is_object {
            Node::Object { len: children / 2, end }
        } else {
            Node::Array { len: children, end }
        };
        if keys.suspect {
            let flaws = key_flaws(self.document.at(index as usize));
            self.document.flaws.extend(flaws);
        }
    }

    /// Adds a copy of `value`, which has no flaw, without the members whose keys `keep` refuses.
    pub fn copy(&mut self, value: Json<'_>, keep: &dyn Fn(Json<'_>) -> bool) {
        match *value.node() {
            Node::Source { .. } | Node::Stored { .. } => self.string(value.text()),
            Node::Array { .. } => self.array(|out| value.items().for_each(|item| out.copy(item, keep))),
            Node::Object { .. } => self.object(|out| {
                for (key, member) in value.members().filter(|(key, _)| keep(*key)) {
                    out.key(key.text());
                    out.copy(member, keep);
                }
            }),
            scalar => {
                self.document.has_large_integer |= matches!(scalar, Node::Unsigned(_) | Node::Wide { .. });
                self.push(scalar);
            }
        }
    }

    #[inline]
    pub fn finish(mut self) -> Document<'s> {
        if self.document.flaws.len() > 1 {
            self.document.flaws.sort_by_key(|(index, _)| *index);
        }
        self.document
    }
}

impl Document<'static> {
    /// The document of the one value that `add` adds.
    pub fn build(add: impl FnOnce(&mut Builder<'static>)) -> Self {
        let mut builder = Builder::default();
        add(&mut builder);
        builder.finish()
    }

    pub fn empty_object() -> Self {
        Self::build(|out| out.object(|_| {}))
    }
}

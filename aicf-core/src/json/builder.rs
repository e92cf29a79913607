//! Making a document value by value.

use super::key_filter::{KeyFilter, key_flaws};
use super::node::Node;
use super::{Document, Flaw, Json, MAX_DEPTH, Number};

/// Builds a [`Document`] from exactly one root value.
#[derive(Default)]
pub struct Builder<'s> {
    pub(super) document: Document<'s>,
    /// How many containers are open.
    depth: usize,
}

impl<'s> Builder<'s> {
    #[inline]
    pub(super) fn push(&mut self, node: Node) {
        self.document.nodes.push(node);
    }

    /// Records `flaw` for the node that is pushed next.
    #[cold]
    pub(super) fn flag(&mut self, flaw: Flaw) {
        self.document.flaws.push((self.document.nodes.len() as u32, flaw));
    }

    /// Makes room for a copy of `value` and a little more.
    pub fn reserve_for(&mut self, value: Json<'_>) {
        self.document.nodes.reserve(value.end() - value.index() + 16);
        self.document.strings.reserve(value.size() + 64);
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
            Number::Signed(value) => {
                self.document.has_inexact_number |= value.unsigned_abs() > Number::MAX_EXACT;
                self.push(Node::Signed(value));
            }
            Number::Unsigned(value) => {
                self.document.has_inexact_number = true;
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
            self.document.has_inexact_number = true;
            self.push(Node::Wide { value, rounded });
        } else {
            self.document.has_inexact_number |= value.fract() == 0.0;
            self.push(Node::Fraction(value));
        }
    }

    pub fn string(&mut self, text: &str) {
        let start = self.document.strings.len() as u32;
        self.document.strings.push_str(text);
        self.push(Node::Stored { start, end: self.document.strings.len() as u32 });
    }

    pub fn key(&mut self, name: &str) {
        self.string(name);
    }

    /// Adds an array, whose items `fill` adds.
    pub fn array(&mut self, fill: impl FnOnce(&mut Self)) {
        let index = self.enter();
        fill(self);
        self.leave(index, false);
    }

    /// Adds an object, for which `fill` adds a [`Self::key`] before each value.
    pub fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        let index = self.enter();
        fill(self);
        self.leave(index, true);
    }

    fn enter(&mut self) -> u32 {
        self.depth += 1;
        self.begin(Node::Null, self.depth)
    }

    fn leave(&mut self, index: u32, is_object: bool) {
        self.depth -= 1;
        let mut next = index as usize + 1;
        let mut count = 0;
        let mut keys = KeyFilter::EMPTY;
        while next < self.document.nodes.len() {
            if is_object {
                keys.add(self.document.take(&mut next).as_bytes().unwrap_or_default());
            }
            self.document.take(&mut next);
            count += 1;
        }
        if is_object { self.end_object(index, count, keys) } else { self.end_array(index, count) }
    }

    /// Pushes a placeholder for an array or object at `depth`, and gives its index. `end_array` or
    /// `end_object` overwrites the placeholder.
    #[inline]
    pub(super) fn begin(&mut self, placeholder: Node, depth: usize) -> u32 {
        self.document.depth = self.document.depth.max(depth as u32);
        let index = self.document.nodes.len() as u32;
        self.push(placeholder);
        index
    }

    #[inline]
    pub(super) fn end_array(&mut self, index: u32, len: u32) {
        self.document.nodes[index as usize] = Node::Array { len, end: self.document.nodes.len() as u32 };
    }

    /// Closes the object at `index`. Each of the object's `len` keys must have been added to `keys`.
    #[inline]
    pub(super) fn end_object(&mut self, index: u32, len: u32, keys: KeyFilter) {
        self.document.nodes[index as usize] = Node::Object { len, end: self.document.nodes.len() as u32 };
        if keys.is_suspect() {
            self.flag_keys(index);
        }
    }

    #[inline(never)]
    fn flag_keys(&mut self, index: u32) {
        let flaws = key_flaws(self.document.at(index as usize));
        self.document.flaws.extend(flaws);
    }

    /// Adds a copy of `value`, which has no flaw, without the members whose keys `keep` refuses.
    pub fn copy(&mut self, value: Json<'_>, keep: &dyn Fn(Json<'_>) -> bool) {
        match *value.node {
            Node::Source { .. } | Node::Stored { .. } => self.string(value.text()),
            Node::Array { .. } => self.array(|out| value.items().for_each(|item| out.copy(item, keep))),
            Node::Object { .. } => self.object(|out| {
                for (key, member) in value.members().filter(|(key, _)| keep(*key)) {
                    out.key(key.text());
                    out.copy(member, keep);
                }
            }),
            Node::Signed(value) => self.number(Number::Signed(value)),
            Node::Fraction(value) => self.float(value, false, false),
            scalar => {
                self.document.has_inexact_number |= matches!(scalar, Node::Unsigned(_) | Node::Wide { .. });
                self.push(scalar);
            }
        }
    }

    /// Adds a copy of `value` in which `replace` may put a string in the place of any scalar.
    pub fn copy_replacing(&mut self, value: Json<'_>, replace: &mut dyn FnMut(Json<'_>) -> Option<String>) {
        self.copy_each(value, &mut |out, scalar| match replace(scalar) {
            Some(text) => out.string(&text),
            None => out.copy(scalar, &|_| true),
        });
    }

    /// Adds a copy of `value` that keeps its flaws, such as a duplicate key, so that the copy is refused
    /// wherever the original would be.
    pub fn copy_with_flaws(&mut self, value: Json<'_>) {
        self.copy_each(value, &mut |out, scalar| {
            // Closing an object finds the flaws of its keys again.
            if let Some((flaw @ (Flaw::LoneSurrogate | Flaw::NotFinite), _)) = scalar.flaws().next() {
                out.flag(flaw);
            }
            out.copy(scalar, &|_| true);
        });
    }

    /// Copies the arrays and objects of `value`, and leaves its keys and scalars to `add`.
    fn copy_each(&mut self, value: Json<'_>, add: &mut dyn FnMut(&mut Self, Json<'_>)) {
        if !value.is_array() && !value.is_object() {
            add(self, value);
        } else if self.is_past_any_call() {
            self.null();
        } else {
            let index = self.enter();
            value.contents().for_each(|inner| self.copy_each(inner, add));
            self.leave(index, value.is_object());
        }
    }

    /// Whether the builder is so deep that copying can stop and write null. A call's arguments begin some
    /// levels down in a response, but anything at twice `MAX_DEPTH` is refused as too deep wherever they
    /// begin.
    pub(super) fn is_past_any_call(&self) -> bool {
        self.depth > 2 * MAX_DEPTH
    }

    /// Adds a string that held half of a surrogate pair.
    pub fn broken_string(&mut self, text: &str) {
        self.flag(Flaw::LoneSurrogate);
        self.string(text);
    }

    /// Ends the document, once its root value is complete.
    #[inline]
    pub(super) fn finish(&mut self) {
        if self.document.flaws.len() > 1 {
            self.document.flaws.sort_by_key(|(index, _)| *index);
        }
    }
}

/// The document of the one value that `add` adds.
pub fn build_json(add: impl FnOnce(&mut Builder<'static>)) -> Document<'static> {
    let mut builder = Builder::default();
    // Most documents fit in this much, so their buffers never have to grow.
    builder.document.nodes.reserve(16);
    builder.document.strings.reserve(128);
    add(&mut builder);
    builder.finish();
    builder.document
}

/// The document `{}`.
pub fn empty_object() -> Document<'static> {
    build_json(|out| out.object(|_| {}))
}

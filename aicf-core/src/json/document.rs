//! `Document`, which holds a JSON value as one flat vector of nodes, and `Json`, a cheap view of one value in
//! it.

use std::borrow::Cow;
use std::fmt::Write;
use std::ptr;

use serde::{Serialize, Serializer};

use super::node::Node;
use super::{Flaw, MAX_DEPTH, Number, Types, write_string};
use crate::text::shorten;

/// A JSON value, whose strings stay in the source text unless they hold escapes.
#[derive(Clone, Debug, Default)]
pub struct Document<'s> {
    pub(super) source: Cow<'s, str>,
    pub(super) strings: String,
    pub(super) nodes: Vec<Node>,
    /// Flaws such as duplicate keys, each with its node's index, sorted by index. They do not fail the parse,
    /// so that one bad tool call in a response leaves the other calls readable.
    pub(super) flaws: Vec<(u32, Flaw)>,
    pub(super) depth: u32,
    pub(super) has_inexact_number: bool,
}

impl Document<'_> {
    #[inline]
    pub fn root(&self) -> Json<'_> {
        self.at(0)
    }

    /// The value whose [`Json::index`] is `index`.
    #[inline]
    pub fn at(&self, index: usize) -> Json<'_> {
        Json { document: self, node: &self.nodes[index] }
    }

    /// Returns the value at index `*next`, and advances `*next` past that value and its contents.
    #[inline]
    pub(super) fn take(&self, next: &mut usize) -> Json<'_> {
        let value = self.at(*next);
        *next = match *value.node {
            Node::Array { end, .. } | Node::Object { end, .. } => end as usize,
            _ => *next + 1,
        };
        value
    }

    /// Whether some integer may be too large for an `f64` to hold, or some fraction too close to an integer.
    #[inline]
    pub fn has_inexact_number(&self) -> bool {
        self.has_inexact_number
    }

    /// How many values and keys it holds.
    #[inline]
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many members its objects have, together.
    pub fn member_count(&self) -> usize {
        self.nodes
            .iter()
            .map(|node| if let Node::Object { len, .. } = node { *len as usize } else { 0 })
            .sum()
    }

    pub fn has_null(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::Null))
    }

    pub fn into_owned(self) -> Document<'static> {
        Document { source: Cow::Owned(self.source.into_owned()), ..self }
    }
}

/// One value or key of a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) node: &'a Node,
}

/// What a value is, with the contents of a scalar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind<'a> {
    Null,
    Bool(bool),
    Number(Number),
    String(&'a str),
    Array,
    Object,
}

impl<'a> Json<'a> {
    /// The position among all values and keys, in the order written.
    #[inline]
    pub fn index(self) -> usize {
        (ptr::from_ref(self.node).addr() - self.document.nodes.as_ptr().addr()) / size_of::<Node>()
    }

    /// Whether the two are one place in one document, and not merely equal.
    #[inline]
    pub fn is_same_node(self, other: Json<'_>) -> bool {
        ptr::eq(self.node, other.node)
    }

    /// The index after everything inside this value.
    #[inline]
    pub fn end(self) -> usize {
        match *self.node {
            Node::Array { end, .. } | Node::Object { end, .. } => end as usize,
            _ => self.index() + 1,
        }
    }

    #[inline]
    pub fn types(self) -> Types {
        match self.node {
            Node::Null => Types::NULL,
            Node::Bool(_) => Types::BOOLEAN,
            Node::Signed(_) | Node::Unsigned(_) | Node::Wide { .. } => Types::INTEGER,
            Node::Fraction(_) => Types::FRACTION,
            Node::Source { .. } | Node::Stored { .. } => Types::STRING,
            Node::Array { .. } => Types::ARRAY,
            Node::Object { .. } => Types::OBJECT,
        }
    }

    #[inline]
    pub fn kind(self) -> Kind<'a> {
        match *self.node {
            Node::Null => Kind::Null,
            Node::Bool(value) => Kind::Bool(value),
            Node::Signed(value) => Kind::Number(Number::Signed(value)),
            Node::Unsigned(value) => Kind::Number(Number::Unsigned(value)),
            Node::Wide { value, .. } | Node::Fraction(value) => Kind::Number(Number::Float(value)),
            Node::Source { .. } | Node::Stored { .. } => Kind::String(self.text()),
            Node::Array { .. } => Kind::Array,
            Node::Object { .. } => Kind::Object,
        }
    }

    #[inline]
    pub fn as_str(self) -> Option<&'a str> {
        match *self.node {
            Node::Source { start, end } => self.document.source.get(start as usize..end as usize),
            Node::Stored { start, end } => self.document.strings.get(start as usize..end as usize),
            _ => None,
        }
    }

    /// Like [`Self::as_str`], without the cost of checking where characters begin.
    #[inline]
    pub fn as_bytes(self) -> Option<&'a [u8]> {
        match *self.node {
            Node::Source { start, end } => self.document.source.as_bytes().get(start as usize..end as usize),
            Node::Stored { start, end } => self.document.strings.as_bytes().get(start as usize..end as usize),
            _ => None,
        }
    }

    /// The text of a key or a string, and the empty string for anything else.
    #[inline]
    pub fn text(self) -> &'a str {
        self.as_str().unwrap_or_default()
    }

    #[inline]
    pub fn as_number(self) -> Option<Number> {
        match *self.node {
            Node::Signed(value) => Some(Number::Signed(value)),
            Node::Unsigned(value) => Some(Number::Unsigned(value)),
            Node::Wide { value, .. } | Node::Fraction(value) => Some(Number::Float(value)),
            _ => None,
        }
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        match *self.node {
            Node::Bool(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub fn is_null(self) -> bool {
        matches!(self.node, Node::Null)
    }

    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self.node, Node::Array { .. })
    }

    #[inline]
    pub fn is_object(self) -> bool {
        matches!(self.node, Node::Object { .. })
    }

    /// Whether this is an integer with more digits than any Rust number here can keep.
    pub fn is_rounded(self) -> bool {
        matches!(self.node, Node::Wide { rounded: true, .. })
    }

    /// Whether this was written with a fraction that is too small for an `f64` to keep.
    pub fn has_lost_its_fraction(self) -> bool {
        matches!(self.node, Node::Fraction(value) if value.fract() == 0.0)
    }

    /// The number of items or members.
    #[inline]
    pub fn count(self) -> usize {
        match *self.node {
            Node::Array { len, .. } | Node::Object { len, .. } => len as usize,
            _ => 0,
        }
    }

    /// The items of an array, or the keys and values of an object in turn.
    #[inline]
    pub fn contents(self) -> Siblings<'a> {
        Siblings { document: self.document, next: self.index() + 1, end: self.end() }
    }

    /// The items of an array; none for anything else.
    #[inline]
    pub fn items(self) -> impl ExactSizeIterator<Item = Json<'a>> + Clone {
        let mut next = self.index() + 1;
        (0..if self.is_array() { self.count() } else { 0 }).map(move |_| self.document.take(&mut next))
    }

    /// The keys and values of an object; none for anything else.
    #[inline]
    pub fn members(self) -> impl ExactSizeIterator<Item = (Json<'a>, Json<'a>)> + Clone {
        let mut next = self.index() + 1;
        (0..if self.is_object() { self.count() } else { 0 }).map(move |_| {
            let key = self.document.at(next);
            next += 1;
            (key, self.document.take(&mut next))
        })
    }

    /// The members, ordered bytewise by name.
    pub fn sorted_members(self) -> Vec<(&'a str, Json<'a>)> {
        let mut members: Vec<_> = self.members().map(|(key, value)| (key.text(), value)).collect();
        members.sort_unstable_by_key(|(name, _)| *name);
        members
    }

    #[inline]
    pub fn get(self, name: &str) -> Option<Json<'a>> {
        self.members().find(|(key, _)| key.is_text(name)).map(|(_, value)| value)
    }

    /// The member called `segment`, or the item at that position.
    pub fn child(self, segment: &str) -> Option<Json<'a>> {
        if self.is_array() { self.items().nth(segment.parse().ok()?) } else { self.get(segment) }
    }

    /// The steps from this value down to the node at `index`. Each step is a position among the children,
    /// with the key if the parent is an object. If the node is a key, the path is that of the key's value.
    pub fn path_to(self, index: usize) -> Vec<(usize, Option<Json<'a>>)> {
        let mut path = Vec::new();
        let mut current = self;
        while current.index() < index {
            let items = current.items().map(|item| (None, item));
            let members = current.members().map(|(key, value)| (Some(key), value));
            let mut children = items.chain(members).enumerate();
            let Some((position, (key, child))) = children.find(|(_, (_, child))| index < child.end()) else {
                break;
            };
            path.push((position, key));
            current = child;
        }
        path
    }

    /// The JSON pointer from this value to the node at `index`, with very long keys cut short.
    pub fn pointer_to(self, index: usize) -> String {
        let mut pointer = String::new();
        for (position, key) in self.path_to(index) {
            let _ = match key.map(|key| shorten(key.text(), 128)) {
                Some(name) => write!(pointer, "/{}", name.replace('~', "~0").replace('/', "~1")),
                None => write!(pointer, "/{position}"),
            };
        }
        pointer
    }

    /// A lower bound of this value's size as text, in bytes.
    pub fn size(self) -> usize {
        (self.index()..self.end())
            .map(|index| 1 + self.document.at(index).as_bytes().map_or(0, <[u8]>::len))
            .sum()
    }

    /// Whether this is the key or the string `text`.
    #[inline(always)]
    pub fn is_text(self, text: &str) -> bool {
        self.as_bytes().is_some_and(|bytes| bytes == text.as_bytes())
    }

    /// The first flaw in this value, and the node that has it.
    #[inline]
    pub fn flaw(self) -> Option<(Flaw, Json<'a>)> {
        let is_shallow = self.document.depth as usize <= MAX_DEPTH;
        if is_shallow && self.document.flaws.is_empty() {
            return None;
        }
        self.flaws().next().or_else(|| Some((Flaw::TooDeep, self.first_too_deep()?)))
    }

    /// Every flaw in this value except `Flaw::TooDeep`, each with the node that has it.
    pub fn flaws(self) -> impl Iterator<Item = (Flaw, Json<'a>)> {
        let flaws = &self.document.flaws;
        let first = flaws.partition_point(|(index, _)| (*index as usize) < self.index());
        let inside = flaws[first..].iter().take_while(move |(index, _)| (*index as usize) < self.end());
        inside.map(move |(index, flaw)| (*flaw, self.document.at(*index as usize)))
    }

    /// Compact JSON text, with members in their order.
    pub fn to_text(self) -> String {
        let mut out = String::with_capacity(self.size() + 2 * (self.end() - self.index()) + 16);
        self.write(&mut out, usize::MAX);
        out
    }

    /// Writes compact JSON, and skips further children once `out` is longer than `enough`.
    pub fn write(self, out: &mut String, enough: usize) {
        let (open, close) = match self.kind() {
            Kind::Null => return out.push_str("null"),
            Kind::Bool(value) => return out.push_str(if value { "true" } else { "false" }),
            Kind::Number(Number::Signed(number)) => return out.push_str(itoa::Buffer::new().format(number)),
            Kind::Number(number) => return write!(out, "{number}").unwrap_or_default(),
            Kind::String(text) => return write_string(out, &text[..text.ceil_char_boundary(enough)]),
            Kind::Array => ('[', ']'),
            Kind::Object => ('{', '}'),
        };
        out.push(open);
        let mut next = self.index() + 1;
        while next < self.end() && out.len() <= enough {
            if next > self.index() + 1 {
                out.push(',');
            }
            if self.is_object() {
                self.document.at(next).write(out, enough);
                out.push(':');
                next += 1;
            }
            let child = self.document.at(next);
            child.write(out, enough);
            next = child.end();
        }
        out.push(close);
    }

    pub fn to_value(self) -> serde_json::Value {
        // Keys are strings and numbers are finite, so this cannot fail.
        serde_json::to_value(self).unwrap_or_default()
    }

    fn first_too_deep(self) -> Option<Json<'a>> {
        let mut open: Vec<usize> = Vec::new();
        (self.index()..self.end()).map(|index| self.document.at(index)).find(|value| {
            while open.pop_if(|end| *end <= value.index()).is_some() {}
            if value.is_array() || value.is_object() {
                open.push(value.end());
            }
            open.len() > MAX_DEPTH
        })
    }
}

/// Iterates over the items of one array, or over the keys and values of one object in turn.
pub struct Siblings<'a> {
    document: &'a Document<'a>,
    next: usize,
    end: usize,
}

impl<'a> Iterator for Siblings<'a> {
    type Item = Json<'a>;

    #[inline]
    fn next(&mut self) -> Option<Json<'a>> {
        (self.next < self.end).then(|| self.document.take(&mut self.next))
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind() {
            Kind::Null => serializer.serialize_unit(),
            Kind::Bool(value) => serializer.serialize_bool(value),
            Kind::Number(Number::Signed(value)) => serializer.serialize_i64(value),
            Kind::Number(Number::Unsigned(value)) => serializer.serialize_u64(value),
            Kind::Number(Number::Float(value)) => serializer.serialize_f64(value),
            Kind::String(text) => serializer.serialize_str(text),
            Kind::Array => serializer.collect_seq(self.items()),
            Kind::Object => serializer.collect_map(self.members().map(|(key, value)| (key.text(), value))),
        }
    }
}

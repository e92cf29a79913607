//! A value together with the file that it is in.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use aicf_core::json::Json;

use super::scalar::offset_in_source;
use super::{Excerpt, SourceFile};

/// One value or key of a file: both its contents and its place.
#[derive(Clone)]
pub struct Spot {
    pub file: Arc<SourceFile>,
    pub index: usize,
}

impl Spot {
    pub fn root(file: &Arc<SourceFile>) -> Self {
        Self { file: Arc::clone(file), index: 0 }
    }

    pub fn json(&self) -> Json<'_> {
        self.file.document.at(self.index)
    }

    /// The spot of another value of the same file.
    pub fn to(&self, json: Json<'_>) -> Self {
        Self { file: Arc::clone(&self.file), index: json.index() }
    }

    /// A member by its key, or an item by its position.
    pub fn get(&self, segment: &str) -> Option<Self> {
        self.json().child(segment).map(|child| self.to(child))
    }

    /// The value at a dotted path.
    pub fn find(&self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self.json(), Json::child).map(|value| self.to(value))
    }

    /// The items of the list at a dotted path, or none if it is left out.
    pub fn items_at(&self, path: &str) -> Vec<Self> {
        self.find(path).map_or_else(Vec::new, |list| list.items().collect())
    }

    /// The members of the mapping at a dotted path, or none if it is left out.
    pub fn members_at(&self, path: &str) -> Vec<(String, Self)> {
        let own = |mapping: Self| mapping.members().map(|(name, value)| (name.to_owned(), value)).collect();
        self.find(path).map_or_else(Vec::new, own)
    }

    /// Where to report a problem with a dotted path: at its value, or else at the deepest value on the path
    /// that exists. For `policy.reviewers` that may be `policy`, so use `find` to read a value.
    pub fn nearest(&self, path: &str) -> Self {
        let found = path.split('.').scan(self.json(), |value, segment| {
            *value = value.child(segment)?;
            Some(*value)
        });
        self.to(found.last().unwrap_or(self.json()))
    }

    /// The key of this value, which must be a member of an object.
    pub fn key(&self) -> Self {
        Self { file: Arc::clone(&self.file), index: self.index.saturating_sub(1) }
    }

    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.json().items().map(|item| self.to(item))
    }

    pub fn members(&self) -> impl Iterator<Item = (&str, Self)> {
        self.json().members().map(|(key, value)| (key.text(), self.to(value)))
    }

    /// A key that is equal only for the same position in the same file, whereas `==` compares values. It
    /// holds the file's address, so it is valid only while the file is loaded.
    pub fn identity(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.file).addr(), self.index)
    }

    /// An excerpt that underlines the bytes `part` of this spot's value, which must be a string.
    pub fn excerpt_within(&self, part: Range<usize>) -> Excerpt {
        let source = &self.file.text;
        let value = self.json().text();
        let range = offset_in_source(source, self.file.offset_of(self.index), value, part);
        Excerpt::new(&self.file.path, source, range.start).underlining(range.len())
    }

    /// Whether the file spreads the bytes `part` of this string over several lines.
    pub fn spans_lines(&self, part: Range<usize>) -> bool {
        let source = &self.file.text;
        source[offset_in_source(source, self.file.offset_of(self.index), self.json().text(), part)]
            .contains('\n')
    }

    pub fn excerpt(&self) -> Excerpt {
        Excerpt::new(&self.file.path, &self.file.text, self.file.offset_of(self.index))
    }
}

/// Spots are equal when their values are, wherever they lie.
impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl fmt::Debug for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.json().fmt(f)
    }
}

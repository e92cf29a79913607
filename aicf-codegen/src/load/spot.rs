//! A value together with the file that it is in.

use std::fmt;
use std::sync::Arc;

use aicf_runtime::__private::Json;

use super::SourceFile;
use crate::diagnostic::Excerpt;

/// One value or key of a file: both its contents and its place.
#[derive(Clone)]
pub(crate) struct Spot {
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

    /// The value at a dotted path, or the last one on the way that exists.
    pub fn at(&self, path: &str) -> Self {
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

    /// Tells spots apart for as long as their files are loaded.
    pub fn identity(&self) -> (usize, usize) {
        (Arc::as_ptr(&self.file).addr(), self.index)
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

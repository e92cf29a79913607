//! JSON equality, hashing and order: numbers by value, and members in any order.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Document, Json, Kind};

impl PartialEq for Json<'_> {
    fn eq(&self, other: &Self) -> bool {
        let kind = self.kind();
        kind == other.kind()
            && self.count() == other.count()
            && match kind {
                Kind::Array => self.items().eq(other.items()),
                Kind::Object if self.count() <= 16 => {
                    self.members().all(|(key, value)| other.get(key.text()) == Some(value))
                }
                Kind::Object => {
                    let others: HashMap<_, _> =
                        other.members().map(|(key, value)| (key.text(), value)).collect();
                    self.members().all(|(key, value)| others.get(key.text()) == Some(&value))
                }
                _ => true,
            }
    }
}

impl Eq for Json<'_> {}

impl Hash for Json<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind().hash(state);
        self.items().for_each(|item| item.hash(state));
        let unordered = self.members().fold(0u64, |sum, member| {
            let mut hasher = DefaultHasher::new();
            member.hash(&mut hasher);
            sum.wrapping_add(hasher.finish())
        });
        (self.count(), unordered).hash(state);
    }
}

/// An order with no meaning of its own, by which long lists of constants are sorted and searched.
impl Ord for Json<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_outline = (self.kind(), self.count()).cmp(&(other.kind(), other.count()));
        by_outline.then_with(|| match self.kind() {
            Kind::Array => self.items().cmp(other.items()),
            Kind::Object => self.sorted_members().cmp(&other.sorted_members()),
            _ => Ordering::Equal,
        })
    }
}

impl PartialOrd for Json<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Document<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.root() == other.root()
    }
}

impl Eq for Document<'_> {}

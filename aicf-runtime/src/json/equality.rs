//! JSON equality: numbers by value, and members in any order.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Json, Kind};

/// `left == right`, without a call to `memcmp` for the lengths that names have.
#[inline(always)]
pub(crate) fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<N>() == right.first_chunk() && left.last_chunk::<N>() == right.last_chunk()
    }
    left.len() == right.len()
        && match left.len() {
            8..=16 => same_ends::<8>(left, right),
            4..8 => same_ends::<4>(left, right),
            2..4 => same_ends::<2>(left, right),
            _ => left == right,
        }
}

/// `left.cmp(right)`, without a call to `memcmp`.
#[inline(always)]
pub(crate) fn compare_bytes(mut left: &[u8], mut right: &[u8]) -> Ordering {
    while let (Some(ours), Some(theirs)) = (left.split_first_chunk(), right.split_first_chunk()) {
        if ours.0 != theirs.0 {
            return u64::from_be_bytes(*ours.0).cmp(&u64::from_be_bytes(*theirs.0));
        }
        (left, right) = (ours.1, theirs.1);
    }
    left.iter().cmp(right)
}

impl Json<'_> {
    /// Whether this is the key or the string `text`.
    #[inline(always)]
    pub(crate) fn is_text(self, text: &str) -> bool {
        self.as_bytes().is_some_and(|bytes| same_bytes(bytes, text.as_bytes()))
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_comparisons_agree_with_the_standard_ones() {
        let mut texts = vec![Vec::new()];
        for length in 1..20 {
            texts.push(vec![b'm'; length]);
            for (position, byte) in (0..length).flat_map(|position| [(position, 0), (position, 0xFF)]) {
                let mut text = vec![b'm'; length];
                text[position] = byte;
                texts.push(text);
            }
        }
        for left in &texts {
            for right in &texts {
                assert_eq!(same_bytes(left, right), left == right);
                assert_eq!(compare_bytes(left, right), left.cmp(right));
            }
        }
    }
}

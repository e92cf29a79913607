//! Lining up what two versions have under the same key.

use std::collections::BTreeMap;

/// For each key, in order: its value in `old` and its value in `new`.
pub fn paired<K: Ord, T>(
    old: impl IntoIterator<Item = (K, T)>,
    new: impl IntoIterator<Item = (K, T)>,
) -> BTreeMap<K, (Option<T>, Option<T>)> {
    let mut pairs: BTreeMap<_, _> = old.into_iter().map(|(key, old)| (key, (Some(old), None))).collect();
    for (key, new) in new {
        pairs.entry(key).or_insert((None, None)).1 = Some(new);
    }
    pairs
}

//! Finding a name among a row's properties, cases or allowed strings.

use crate::json::Json;
use crate::tables::{Check, Id, Text};

/// The position of the entry that `key` names. The position `next` is tried first, since members mostly come
/// in the order that they were declared in.
#[inline(always)]
pub fn position_from<T>(
    entries: &[T],
    next: usize,
    key: Json<'_>,
    name_of: impl Fn(&T) -> &str,
) -> Option<usize> {
    let name = key.as_bytes()?;
    if entries.get(next).is_some_and(|entry| name_of(entry).as_bytes() == name) {
        return Some(next);
    }
    search(entries, next, name, name_of)
}

#[inline(never)]
fn search<T>(entries: &[T], next: usize, name: &[u8], name_of: impl Fn(&T) -> &str) -> Option<usize> {
    let (before, after) = entries.split_at(next);
    let find = |entries: &[T]| entries.iter().position(|entry| name_of(entry).as_bytes() == name);
    find(after).map(|position| next + position).or_else(|| find(before))
}

/// The schema of the case that the property `tag` of `object` names, such as `card` in `{"kind": "card"}`.
#[inline]
pub fn tagged_case(tag: &str, cases: &[(Text, Id)], object: Json<'_>) -> Option<Id> {
    let name = object.get(tag)?.as_bytes()?;
    cases.iter().find(|(case, _)| case.as_bytes() == name).map(|(_, schema)| *schema)
}

/// Whether `text` is one of `allowed`, which are sorted if there are many.
#[inline]
pub fn is_among(text: &[u8], allowed: &[Text]) -> bool {
    if allowed.len() <= Check::SHORT_ENUM {
        allowed.iter().any(|candidate| candidate.as_bytes() == text)
    } else {
        allowed.binary_search_by(|candidate| candidate.as_bytes().cmp(text)).is_ok()
    }
}

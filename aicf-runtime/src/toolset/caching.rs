//! Marking a tool list for prompt caching.

use crate::json::quoted;
use crate::provider::{CacheMark, wire};
use crate::tables::Provider;

/// How long a provider is asked to keep a cached tool list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CacheDuration {
    /// The provider's default, which is five minutes.
    #[default]
    Standard,
    /// One hour. Writing such a cache costs more.
    Hour,
}

/// Marks the end of `descriptors`, each of which is a JSON object.
pub(super) fn mark(provider: Provider, descriptors: &mut Vec<String>, duration: CacheDuration) {
    let ttl = (duration == CacheDuration::Hour).then_some("1h");
    match (&wire(provider).cache_mark, descriptors.last_mut()) {
        (Some(CacheMark::Member(key, mark)), Some(last)) => add_member(last, key, &mark(ttl).to_string()),
        (Some(CacheMark::Entry(mark)), Some(_)) => descriptors.push(mark(ttl).to_string()),
        _ => {}
    }
}

/// It edits the text, since a `Value` would lose the order of a schema's properties.
pub(super) fn add_member(object: &mut String, key: &str, json: &str) {
    object.pop();
    object.extend([",", &quoted(key), ":", json, "}"]);
}

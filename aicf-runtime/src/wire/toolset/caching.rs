//! Marking a tool list for prompt caching.

use aicf_core::json::quoted;
use aicf_core::tables::{Provider, tool_list};
use serde_json::value::RawValue;

use crate::wire::provider::{CacheMark, shapes_of};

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

/// Marks the end of a tool list. Each entry is a tool's name and the JSON text of its descriptor.
pub(super) fn mark(provider: Provider, entries: &mut Vec<(&str, String)>, duration: CacheDuration) {
    let ttl = (duration == CacheDuration::Hour).then_some("1h");
    match (&shapes_of(provider).cache_mark, entries.last_mut()) {
        (Some(CacheMark::Member(key, mark)), Some((_, last))) => {
            add_member(last, key, &mark(ttl).to_string())
        }
        (Some(CacheMark::Entry(mark)), Some(_)) => entries.push(("", mark(ttl).to_string())),
        _ => {}
    }
}

/// Joins `entries`, each a tool's name and the JSON text of its descriptor, into the provider's tool list.
pub(super) fn edited_list(provider: Provider, entries: &[(&str, String)]) -> Box<RawValue> {
    let list = tool_list(provider, entries.iter().map(|(name, descriptor)| (*name, &**descriptor)));
    // Descriptors are JSON, so this cannot fail.
    RawValue::from_string(list).unwrap_or_default()
}

/// Appends a member to the JSON text of a non-empty object. Going through a `Value` would lose the order of a
/// schema's properties.
pub(super) fn add_member(object: &mut String, key: &str, json: &str) {
    object.pop();
    object.extend([",", &quoted(key), ":", json, "}"]);
}

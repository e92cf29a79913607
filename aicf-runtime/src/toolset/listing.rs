//! A tool list whose descriptors have been edited as text.

use serde_json::value::RawValue;

use crate::json::quoted;
use crate::provider::wire;
use crate::tables::Provider;

/// Joins `entries`, which are descriptors, or `"name":descriptor` where the provider keys its tools by name.
pub(super) fn list(provider: Provider, entries: &[String]) -> Box<RawValue> {
    let (open, close) = if wire(provider).keys_tools_by_name { ('{', '}') } else { ('[', ']') };
    // Descriptors are JSON, so this cannot fail.
    RawValue::from_string(format!("{open}{}{close}", entries.join(","))).unwrap_or_default()
}

/// The entry of one tool in such a list.
pub(super) fn entry(provider: Provider, name: &str, descriptor: &str) -> String {
    if wire(provider).keys_tools_by_name {
        format!("{}:{descriptor}", quoted(name))
    } else {
        descriptor.to_owned()
    }
}

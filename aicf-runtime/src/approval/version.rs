//! The format version of what hosts store.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub(crate) const FORMAT_VERSION: u64 = 3;

/// Reads a `T` of any known version. The keys that later versions added are all optional.
///
/// The version is checked before any other field. A store may reorder keys, and another version's
/// fields would otherwise fail first, with an error that hides the cause.
pub(super) fn deserialize_known<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let stored = Value::deserialize(deserializer)?;
    match stored.get("format_version").and_then(Value::as_u64) {
        Some(found) if !(1..=FORMAT_VERSION).contains(&found) => Err(D::Error::custom(format_args!(
            "unknown `format_version` {found}: this aicf-runtime reads versions 1 to {FORMAT_VERSION}; upgrade it to open what a newer one stored"
        ))),
        _ => T::deserialize(stored).map_err(D::Error::custom),
    }
}

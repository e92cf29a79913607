//! The format version of what hosts store.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub(super) const FORMAT_VERSION: u64 = 1;

/// Reads a `T` whose `format_version` is the current one.
///
/// The version is checked before any other field. A store may reorder keys, and another version's
/// fields would otherwise fail first, with an error that hides the cause.
pub(super) fn deserialize_current<'de, T: DeserializeOwned, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let stored = Value::deserialize(deserializer)?;
    match stored.get("format_version").and_then(Value::as_u64) {
        Some(found) if found != FORMAT_VERSION => Err(D::Error::custom(format_args!(
            "unknown `format_version` {found}: this aicf-runtime reads version {FORMAT_VERSION}; upgrade it to open what a newer one stored"
        ))),
        _ => T::deserialize(stored).map_err(D::Error::custom),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Approval, PendingCall};

    #[test]
    fn an_unknown_version_is_named_even_after_fields_of_another_shape() {
        let newer = r#"{"call": "reshaped", "deadline": "tomorrow", "format_version": 2}"#;
        let errors = [
            serde_json::from_str::<PendingCall>(newer).unwrap_err(),
            serde_json::from_str::<Approval>(newer).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().starts_with("unknown `format_version` 2"), "{error}");
        }
    }
}

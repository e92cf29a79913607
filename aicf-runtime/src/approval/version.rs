//! The format version of what hosts store.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const CURRENT: u64 = 1;

/// Serializes as the current version, and refuses to be read from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FormatVersion;

impl Serialize for FormatVersion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(CURRENT)
    }
}

impl<'de> Deserialize<'de> for FormatVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u64::deserialize(deserializer)? {
            CURRENT => Ok(Self),
            found => Err(D::Error::custom(format_args!(
                "unknown `format_version` {found}: this aicf-runtime reads version {CURRENT}; upgrade it to open what a newer one stored"
            ))),
        }
    }
}

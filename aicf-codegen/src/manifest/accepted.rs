//! A bundle's `accepted.yaml`, which only `aicf diff` reads.

use schemars::JsonSchema;
use serde::Deserialize;

/// The file's name, at the root of a bundle.
pub const ACCEPTED_FILE: &str = "accepted.yaml";

/// A change that `aicf diff --accept` let through.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Acceptance {
    /// The id of the manifest that changed.
    pub id: String,
    /// The place in it.
    pub path: String,
    /// What changed there.
    pub message: String,
    /// A hash of the old terms and the new ones, so that the entry covers no other change.
    pub digest: String,
    /// Why the change is meant, for those who review it.
    pub reason: String,
}

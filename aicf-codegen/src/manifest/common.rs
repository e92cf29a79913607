//! The types and patterns that several file formats share.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::code::Code;

pub(super) const SEMANTIC_VERSION: &str =
    r"^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$";

/// Anything that a team wants to keep in a file. aicf does not read it.
pub(super) type Extensions = serde_json::Map<String, serde_json::Value>;

/// The version of the file format. Write it in quotes: "1.0".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum SchemaVersion {
    #[default]
    #[serde(rename = "1.0")]
    V1,
}

/// The codes of lints and warnings not to give for this file, such as unguarded_field.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Allow(#[schemars(schema_with = "allowable_codes")] pub Vec<Code>);

fn allowable_codes(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "array", "items": { "enum": Code::allowable_names() } })
}

/// The type of a field that serde skips. Its value is read from the parsed file through a `Spot`, which keeps
/// the position for diagnostics and the author's order of keys.
pub(super) type InFile = Option<serde::de::IgnoredAny>;

/// The format of `facts` and `caller`: a mapping from names to JSON Schemas. Each name must be an identifier,
/// so that a condition can write `facts.NAME`.
pub(super) fn named_schemas(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "propertyNames": { "pattern": IDENTIFIER }, "additionalProperties": { "type": "object" } })
}

pub(super) fn constants(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "propertyNames": { "pattern": IDENTIFIER } })
}

pub(super) fn variables(_: &mut SchemaGenerator) -> Schema {
    json_schema!({
        "type": "object",
        "propertyNames": { "pattern": IDENTIFIER },
        "additionalProperties": { "type": ["string", "number", "boolean"] },
    })
}

pub(super) const IDENTIFIER: &str = "^[A-Za-z_][A-Za-z0-9_]*$";

/// A duration that is not negative, such as `1h30m`.
pub(super) const DURATION: &str = r"^([0-9]+(\.[0-9]+)?(ms|s|m|h|d))+$";

//! The format of a short manifest: a capability manifest with no `schema_version`. It is the full 1.0 format
//! with nearly every key optional.

use aicf_core::tables::SideEffect;
use serde_json::{Map, Value, json};

/// The mappings of which a short manifest may give only some keys.
const PARTIAL: [&str; 5] = ["authorization", "side_effects", "lifecycle", "idempotency", "observability"];
/// The keys that `defaults` in `aicf.yaml` can give.
const DEFAULTED: [&str; 5] = ["authorization", "observability", "owner", "domain", "status"];

/// Turns `full`, the JSON Schema of a 1.0 manifest, into that of a short one by taking out most of its `required`
/// lists. It returns a schema of just those lists, for a manifest that states `schema_version`.
pub(super) fn relax(full: &mut Value) -> Value {
    let mut demands = json!({ "required": full["required"], "properties": {} });
    full["required"] = json!(["id", "capability_type", "model_description"]);
    for key in PARTIAL {
        let required = full["properties"][key].as_object_mut().and_then(|mapping| mapping.remove("required"));
        demands["properties"][key] = json!({ "type": "object", "required": required });
    }
    full["properties"]["side_effects"]["type"] = json!(["array", "object"]);
    full["properties"]["side_effects"]["items"] = json!({ "enum": SideEffect::NAMES });
    demands
}

/// The schema of each key of `defaults` in `aicf.yaml`, copied from `short`, the schema of a short manifest.
pub(super) fn defaults_format(short: &Value) -> Map<String, Value> {
    DEFAULTED.iter().map(|key| ((*key).to_owned(), short["properties"][key].clone())).collect()
}

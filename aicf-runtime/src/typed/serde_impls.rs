//! What stands behind the `Serialize`, `Deserialize` and `Default` of generated types.

use aicf_core::json::{Document, add_value, build_json, empty_object};
use aicf_core::schema::Violation;
use aicf_core::tables::{Id, Schemas};
use aicf_core::text::Suggestions;
use aicf_core::value::normalize;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Decode, Encode, document_of};

pub fn serialize<S: Serializer>(value: &dyn Encode, serializer: S) -> Result<S::Ok, S::Error> {
    document_of(value).root().serialize(serializer)
}

/// As with serde's derives, a member that the type does not know is passed over.
pub fn deserialize<'de, T: Decode, D: Deserializer<'de>>(
    tables: &Schemas,
    layout: Id,
    deserializer: D,
) -> Result<T, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let document = build_json(|out| add_value(out, &value));
    if let Some((flaw, at)) = document.root().flaw() {
        return Err(D::Error::custom(flaw.describe(at.text())));
    }
    decode_normalized(tables, layout, document).map_err(D::Error::custom)
}

/// The value that `{}` stands for, unless the type has a required property.
pub fn default_of<T: Decode>(tables: &Schemas, layout: Id) -> Option<T> {
    decode_normalized(tables, layout, empty_object()).ok()
}

fn decode_normalized<T: Decode>(
    tables: &Schemas,
    layout: Id,
    document: Document<'static>,
) -> Result<T, Violation> {
    let changed = normalize(tables, layout, document.root(), &Suggestions::default()).changed;
    let document = changed.unwrap_or(document);
    T::decode(document.root()).map_err(|violation| violation.placed_in(document.root()))
}

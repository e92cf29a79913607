//! The entity manifest.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::common::{Allow, Extensions, SEMANTIC_VERSION, SchemaVersion};

/// A kind of business object that capabilities act on.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub schema_version: SchemaVersion,
    /// One word that starts with a capital letter, such as Ticket.
    #[schemars(regex(pattern = r"^[A-Z][A-Za-z0-9_]*$"))]
    pub id: String,
    /// A semantic version, such as 1.0.0.
    #[schemars(regex(pattern = SEMANTIC_VERSION))]
    pub version: String,
    /// A title for people.
    #[schemars(length(min = 1))]
    pub name: String,
    /// What the entity is, for people.
    #[schemars(length(min = 1))]
    pub summary: String,
    /// How an object of this kind is identified.
    pub canonical_id: CanonicalId,
    /// How sensitive the entity's data is.
    pub data_classification: DataClassification,
    /// Its links to other entities.
    #[serde(default)]
    pub relationships: Vec<Relationship>,
    /// How an object of this kind is looked up.
    pub lookup: Lookup,
    /// The ids of one or more capabilities that act on the entity.
    #[schemars(length(min = 1), inner(length(min = 1)))]
    pub allowed_actions: Vec<String>,
    /// What a model should know about the entity.
    #[schemars(length(min = 1))]
    pub model_guidance: String,
    /// The codes of warnings not to give for this file.
    #[serde(default)]
    pub allow: Allow,
    /// Anything that your team wants to keep here. aicf does not read it.
    pub extensions: Option<Extensions>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CanonicalId {
    /// The name of the field that holds the id.
    #[schemars(length(min = 1))]
    pub field: String,
    /// What an id looks like.
    pub pattern: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DataClassification {
    /// The classification of every field that has none of its own.
    #[schemars(length(min = 1))]
    pub default: String,
    /// The classification of single fields.
    #[serde(default)]
    pub fields: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Relationship {
    /// What the link is called.
    #[schemars(length(min = 1))]
    pub name: String,
    /// The id of the other entity.
    #[schemars(length(min = 1))]
    pub target_entity: String,
    /// How many objects there are on each side of the link.
    #[schemars(extend("enum" = ["one_to_one", "one_to_many", "many_to_one", "many_to_many"]))]
    pub cardinality: String,
    /// The id of the capability that follows the link.
    pub lookup_capability: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The id of the capability that looks up an object of this kind.
    pub primary_capability: String,
}

//! One entity's metadata.

use super::{List, Text};

/// What an entity's manifest says. Entities describe the business objects; they enforce nothing.
#[derive(Clone, Debug)]
pub struct EntityInfo {
    /// Such as `Ticket`.
    pub id: Text,
    /// A semantic version.
    pub version: Text,
    /// A title for people.
    pub name: Text,
    /// What it is, for people.
    pub summary: Text,
    /// The field that identifies an instance, such as `ticket_id`.
    pub id_field: Text,
    /// The pattern that values of `id_field` match.
    pub id_pattern: Option<Text>,
    /// The classification of every field that has none of its own.
    pub classification: Text,
    /// Fields with their own classification.
    pub field_classifications: List<(Text, Text)>,
    /// Its links to other entities.
    pub relationships: List<Relationship>,
    /// The id of the capability that looks up an instance.
    pub lookup_capability: Text,
    /// The ids of the capabilities that act on it.
    pub allowed_actions: List<Text>,
    /// What a model should know about it.
    pub model_guidance: Text,
}

/// A link from one entity to another.
#[derive(Clone, Debug)]
pub struct Relationship {
    /// What the link is called.
    pub name: Text,
    /// The id of the other entity.
    pub target_entity: Text,
    /// Such as `one_to_many`.
    pub cardinality: Text,
    /// The id of the capability that follows the link.
    pub lookup_capability: Option<Text>,
}

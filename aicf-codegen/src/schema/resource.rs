//! Where a schema document begins.

use crate::manifest::FileFormat;
use crate::source::Spot;

/// What `#` means at `spot`: the schema that a manifest embeds, or else the whole file.
pub(super) fn resource_root(spot: &Spot) -> Spot {
    let file = Spot::root(&spot.file);
    let named = |key| file.members_at(key).into_iter().map(|(_, schema)| schema);
    let embedded: Vec<_> = match spot.file.format {
        Some(FileFormat::Capability) => file
            .get("input_schema")
            .into_iter()
            .chain(file.get("output_schema"))
            .chain(named("facts"))
            .collect(),
        Some(FileFormat::Policy) => named("facts").collect(),
        Some(FileFormat::Options) => named("caller").collect(),
        _ => Vec::new(),
    };
    embedded
        .into_iter()
        .find(|schema| (schema.index..schema.json().end()).contains(&spot.index))
        .unwrap_or(file)
}

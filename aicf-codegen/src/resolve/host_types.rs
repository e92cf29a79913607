//! Resolving `types` in `aicf.yaml`, which has generated code use the host's own Rust types, such as
//! `uuid::Uuid`, for a `format` or a shared schema.

use std::collections::{BTreeMap, BTreeSet};

use aicf_core::text::{backticked, nearest};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::Files;
use crate::schema::{Keyword, Model, NodeId};
use crate::source::Spot;

/// The Rust path of each host type, in a form that is valid in any generated module, such as `::uuid::Uuid`.
#[derive(Default)]
pub struct HostTypes {
    pub by_format: BTreeMap<String, String>,
    pub by_schema: BTreeMap<NodeId, String>,
}

/// `is_complete` says that `model` has every schema of the bundle, so that an unused entry is a mistake.
pub(super) fn resolve(
    options: &Spot,
    files: &Files,
    model: &Model,
    is_complete: bool,
    problems: &mut Problems,
) -> HostTypes {
    let mut types = HostTypes::default();
    let mut refuse = |at: &Spot, message: String, help: String| {
        problems.add(Code::InvalidTypeMapping, at, message).help(help);
    };
    let mut entries = Vec::new();
    for key in ["formats", "schemas"] {
        for (name, value) in options.members_at(&format!("types.{key}")) {
            match absolute_path(value.json().text()) {
                Some(path) => entries.push((key, name, value, path)),
                None => refuse(
                    &value,
                    format!("{} is not the path of a Rust type", backticked(value.json().text())),
                    "start it with a crate's name or with `crate::`, as in `uuid::Uuid`".to_owned(),
                ),
            }
        }
    }
    if entries.is_empty() {
        return types;
    }

    let keywords = model.nodes.iter().flat_map(|node| &node.keywords);
    let formats: BTreeSet<_> = keywords
        .filter_map(
            |keyword| if let Keyword::Format(format) = keyword { Some(format.as_str()) } else { None },
        )
        .collect();
    let definitions = shared_definitions(model);
    for (key, name, value, path) in entries {
        if key == "formats" && formats.contains(name.as_str()) {
            types.by_format.insert(name, path);
        } else if key == "formats" && is_complete {
            let help = advice(&name, formats.iter().copied());
            refuse(&value.key(), format!("no schema has the format {}", backticked(&name)), help);
        } else if let Some(id) = definitions.get(&reference(options, files, &name)) {
            types.by_schema.insert(*id, path);
        } else if is_complete {
            let help = advice(&name, definitions.keys().map(String::as_str));
            refuse(&value.key(), format!("no schema refers to {}", backticked(&name)), help);
        }
    }
    types
}

fn advice<'n>(written: &str, in_use: impl Iterator<Item = &'n str>) -> String {
    nearest(written, in_use)
        .map_or_else(|| "remove it".to_owned(), |meant| format!("did you mean {}?", backticked(meant)))
}

/// The named schemas in files that are not manifests and exist only as targets of `$ref`. Each is keyed by
/// `file#pointer`, as in `schemas/common.yaml#/$defs/CustomerId`.
fn shared_definitions(model: &Model) -> BTreeMap<String, NodeId> {
    let shared = model
        .nodes
        .iter()
        .enumerate()
        .filter(|(_, node)| node.name.is_some() && node.spot.file.format.is_none());
    let reference =
        |spot: &Spot| format!("{}#{}", spot.file.relative, spot.file.document.root().pointer_to(spot.index));
    shared.map(|(id, node)| (reference(&node.spot), id)).collect()
}

fn reference(options: &Spot, files: &Files, written: &str) -> String {
    let (file, pointer) = written.split_once('#').unwrap_or((written, ""));
    format!("{}#{pointer}", files.resolve(&options.file, file).map_or(file, |entry| &entry.relative))
}

fn absolute_path(written: &str) -> Option<String> {
    const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize String";
    // `syn` parses recursively, so the length is limited to keep deep nesting from overflowing the stack.
    let path = Some(written)
        .filter(|text| text.len() <= 200)
        .and_then(|text| syn::parse_str::<syn::Path>(text).ok())?;
    let first = path.segments.first()?.ident.to_string();
    match first.as_str() {
        "self" | "super" | "Self" => None,
        _ if path.segments.len() == 1 => {
            PRIMITIVES.split(' ').any(|name| name == written).then(|| written.to_owned())
        }
        "crate" => Some(written.to_owned()),
        // The leading `::` keeps a generated module of the same name from shadowing the crate.
        _ => Some(format!("::{}", written.trim().trim_start_matches("::"))),
    }
}

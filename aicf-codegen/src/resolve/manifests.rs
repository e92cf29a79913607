//! Validating a file against the JSON Schema of its format, with the same validator that checks a model's
//! arguments.

use std::ops::Deref;
use std::path::Path;
use std::sync::OnceLock;

use aicf_core::schema::violations;
use aicf_core::tables::{Id, Schema, Schemas};
use aicf_core::text::{Suggestions, backticked};
use serde::de::DeserializeOwned;

use crate::code::Code;
use crate::diagnostic::{Problems, Report};
use crate::load::parse_any_size;
use crate::manifest::FileFormat;
use crate::schema::Reader;
use crate::source::Spot;
use crate::tables::TableBuilder;

/// The most violations that are reported for one file. A hand-written file is unlikely to reach it.
const MAX_VIOLATIONS: usize = 500;

/// A file, or a part of one, that is valid in its format: its typed contents, and its position for
/// diagnostics.
#[derive(Clone, Debug)]
pub struct Manifest<T> {
    pub value: T,
    pub spot: Spot,
}

impl<T> Deref for Manifest<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: DeserializeOwned> Manifest<T> {
    /// Reports each way in which `root` breaks `format`, or else gives its contents.
    pub fn read(format: FileFormat, root: Spot, problems: &mut Problems) -> Option<Self> {
        if keeps_to(format, false, &root, problems) { Self::of_part(root, problems) } else { None }
    }

    /// Deserializes a part of a file, such as one rule. The whole file must already have been validated.
    pub fn of_part(spot: Spot, problems: &mut Problems) -> Option<Self> {
        Self::of_text(&spot.json().to_text(), spot, problems)
    }

    /// Deserializes `json`, which is the value at `spot` with any defaults filled in.
    pub(super) fn of_text(json: &str, spot: Spot, problems: &mut Problems) -> Option<Self> {
        match serde_json::from_str(json) {
            Ok(value) => Some(Self { value, spot }),
            Err(error) => {
                problems.add(Code::Schema, &spot, error.to_string());
                None
            }
        }
    }
}

/// Reports each way in which `root` breaks `format`, and returns `true` if there is none. `is_short` selects
/// the format of a capability manifest with no `schema_version`, in which most keys are optional.
pub(super) fn keeps_to(format: FileFormat, is_short: bool, root: &Spot, problems: &mut Problems) -> bool {
    let (schemas, schema) = validator(format, is_short);
    let found = violations(schemas, *schema, root.json(), MAX_VIOLATIONS, &Suggestions::default());
    for violation in &found {
        let place = violation.pointer.trim_start_matches('/').replace('/', ".");
        let message = if place.is_empty() {
            violation.message.clone()
        } else {
            format!("{}: {}", backticked(&place), violation.message)
        };
        let help = violation.help.clone().or_else(|| format.describe_key(&violation.pointer));
        let help = help.unwrap_or_else(|| format!("`aicf schema {format}` prints the format"));
        problems.add(Code::Schema, &Spot { index: violation.index, ..root.clone() }, message).help(help);
    }
    found.is_empty()
}

fn validator(format: FileFormat, is_short: bool) -> &'static (Schemas, Id) {
    static VALIDATORS: [OnceLock<(Schemas, Id)>; FileFormat::ALL.len()] = [const { OnceLock::new() }; _];
    static SHORT: OnceLock<(Schemas, Id)> = OnceLock::new();
    let slot = if is_short { &SHORT } else { &VALIDATORS[format as usize] };
    slot.get_or_init(|| {
        let mut problems = Problems::default();
        let text = format.strict_schema(is_short).to_string();
        let file = parse_any_size(Path::new("format.json"), "", None, text.as_bytes(), &mut problems);
        let mut reader = Reader::new(None, &mut problems);
        let root = file.map(|file| reader.read(&Spot::root(&file), Code::Schema));
        let mut tables = TableBuilder::default();
        tables.add_schemas(&reader.finish(), root.as_slice());
        (tables.to_schemas(Vec::new()), root.map_or(Schema::NEVER, |root| tables.row(root)))
    })
}

/// Reads one file that is not part of a bundle. `path` names it in diagnostics.
pub fn read_file<T: DeserializeOwned>(
    format: FileFormat,
    path: &Path,
    bytes: &[u8],
) -> Result<Manifest<T>, Report> {
    let mut problems = Problems::default();
    let file = parse_any_size(path, "", Some(format), bytes, &mut problems);
    file.and_then(|file| Manifest::read(format, Spot::root(&file), &mut problems))
        .ok_or_else(|| problems.into_report())
}

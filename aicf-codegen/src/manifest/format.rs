//! Checking a file against its format, with the same validator that checks a model's arguments.

use std::path::Path;
use std::sync::OnceLock;

use aicf_runtime::__private::{Id, Schema, Schemas, named_enum, ticked};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Manifest, capability, entity, eval, options, request, results};
use crate::Error;
use crate::diagnostic::{Code, Problems};
use crate::load::{SourceFile, Spot};
use crate::schema::Reader;
use crate::tables::Tables;

/// More than any file that a person wrote has.
const MAX_VIOLATIONS: usize = 500;

named_enum! {
    /// A kind of file that aicf reads.
    pub enum FileFormat {
        /// A manifest under `capabilities`.
        Capability = "capability",
        /// A manifest under `entities`.
        Entity = "entity",
        /// A manifest under `evals`.
        Eval = "eval",
        /// A bundle's `aicf.yaml`.
        Options = "options",
        /// Who is asking.
        Context = "context",
        /// What `aicf decide` reads, and the fixtures under `decisions`.
        DecisionRequest = "decision-request",
        /// What `aicf eval` scores, and the fixtures under `eval-results`.
        EvalResults = "eval-results",
    }
}

impl FileFormat {
    /// The format as JSON Schema 2020-12, with a description of each key.
    pub fn json_schema(self) -> Value {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let generator = settings.with_transform(RecursiveTransform(forbid_null)).into_generator();
        let schema = match self {
            Self::Capability => generator.into_root_schema_for::<capability::Capability>(),
            Self::Entity => generator.into_root_schema_for::<entity::Entity>(),
            Self::Eval => generator.into_root_schema_for::<eval::Eval>(),
            Self::Options => generator.into_root_schema_for::<options::BundleOptions>(),
            Self::Context => generator.into_root_schema_for::<request::ContextFile>(),
            Self::DecisionRequest => generator.into_root_schema_for::<request::RequestFile>(),
            Self::EvalResults => generator.into_root_schema_for::<results::EvalResults>(),
        };
        schema.to_value()
    }

    fn validator(self) -> &'static (Schemas, Id) {
        static VALIDATORS: [OnceLock<(Schemas, Id)>; FileFormat::ALL.len()] = [const { OnceLock::new() }; _];
        VALIDATORS[self as usize].get_or_init(|| {
            let (text, mut problems) = (self.json_schema().to_string(), Problems::default());
            let file = SourceFile::parse(Path::new("format.json"), "", None, text.as_bytes(), &mut problems);
            let mut reader = Reader::new(None, &mut problems);
            let root = file.map(|file| reader.read(&Spot::root(&file), Code::Schema));
            let (model, mut tables) = (reader.finish(), Tables::default());
            tables.add_schemas(&model, root.as_slice());
            (tables.to_schemas(Vec::new()), root.map_or(Schema::NEVER, |root| tables.row(root)))
        })
    }

    /// Reports each way in which `root` breaks this format, or else gives its typed contents.
    pub(crate) fn read<T: DeserializeOwned>(
        self,
        root: Spot,
        problems: &mut Problems,
    ) -> Option<Manifest<T>> {
        let (schemas, schema) = self.validator();
        let violations = schemas.violations(*schema, root.json(), MAX_VIOLATIONS);
        for violation in &violations {
            let place = violation.pointer.trim_start_matches('/').replace('/', ".");
            let message = if place.is_empty() {
                violation.message.clone()
            } else {
                format!("{}: {}", ticked(&place), violation.message)
            };
            let help = violation.help.clone().or_else(|| self.describe_key(&violation.pointer));
            let help = help.unwrap_or_else(|| format!("`aicf schema {self}` prints the format"));
            problems.add(Code::Schema, &Spot { index: violation.index, ..root.clone() }, message).help(help);
        }
        if !violations.is_empty() {
            return None;
        }
        // Embedded schemas are read from the file itself, which keeps the order of their keys.
        let is_embedded = |key: &str| self == Self::Capability && key.ends_with("put_schema");
        let members = root.json().members().map(|(key, value)| {
            (key.text(), if is_embedded(key.text()) { Value::Null } else { value.to_value() })
        });
        match serde_json::from_value(members.collect()) {
            Ok(value) => Some(Manifest { value, spot: root }),
            Err(error) => {
                problems.add(Code::Schema, &root, error.to_string());
                None
            }
        }
    }

    /// Reads one file that is not part of a bundle. `path` names it in diagnostics.
    pub(crate) fn parse<T: DeserializeOwned>(self, path: &Path, bytes: &[u8]) -> Result<Manifest<T>, Error> {
        let mut problems = Problems::default();
        let file = SourceFile::parse_any_size(path, "", Some(self), bytes, &mut problems);
        file.and_then(|file| self.read(Spot::root(&file), &mut problems))
            .ok_or_else(|| Error::Invalid(problems.into_report()))
    }

    /// What the format says of the key at `pointer`, or of the nearest one above it.
    fn describe_key(self, pointer: &str) -> Option<String> {
        let format = self.json_schema();
        let schemas = pointer.split('/').skip(1).scan(&format, |schema, segment| {
            *schema = schema
                .get("properties")
                .and_then(|properties| properties.get(segment))
                .or_else(|| schema.get("items"))?;
            Some(*schema)
        });
        Some(schemas.filter_map(|schema| schema.get("description")?.as_str()).last()?.replace('\n', " "))
    }
}

/// An `Option` field is a key that may be left out, not one that may be null.
fn forbid_null(schema: &mut schemars::Schema) {
    if let Some(Value::Array(types)) = schema.get("type")
        && let [only, null] = &types[..]
        && null == "null"
    {
        schema.insert("type".to_owned(), only.clone());
        if let Some(Value::Array(values)) = schema.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
    }
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
}

//! The kinds of file, and the JSON Schema of each.

use aicf_core::text::named_enum;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::{accepted, capability, entity, eval, options, policy, request, results, scenario, short};

named_enum! {
    /// A kind of file that aicf reads.
    #[non_exhaustive]
    pub enum FileFormat {
        /// A manifest under `capabilities`.
        Capability = "capability",
        /// A manifest under `entities`.
        Entity = "entity",
        /// A manifest under `evals`.
        Eval = "eval",
        /// A bundle's `aicf.yaml`.
        Options = "options",
        /// A caller's context: their autonomy tier, permissions, user and tenant.
        Context = "context",
        /// What `aicf decide` reads, and the fixtures under `decisions`.
        DecisionRequest = "decision-request",
        /// What `aicf eval` scores, and the fixtures under `eval-results`.
        EvalResults = "eval-results",
        /// A shared policy under `policies`.
        Policy = "policy",
        /// A file under `scenarios`.
        Scenarios = "scenarios",
        /// A bundle's `accepted.yaml`.
        Accepted = "accepted",
    }
}

impl FileFormat {
    /// The format as JSON Schema 2020-12, with a description of each key.
    pub fn json_schema(self) -> Value {
        let mut format = self.strict_schema(false);
        if self == Self::Capability {
            format["then"] = short::relax(&mut format);
            format["if"] = serde_json::json!({ "required": ["schema_version"] });
        }
        format
    }

    /// The JSON Schema that a file is validated against. A capability manifest is either short (no
    /// `schema_version`) or full. `is_short` picks one form, so that errors speak only of the form in use.
    pub(crate) fn strict_schema(self, is_short: bool) -> Value {
        let mut format = self.derived_schema();
        if is_short {
            short::relax(&mut format);
        } else if self == Self::Options {
            format["properties"]["defaults"]["properties"] =
                short::defaults_format(&Self::Capability.strict_schema(true)).into();
        }
        format
    }

    fn derived_schema(self) -> Value {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let generator = settings.with_transform(RecursiveTransform(forbid_null)).into_generator();
        let schema = match self {
            Self::Capability => generator.into_root_schema_for::<capability::Capability>(),
            Self::Entity => generator.into_root_schema_for::<entity::Entity>(),
            Self::Eval => generator.into_root_schema_for::<eval::Eval>(),
            Self::Options => generator.into_root_schema_for::<options::BundleOptions>(),
            Self::Context => generator.into_root_schema_for::<request::ContextFile>(),
            Self::DecisionRequest => generator.into_root_schema_for::<request::RequestFile>(),
            Self::Policy => generator.into_root_schema_for::<policy::SharedPolicy>(),
            Self::Scenarios => generator.into_root_schema_for::<scenario::ScenarioFile>(),
            Self::Accepted => generator.into_root_schema_for::<Vec<accepted::Acceptance>>(),
            Self::EvalResults => generator.into_root_schema_for::<results::EvalResults>(),
        };
        schema.to_value()
    }

    /// The description of the key at the JSON Pointer `pointer`, or else of the nearest enclosing key that
    /// has one.
    pub(crate) fn describe_key(self, pointer: &str) -> Option<String> {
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

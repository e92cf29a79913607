//! Reading one tool's definition, as any provider writes it.

use aicf_runtime::__private::json::{Builder, Document, Json, shown};
use aicf_runtime::__private::tables::Number;

const INPUT_KEYS: [&str; 6] =
    ["inputSchema", "input_schema", "parametersJsonSchema", "parameters_json_schema", "parameters", "schema"];
const OUTPUT_KEYS: [&str; 5] =
    ["outputSchema", "output_schema", "responseJsonSchema", "response_json_schema", "response"];

/// One entry of a list of tools.
#[derive(Clone, Copy)]
pub struct Tool<'j> {
    entry: Json<'j>,
    /// Chat Completions nests the definition under `function`, and Bedrock under `toolSpec`.
    definition: Json<'j>,
    /// The AI SDK's tools are keyed by name.
    key: Option<&'j str>,
}

impl<'j> Tool<'j> {
    pub fn new(entry: Json<'j>, key: Option<&'j str>) -> Self {
        Self { entry, definition: entry.get("function").or(entry.get("toolSpec")).unwrap_or(entry), key }
    }

    fn get(self, key: &str) -> Option<Json<'j>> {
        self.definition.get(key).filter(|value| !value.is_null())
    }

    fn annotation(self, key: &str) -> Option<Json<'j>> {
        self.get("annotations")?.get(key)
    }

    pub fn name(self) -> Option<&'j str> {
        self.key.or(text(self.get("name")))
    }

    pub fn title(self) -> Option<&'j str> {
        text(self.get("title")).or_else(|| text(self.annotation("title")))
    }

    pub fn description(self) -> Option<&'j str> {
        text(self.get("description"))
    }

    pub fn hint(self, name: &str) -> Option<bool> {
        self.annotation(name)?.as_bool()
    }

    /// Says why this is no function that a host could implement, if it is not.
    pub fn check(self) -> Result<(), String> {
        if let Some((flaw, at)) = self.entry.flaw() {
            return Err(flaw.describe(at.text()));
        }
        let has_schema = INPUT_KEYS.iter().any(|key| self.get(key).is_some());
        match self.entry.get("type").filter(|kind| !kind.is_null() && kind.text() != "function") {
            Some(kind) if !has_schema => {
                Err(format!("its type is {}, and it has no input schema", shown(kind)))
            }
            _ => Ok(()),
        }
    }

    fn schema(self, keys: &[&str]) -> Option<Json<'j>> {
        let schema = keys.iter().find_map(|key| self.get(key))?;
        let schema =
            if self.entry.get("toolSpec").is_some() { schema.get("json").unwrap_or(schema) } else { schema };
        let is_empty = (schema.is_object() || schema.is_array()) && schema.count() == 0;
        (!is_empty).then_some(schema)
    }

    /// The schemas are read only once [`Self::check`] has passed. There is none for a function that takes nothing.
    pub fn input_schema(self) -> Option<Document<'static>> {
        let schema = self.schema(&INPUT_KEYS)?;
        let examples =
            ["input_examples", "inputExamples"].into_iter().find_map(|key| Some((key, self.get(key)?)));
        Some(Document::build(|out| {
            match examples {
                Some((key, examples)) if schema.is_object() && schema.get("examples").is_none() => out
                    .object(|out| {
                        write_keywords(out, schema);
                        out.key("examples");
                        // The AI SDK wraps each one.
                        let unwrapped = |example: Json<'j>| {
                            if key == "inputExamples" {
                                example.get("input").unwrap_or(example)
                            } else {
                                example
                            }
                        };
                        out.array(|out| {
                            examples.items().for_each(|example| out.copy(unwrapped(example), &|_| true))
                        });
                    }),
                _ if schema.is_array() => write_parameters(out, schema),
                _ => write_schema(out, schema),
            }
        }))
    }

    pub fn output_schema(self) -> Option<Document<'static>> {
        self.schema(&OUTPUT_KEYS).map(|schema| Document::build(|out| write_schema(out, schema)))
    }
}

fn text(value: Option<Json<'_>>) -> Option<&str> {
    value?.as_str().filter(|text| !text.trim().is_empty())
}

/// Semantic Kernel has a list of parameters in the place of a root.
fn write_parameters(out: &mut Builder<'_>, parameters: Json<'_>) {
    fn name(parameter: Json<'_>) -> &str {
        parameter.get("name").map_or("", Json::text)
    }
    out.object(|out| {
        out.key("type");
        out.string("object");
        out.key("properties");
        out.object(|out| {
            for parameter in parameters.items() {
                out.key(name(parameter));
                match parameter.get("schema_data").filter(|schema| !schema.is_null()) {
                    Some(schema) => write_schema(out, schema),
                    None => out.object(|_| {}),
                }
            }
        });
        out.key("required");
        let is_required =
            |parameter: &Json<'_>| parameter.get("is_required").and_then(Json::as_bool) == Some(true);
        out.array(|out| {
            parameters.items().filter(is_required).for_each(|parameter| out.string(name(parameter)))
        });
    });
}

/// Copies a schema, with Gemini's spellings as JSON Schema has them: types in lower case, and counts as numbers.
fn write_schema(out: &mut Builder<'_>, schema: Json<'_>) {
    if schema.is_object() {
        out.object(|out| write_keywords(out, schema))
    } else {
        out.copy(schema, &|_| true)
    }
}

fn write_keywords(out: &mut Builder<'_>, schema: Json<'_>) {
    const TYPES: [&str; 7] = ["OBJECT", "ARRAY", "STRING", "INTEGER", "NUMBER", "BOOLEAN", "NULL"];
    const COUNTS: [&str; 6] =
        ["minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"];
    let is_geminis = schema.get("type").is_some_and(|kind| TYPES.contains(&kind.text()));
    for (key, value) in schema.members() {
        out.key(key.text());
        match (key.text(), value.text().parse()) {
            ("type", _) if is_geminis => out.string(&value.text().to_ascii_lowercase()),
            (name, Ok(count)) if is_geminis && COUNTS.contains(&name) => out.number(Number::Signed(count)),
            ("items" | "additionalProperties", _) => write_schema(out, value),
            ("anyOf", _) if value.is_array() => {
                out.array(|out| value.items().for_each(|branch| write_schema(out, branch)))
            }
            ("properties" | "$defs", _) if value.is_object() => out.object(|out| {
                for (name, member) in value.members() {
                    out.key(name.text());
                    write_schema(out, member);
                }
            }),
            _ => out.copy(value, &|_| true),
        }
    }
}

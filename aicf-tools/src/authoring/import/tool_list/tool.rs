//! Reading one tool's definition, as any provider writes it.

use aicf_core::json::{Document, Json, shown};

use super::schemas;
use crate::authoring::import::definition::{Definition, Effect, Heading};

const INPUT_KEYS: [&str; 7] = [
    "inputSchema",
    "input_schema",
    "args_schema",
    "parametersJsonSchema",
    "parameters_json_schema",
    "parameters",
    "schema",
];
const OUTPUT_KEYS: [&str; 5] =
    ["outputSchema", "output_schema", "responseJsonSchema", "response_json_schema", "response"];

/// One entry of a list of tools.
#[derive(Clone, Copy)]
pub struct Tool<'j> {
    entry: Json<'j>,
    /// Chat Completions nests the definition under `function`, and Bedrock under `toolSpec`.
    definition: Json<'j>,
    /// The tool's name, if that is the key it was listed under and not a member, as in the AI SDK.
    key: Option<&'j str>,
    /// The OpenAI `namespace` entry that contains this tool, if any.
    pub namespace: Option<Json<'j>>,
    is_built_in: bool,
}

impl<'j> Tool<'j> {
    pub fn new(entry: Json<'j>, key: Option<&'j str>) -> Self {
        Self {
            entry,
            definition: entry.get("function").or(entry.get("toolSpec")).unwrap_or(entry),
            key,
            namespace: None,
            is_built_in: false,
        }
    }

    /// A tool that is built into Gemini, such as `"googleSearch": {}`. `key` is the name of that member.
    pub fn built_in(entry: Json<'j>, key: &'j str) -> Self {
        Self { is_built_in: true, ..Self::new(entry, Some(key)) }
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

    pub fn has_schema(self) -> bool {
        INPUT_KEYS.iter().any(|key| self.get(key).is_some())
    }

    fn namespace_text(self, key: &str) -> Option<&'j str> {
        text(self.namespace?.get(key))
    }

    fn title(self) -> Option<&'j str> {
        text(self.get("title")).or_else(|| text(self.annotation("title")))
    }

    fn description(self) -> Option<&'j str> {
        text(self.get("description"))
    }

    fn hint(self, name: &str) -> Option<bool> {
        self.annotation(name)?.as_bool()
    }

    pub fn heading(self) -> Heading {
        Heading {
            name: self.name().map(str::to_owned),
            route: None,
            namespace: self.namespace_text("name").map(str::to_owned),
            summary: self.description().unwrap_or_default().to_owned(),
            tags: Vec::new(),
        }
    }

    /// A tool is a read only if it has `readOnlyHint: true` and no `destructiveHint: true`.
    pub fn definition(self) -> Result<Definition, String> {
        self.check()?;
        let name = self.name().ok_or("it has no `name`")?;
        let effect = match (self.hint("readOnlyHint"), self.hint("destructiveHint")) {
            (Some(true), None | Some(false)) => Effect::Reads,
            (_, is_destructive) => Effect::Commits {
                side_effect: (is_destructive != Some(false)).then_some("irreversible"),
                is_repeatable: false,
            },
        };
        Ok(Definition {
            description: self.description().unwrap_or(name).to_owned(),
            title: self.title().map(str::to_owned),
            namespace_description: self.namespace_text("description").map(str::to_owned),
            effect,
            is_open_world: self.hint("openWorldHint") == Some(true),
            input: self.input_schema(),
            output: self.output_schema(),
            http: None,
            notes: Vec::new(),
        })
    }

    /// Fails with the reason if the entry has flawed JSON, or is not a function that a host could implement.
    fn check(self) -> Result<(), String> {
        if let Some((flaw, at)) = self.entry.flaw() {
            return Err(flaw.describe(at.text()));
        }
        if self.is_built_in {
            return Err("it is a tool of the provider's own".to_owned());
        }
        match self.entry.get("type").filter(|kind| !kind.is_null() && kind.text() != "function") {
            Some(kind) if !self.has_schema() => {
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

    /// The input schema, or `None` for a function that takes no arguments. Call this and `output_schema` only
    /// after [`Self::check`] has passed.
    fn input_schema(self) -> Option<Document<'static>> {
        let schema = self.schema(&INPUT_KEYS)?;
        // The AI SDK wraps each example as `{ "input": ... }`.
        let wrapped = self.get("inputExamples").into_iter().flat_map(Json::items);
        let examples = self.get("input_examples").into_iter().flat_map(Json::items);
        let examples = examples.chain(wrapped.map(|example| example.get("input").unwrap_or(example)));
        Some(schemas::input(schema, &examples.collect::<Vec<_>>()))
    }

    fn output_schema(self) -> Option<Document<'static>> {
        self.schema(&OUTPUT_KEYS).map(schemas::output)
    }
}

fn text(value: Option<Json<'_>>) -> Option<&str> {
    value?.as_str().filter(|text| !text.trim().is_empty())
}

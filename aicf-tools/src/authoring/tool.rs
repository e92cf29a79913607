//! Reading tool definitions as MCP, OpenAI and Anthropic write them.

use aicf_runtime::__private::json::{Json, shown};

/// One entry of a list of tools.
#[derive(Clone, Copy)]
pub struct Tool<'j> {
    entry: Json<'j>,
    /// Chat Completions nests the definition under `function`.
    definition: Json<'j>,
}

impl<'j> Tool<'j> {
    /// The tools of an array, of an object with `tools`, or of a JSON-RPC response with that as its result.
    pub fn list(root: Json<'j>) -> Option<Vec<Self>> {
        let holder = root.get("result").unwrap_or(root);
        let list = Some(holder.get("tools").unwrap_or(holder)).filter(|list| list.is_array())?;
        Some(
            list.items()
                .map(|entry| Self { entry, definition: entry.get("function").unwrap_or(entry) })
                .collect(),
        )
    }

    fn get(self, key: &str) -> Option<Json<'j>> {
        self.definition.get(key).filter(|value| !value.is_null())
    }

    fn annotation(self, key: &str) -> Option<Json<'j>> {
        self.get("annotations")?.get(key)
    }

    pub fn name(self) -> Option<&'j str> {
        text(self.get("name"))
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

    pub fn output_schema(self) -> Option<Json<'j>> {
        self.get("outputSchema")
    }

    /// The input schema, or `None` for an OpenAI function that takes nothing. An error says why this is
    /// no tool that a host could implement.
    pub fn input_schema(self) -> Result<Option<Json<'j>>, String> {
        if let Some((flaw, at)) = self.entry.flaw() {
            return Err(flaw.describe(at.text()));
        }
        let kind = self.entry.get("type").filter(|kind| !kind.is_null());
        match (["inputSchema", "input_schema", "parameters"].into_iter().find_map(|key| self.get(key)), kind)
        {
            (Some(schema), _) => Ok(Some(schema)),
            (None, Some(kind)) if kind.as_str() == Some("function") => Ok(None),
            (None, Some(kind)) => Err(format!("its type is {}, and it has no input schema", shown(kind))),
            (None, None) => Err("it has no `inputSchema`, `input_schema` or `parameters`".to_owned()),
        }
    }
}

fn text(value: Option<Json<'_>>) -> Option<&str> {
    value?.as_str().filter(|text| !text.trim().is_empty())
}

//! Finding the tools in a request, a response, an export or a bare list.

use aicf_core::json::{Document, Json};

use super::tool::Tool;

/// How deep to look for tools inside lists and `CONTAINERS`. No provider nests its tools deeper than this.
const MAX_DEPTH: usize = 6;
const DECLARATIONS: [&str; 2] = ["functionDeclarations", "function_declarations"];
const CONTAINERS: [&str; 7] =
    ["result", "tools", "functions", "config", "toolConfig", DECLARATIONS[0], DECLARATIONS[1]];

#[derive(Default)]
pub struct Listing<'j> {
    pub tools: Vec<Tool<'j>>,
    /// The cursor of the page after the last one here.
    pub next_cursor: Option<String>,
}

impl<'j> Listing<'j> {
    pub fn of(documents: &'j [Document<'_>]) -> Self {
        let mut listing = Self::default();
        documents.iter().for_each(|document| listing.add(document.root(), documents.len() > 1, 0));
        listing
    }

    /// Collects the tools in `value`. `is_entry` says that `value` is an item of a list. An item that does
    /// not look like a tool is collected too, so that the import reports it as skipped.
    fn add(&mut self, value: Json<'j>, is_entry: bool, depth: usize) {
        let tool = Tool::new(value, None);
        if depth > MAX_DEPTH {
            self.tools.push(tool);
        } else if value.is_array() {
            value.items().for_each(|entry| self.add(entry, true, depth + 1));
        } else if !is_entry && is_keyed_by_name(value) {
            self.tools.extend(value.members().map(|(name, tool)| Tool::new(tool, Some(name.text()))));
        } else if holds_tools(value, is_entry) {
            let first = self.tools.len();
            for member in value.members() {
                match member {
                    (_, inner) if is_container(member) => self.add(inner, false, depth + 1),
                    // A Gemini entry can list built-in tools, such as `googleSearch`, beside its
                    // `functionDeclarations`.
                    (key, own) if is_entry && own.is_object() && has_declarations(value) => {
                        self.tools.push(Tool::built_in(own, key.text()));
                    }
                    _ => {}
                }
            }
            if value.get("type").is_some_and(|kind| kind.text() == "namespace") {
                self.tools[first..].iter_mut().for_each(|tool| tool.namespace = Some(value));
            }
            // Of several pages, the last one says whether more remain.
            if value.get("tools").is_some() {
                self.next_cursor = value.get("nextCursor").and_then(Json::as_str).map(str::to_owned);
            }
        } else if value.get("cachePoint").is_none() && (is_entry || tool.name().is_some()) {
            self.tools.push(tool);
        }
    }
}

fn is_container((key, inner): (Json<'_>, Json<'_>)) -> bool {
    CONTAINERS.contains(&key.text()) && (inner.is_array() || inner.is_object())
}

/// Whether `value` is a wrapper around tools, and not itself a tool. One key cannot tell: a tool can have a
/// member called `config`, and a request can have one called `name`.
fn holds_tools(value: Json<'_>, is_entry: bool) -> bool {
    let tool = Tool::new(value, None);
    let has_list = value.members().any(|member| is_container(member) && member.1.is_array());
    let is_tool = if has_list { is_entry && tool.has_schema() } else { tool.name().is_some() };
    !is_tool && value.members().any(is_container)
}

fn has_declarations(entry: Json<'_>) -> bool {
    DECLARATIONS.iter().any(|key| entry.get(key).is_some())
}

/// Whether `value` maps names to tools, as in the AI SDK: `{ "search": { "inputSchema": ... } }`. A tool that
/// takes no arguments may have only a `description`.
fn is_keyed_by_name(value: Json<'_>) -> bool {
    let is_unnamed_tool = |tool: Json<'_>| {
        tool.get("name").is_none()
            && !tool.members().any(is_container)
            && ["inputSchema", "description"].iter().any(|key| tool.get(key).is_some())
    };
    value.members().next().is_some() && value.members().all(|(_, tool)| is_unnamed_tool(tool))
}

//! Finding the tools in a file: a request, a response, an export or a bare list, as JSON, JSON Lines or YAML.

use std::path::Path;

use aicf_codegen::__private::{Excerpt, Problems, parse_yaml};
use aicf_codegen::Code;
use aicf_runtime::__private::json::{Document, Json};

use super::tool::Tool;
use crate::Error;

/// Containers nest no deeper in any provider's shape.
const MAX_DEPTH: usize = 6;

/// The values of a file. In JSON, a flaw such as a duplicate key is left for the tool that has it.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Document<'static>>, Error> {
    let mut problems = Problems::default();
    let text = str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}'));
    let Some(text) = text.ok().filter(|text| text.trim_start().starts_with(['{', '['])) else {
        let file = parse_yaml(path, bytes, &mut problems);
        return file.map(|file| vec![file.document.clone()]).ok_or_else(|| problems.into_report().into());
    };

    let has_a_value_per_line =
        text.trim_start().lines().next().is_some_and(|line| Document::parse(line).is_ok());
    let values: Vec<_> = if has_a_value_per_line { text.split_inclusive('\n').collect() } else { vec![text] };
    let (mut documents, mut offset) = (Vec::new(), 0);
    for value in values {
        match Document::parse(value) {
            Ok(document) => documents.push(document.into_owned()),
            Err(_) if value.trim().is_empty() => {}
            Err(error) => {
                let excerpt = Excerpt::new(path, text, offset + error.offset);
                problems
                    .add_in_text(Code::Parse, excerpt, format!("the file is not JSON: {}", error.cause))
                    .help("give one JSON value that holds all the tools, or one value on each line");
                return Err(problems.into_report().into());
            }
        }
        offset += value.len();
    }
    Ok(documents)
}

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

    /// An entry of a list is a tool whatever it holds, so that it is named if it cannot be imported.
    fn add(&mut self, value: Json<'j>, is_entry: bool, depth: usize) {
        const CONTAINERS: [&str; 6] =
            ["result", "tools", "functionDeclarations", "function_declarations", "functions", "toolConfig"];
        let is_container = |inner: &Json<'_>| inner.is_array() || inner.is_object();
        let is_keyed_tool =
            |(_, tool): (Json<'_>, Json<'_>)| tool.get("inputSchema").is_some() && tool.get("name").is_none();
        let is_keyed = value.count() > 0 && value.is_object() && value.members().all(is_keyed_tool);
        let inner = CONTAINERS.iter().filter_map(|key| value.get(key)).find(is_container);
        if depth > MAX_DEPTH {
            self.tools.push(Tool::new(value, None));
        } else if value.is_array() {
            value.items().for_each(|entry| self.add(entry, true, depth + 1));
        } else if is_keyed && !is_entry {
            self.tools.extend(value.members().map(|(name, tool)| Tool::new(tool, Some(name.text()))));
        } else if let Some(inner) = inner {
            self.next_cursor = value.get("nextCursor").and_then(Json::as_str).map(str::to_owned);
            self.add(inner, false, depth + 1);
        } else if value.get("cachePoint").is_none() && (is_entry || Tool::new(value, None).name().is_some()) {
            self.tools.push(Tool::new(value, None));
        }
    }
}

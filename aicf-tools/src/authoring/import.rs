//! `aicf import`: tools that are defined elsewhere, as draft manifests.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use aicf_codegen::__private::resolve::{read_capability, read_capability_schemas};
use aicf_codegen::__private::{Problems, Spot, check_keywords, check_mcp_headers, parse_file};
use aicf_codegen::FileFormat;
use aicf_core::json::{Document, Json};
use aicf_core::text::{backticked, printable};
use aicf_runtime::CapabilityType;
use heck::ToSnakeCase;

use super::destination::{Destination, create};
use super::draft::{Draft, Source};
use super::listing::{Listing, parse};
use super::names::{is_part_of_id, is_tool_name};
use super::tool::Tool;
use super::yaml;
use crate::Error;

/// The longest last word of an id. The id is also the manifest's file name, whose length file systems limit.
const MAX_WORD_BYTES: usize = 100;

/// What [`import`] did with each tool. It displays as a count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "check `skipped`"]
pub struct Import {
    /// The tools that now have a manifest.
    pub imported: Vec<Imported>,
    /// The tools that do not.
    pub skipped: Vec<Skipped>,
    /// If the file is one page of a longer list, the cursor of the next.
    pub next_cursor: Option<String>,
}

/// A tool that has become a manifest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Its name in the list.
    pub name: String,
    /// The id of its capability.
    pub id: String,
    /// The manifest.
    pub file: PathBuf,
}

/// A tool that could not be imported.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its place in the list, counted from 1.
    pub position: usize,
    /// Its name, if it has one.
    pub name: Option<String>,
    /// Why the tool was not imported.
    pub reason: String,
}

/// Writes a draft manifest into the bundle `out` for each tool in `json`: any provider's list of tools, or a
/// request or a response that holds one, as JSON, JSON Lines or YAML. `path` names that text in diagnostics.
///
/// Ids are `<domain>.tools.<name>`, and schemas are kept as they are. A tool is a read only if it has
/// `readOnlyHint: true` and no `destructiveHint: true`; any other is a commit that needs approval.
///
/// # Errors
///
/// `domain` is malformed, `json` is no list of tools, or a file cannot be written. A single tool that
/// cannot be imported is no error, and is in [`Import::skipped`].
pub fn import(
    path: impl AsRef<Path>,
    json: &[u8],
    domain: &str,
    out: impl AsRef<Path>,
) -> Result<Import, Error> {
    if !is_part_of_id(domain) {
        return Err(Error::Request(format!(
            "{} cannot start an id; write a lower-case word, such as `github`",
            backticked(domain)
        )));
    }
    let documents = parse(path.as_ref(), json)?;
    let Listing { tools, next_cursor } = Listing::of(&documents);
    if tools.is_empty() && next_cursor.is_none() {
        let path = backticked(&path.as_ref().to_string_lossy());
        return Err(Error::Request(format!(
            "{path} lists no tools; give a list of tools, or a request or a response that holds one"
        )));
    }

    let destination = Destination::open(out.as_ref());
    let ids: Vec<_> = distinct_words(&tools).iter().map(|word| format!("{domain}.tools.{word}")).collect();
    let mut taken: HashSet<_> = ids.iter().flat_map(|id| destination.derived_names(id)).collect();
    let mut import = Import { next_cursor, ..Import::default() };
    for (index, (tool, id)) in tools.iter().zip(ids).enumerate() {
        let file = destination.capability_path(&id);
        let is_free =
            |name: &&str| is_tool_name(name) && !destination.has_tool(name) && !taken.contains(*name);
        let tool_name = tool.name().filter(is_free);
        match destination.conflict(&id, tool_name).map_or_else(|| manifest(*tool, &id, tool_name, &file), Err)
        {
            Ok(text) => {
                create(&file, &text)?;
                taken.extend(tool_name.map(str::to_owned));
                import.imported.push(Imported { name: tool.name().unwrap_or_default().to_owned(), id, file });
            }
            Err(reason) => import.skipped.push(Skipped {
                position: index + 1,
                name: tool.name().map(str::to_owned),
                reason,
            }),
        }
    }
    if !import.imported.is_empty() {
        destination.provide_schema(FileFormat::Capability)?;
    }
    Ok(import)
}

/// The last word of each tool's id. A repeated word gets the lowest suffix that no other tool's word has: two
/// tools called `search` become `search` and `search_2`.
fn distinct_words(tools: &[Tool<'_>]) -> Vec<String> {
    let words: Vec<_> = tools.iter().map(|tool| word(*tool)).collect();
    let taken: HashSet<_> = words.iter().collect();
    let mut last_numbers = HashMap::new();
    let numbered = words.iter().map(|word| {
        let number = last_numbers.entry(word).or_insert(0);
        loop {
            *number += 1;
            let candidate = format!("{word}_{number}");
            match *number {
                1 => break word.clone(),
                _ if !taken.contains(&candidate) => break candidate,
                _ => {}
            }
        }
    });
    numbered.collect()
}

fn word(tool: Tool<'_>) -> String {
    let parts = [tool.namespace_text("name"), tool.name()].map(Option::unwrap_or_default);
    let mut word = deunicode::deunicode(&parts.join(" ")).to_snake_case();
    word.truncate(MAX_WORD_BYTES);
    if is_part_of_id(&word) { word } else { format!("tool_{word}").trim_end_matches('_').to_owned() }
}

/// The text of a valid manifest for `tool`, or why there is none.
fn manifest(tool: Tool<'_>, id: &str, tool_name: Option<&str>, file: &Path) -> Result<String, String> {
    tool.check()?;
    let name = tool.name().ok_or("it has no `name`")?;
    let input = tool.input_schema();
    let output = tool.output_schema();
    let schemas = [&input, &output].map(|schema| schema.as_ref().map(Document::root));
    let is_read = tool.hint("readOnlyHint") == Some(true) && tool.hint("destructiveHint") != Some(true);
    let mut draft =
        Draft::new(id, if is_read { CapabilityType::ReadData } else { CapabilityType::WriteCommit });
    draft.model_description = yaml::string(tool.description().unwrap_or(name));
    draft.source = Some(Source {
        name: yaml::string(name),
        namespace: tool.namespace_text("name").map(yaml::string),
        namespace_description: tool.namespace_text("description").map(yaml::string),
        tool_name: tool_name.map(yaml::string),
        // A name that cannot be the `tool_name`, because it is malformed or taken, is kept as the title if
        // the tool has no title.
        title: tool.title().or(tool_name.is_none().then_some(name)).map(yaml::string),
        domain: yaml::string(id.split('.').next().unwrap_or(id)),
        input_schema: schemas[0].map(yaml::block),
        output_schema: schemas[1].map(yaml::block),
        is_irreversible: !is_read && tool.hint("destructiveHint") != Some(false),
        is_open_world: tool.hint("openWorldHint") == Some(true),
    });
    let text = draft.render().map_err(|error| error.to_string())?;
    // The schemas stay the tool's own, and a draft must not stop the build.
    let allow = "# Some keyword of its schemas checks nothing. Remove the next line to see which.\nallow: [unchecked_keyword]\n";
    Ok(if check(&text, file, schemas)? { text + allow } else { text })
}

/// Checks the manifest as loading its bundle would, and that it still has the `original` schemas. Returns whether
/// some keyword of those checks nothing.
fn check(text: &str, file: &Path, original: [Option<Json<'_>>; 2]) -> Result<bool, String> {
    let mut problems = Problems::default();
    let source = parse_file(file, "", Some(FileFormat::Capability), text.as_bytes(), &mut problems);
    let manifest = source.and_then(|source| {
        read_capability(Spot::root(&source), Some(&serde_json::Map::new()), &mut problems)
    });
    let written = ["input_schema", "output_schema"].map(|key| manifest.as_ref()?.spot.get(key));
    let schemas = read_capability_schemas(Vec::from_iter(manifest), &mut problems);
    for capability in &schemas.capabilities {
        check_mcp_headers(&schemas.model, capability.input, &mut problems);
    }
    if let [first, rest @ ..] = problems.into_report().errors() {
        let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
        return Err(format!("{}: {}{more}", first.code, first.message));
    }
    let is_kept = written
        .iter()
        .zip(original)
        .all(|(written, original)| original.is_none() || original == written.as_ref().map(Spot::json));
    let mut lints = Problems::default();
    check_keywords(&schemas.model, &mut lints);
    is_kept.then_some(lints.count() > 0).ok_or_else(|| {
        "YAML would change its schema, as it does a key called `<<`; write this manifest as JSON".to_owned()
    })
}

impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Imported {} of {} tool(s).",
            self.imported.len(),
            self.imported.len() + self.skipped.len()
        )?;
        if let Some(folder) = self.imported.first().and_then(|tool| tool.file.parent()) {
            write!(
                f,
                "\nEach is a draft in {}: review it, then set `status: active`.",
                printable(&folder.to_string_lossy())
            )?;
        }
        if let Some(cursor) = &self.next_cursor {
            write!(
                f,
                "\nMore tools remain: this is one page of the list. Import the page at the cursor {} too.",
                backticked(cursor)
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_deref().map_or_else(String::new, |name| format!(", {},", backticked(name)));
        write!(f, "tool {}{name} was not imported: {}", self.position, self.reason)
    }
}

//! `aicf import`: tools that are defined elsewhere, as draft manifests.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use aicf_runtime::__private::json::{Document, Json};
use aicf_runtime::__private::text::{backticked, printable, shorten};
use aicf_runtime::{CapabilityType, SideEffect};
use heck::ToSnakeCase;

use super::destination::{Destination, create};
use super::draft::{Draft, Source, is_dotted_words};
use super::tool::Tool;
use super::yaml;
use crate::Error;
use aicf_codegen::__private::manifest::capability::Capability;
use aicf_codegen::__private::resolve::{Manifest, read_capability_schemas};
use aicf_codegen::__private::{Excerpt, Problems, Spot, parse_file};
use aicf_codegen::Code;
use aicf_codegen::FileFormat;

/// The id is also the file's name, which file systems limit.
const MAX_WORD_BYTES: usize = 100;
const MAX_SUMMARY_BYTES: usize = 200;

/// What [`import`] did with each tool. It displays as a count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "check `skipped`"]
pub struct Import {
    /// The tools that now have a manifest.
    pub imported: Vec<Imported>,
    /// The tools that do not.
    pub skipped: Vec<Skipped>,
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
    /// Why not.
    pub reason: String,
}

/// Writes a draft manifest into the bundle `out` for each tool in `json`, which is an MCP `tools/list`
/// result or an OpenAI or Anthropic tools array. `path` names that text in diagnostics.
///
/// Ids are `<domain>.tools.<name>`, and schemas are kept as they are. A tool is a read only if it has
/// `readOnlyHint: true`; any other is a commit that needs approval.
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
    if !is_dotted_words(domain, 1) {
        return Err(Error::Request(format!(
            "{} cannot start an id; write a lower-case word, such as `github`",
            backticked(domain)
        )));
    }
    let document = parse(path.as_ref(), json)?;
    let tools = Tool::list(document.root()).filter(|tools| !tools.is_empty()).ok_or_else(|| {
        let path = backticked(&path.as_ref().to_string_lossy());
        Error::Request(format!(
            "{path} lists no tools; give an MCP `tools/list` result, or an OpenAI or Anthropic tools array"
        ))
    })?;

    let destination = Destination::open(out.as_ref());
    let mut import = Import::default();
    for (index, (tool, word)) in tools.iter().zip(distinct_words(&tools)).enumerate() {
        let id = format!("{domain}.tools.{word}");
        let file = destination.capability_path(&id);
        match destination.conflict(&id).map_or_else(|| manifest(*tool, &id, &file), Err) {
            Ok(text) => {
                create(&file, &text)?;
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

/// A flaw such as a duplicate key is left for the tool that has it.
fn parse(path: &Path, json: &[u8]) -> Result<Document<'static>, Error> {
    let text = String::from_utf8_lossy(json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json));
    let parsed = match str::from_utf8(json) {
        Ok(_) => {
            Document::parse(&text).map(Document::into_owned).map_err(|error| (error.offset, error.cause))
        }
        Err(error) => Err((error.valid_up_to(), "it is not UTF-8")),
    };
    parsed.map_err(|(offset, cause)| {
        let mut problems = Problems::default();
        problems
            .add_in_text(
                Code::Parse,
                Excerpt::new(path, &text, offset),
                format!("the file is not JSON: {cause}"),
            )
            .help("give one JSON value that holds all the tools");
        problems.into_report().into()
    })
}

/// The last word of each tool's id. A repeat gets a number that makes it no other tool's word.
fn distinct_words(tools: &[Tool<'_>]) -> Vec<String> {
    let words: Vec<_> = tools.iter().map(|tool| word(tool.name().unwrap_or_default())).collect();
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

fn word(name: &str) -> String {
    let mut word = deunicode::deunicode(name).to_snake_case();
    word.truncate(MAX_WORD_BYTES);
    if is_dotted_words(&word, 1) { word } else { format!("tool_{word}").trim_end_matches('_').to_owned() }
}

/// The text of a valid manifest for `tool`, or why there is none.
fn manifest(tool: Tool<'_>, id: &str, file: &Path) -> Result<String, String> {
    let (input, output) = (tool.input_schema()?, tool.output_schema());
    let name = tool.name().ok_or("it has no `name`")?;
    let is_read = tool.hint("readOnlyHint") == Some(true);
    let mut draft =
        Draft::new(id, if is_read { CapabilityType::ReadData } else { CapabilityType::WriteCommit });
    if !is_read && tool.hint("destructiveHint") != Some(false) {
        draft.declare(SideEffect::Irreversible);
    }
    let description = tool.description().unwrap_or(name);
    draft.name = yaml::string(tool.title().unwrap_or(name));
    draft.summary =
        yaml::string(&shorten(description.trim().lines().next().unwrap_or(name), MAX_SUMMARY_BYTES));
    draft.model_description = yaml::string(description);
    draft.source = Some(Source {
        name: yaml::string(name),
        input_schema: input.map_or_else(|| " { type: object, properties: {} }".to_owned(), yaml::block),
        output_schema: output.map_or_else(|| " { type: object }".to_owned(), yaml::block),
    });
    let text = draft.render().map_err(|error| error.to_string())?;
    check(&text, file, [input, output])?;
    Ok(text)
}

/// Checks the manifest as loading its bundle would, and that it still has the `original` schemas.
fn check(text: &str, file: &Path, original: [Option<Json<'_>>; 2]) -> Result<(), String> {
    let mut problems = Problems::default();
    let source = parse_file(file, "", Some(FileFormat::Capability), text.as_bytes(), &mut problems);
    let manifest = source.and_then(|source| {
        Manifest::<Capability>::read(FileFormat::Capability, Spot::root(&source), &mut problems)
    });
    let schemas = manifest
        .as_ref()
        .map(|manifest| [manifest.spot.nearest("input_schema"), manifest.spot.nearest("output_schema")]);
    read_capability_schemas(Vec::from_iter(manifest), &mut problems);
    if let [first, rest @ ..] = problems.into_report().errors() {
        let more = if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
        return Err(format!("{}: {}{more}", first.code, first.message));
    }
    let is_kept = schemas
        .iter()
        .flatten()
        .zip(original)
        .all(|(written, original)| original.is_none_or(|original| original == written.json()));
    is_kept.then_some(()).ok_or_else(|| {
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
        Ok(())
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.as_deref().map_or_else(String::new, |name| format!(", {},", backticked(name)));
        write!(f, "tool {}{name} was not imported: {}", self.position, self.reason)
    }
}

//! What each import read, kept under `_private/imported/<domain>` as one JSON file for each run. A build ignores them.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use aicf_core::json::{Document, Number, build_json, parse_json};
use aicf_core::text::{backticked, sha256};

use super::definition::{Definition, SharedFile};
use super::source::Source;
use super::subschemas::{Out, copy, members_at, references, write_text};
use crate::Error;
use crate::authoring::destination::create;

const FORMAT_VERSION: Number = Number::Signed(1);

/// One tool to keep.
pub struct Original<'o> {
    pub id: &'o str,
    pub name: &'o str,
    /// See `source::keys`.
    pub key: &'o str,
    pub definition: &'o Definition,
}

/// The imports of one domain into one bundle.
pub struct Originals<'o> {
    bundle: &'o Path,
    domain: &'o str,
    /// By number, and so the oldest first. Each has `tools`, the shared `schemas` by the vendor's reference, and the
    /// `digests` of the schema files that were made of those.
    pub runs: BTreeMap<u64, Document<'static>>,
}

fn root_folder(bundle: &Path) -> PathBuf {
    bundle.join("_private").join("imported")
}

/// The paths in `folder`, or none if it does not exist.
fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(Error::io(folder)),
    }
}

impl<'o> Originals<'o> {
    /// The domains that have been imported into `bundle`.
    pub fn domains(bundle: &Path) -> Result<Vec<String>, Error> {
        let folders = paths_in(&root_folder(bundle))?.into_iter().filter(|path| path.is_dir());
        let mut domains: Vec<_> =
            folders.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        domains.sort();
        Ok(domains)
    }

    pub fn read(bundle: &'o Path, domain: &'o str) -> Result<Self, Error> {
        let mut runs = BTreeMap::new();
        for path in paths_in(&root_folder(bundle).join(domain))? {
            let number =
                path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json")?.parse::<u32>().ok());
            let Some(number) = number else { continue };
            let text = fs::read_to_string(&path).map_err(Error::io(&path))?;
            let is_known = |run: &Document<'_>| {
                run.root().get("version").and_then(|v| v.as_number()) == Some(FORMAT_VERSION)
            };
            let run = parse_json(&text).ok().filter(is_known).ok_or_else(|| {
                let path = backticked(&path.to_string_lossy());
                Error::Request(format!("{path} is damaged, or from a newer aicf; restore it, or delete it"))
            })?;
            runs.insert(number.into(), run.into_owned());
        }
        Ok(Self { bundle, domain, runs })
    }

    pub fn usual_folder(&self) -> String {
        format!("schemas/{}", self.domain)
    }

    /// The first of `schemas/<domain>`, `schemas/<domain>_2` and so on in which no file of `shared` is taken by another
    /// schema. A file that an earlier import made of the same schema is reused, with the team's edits to it.
    pub fn folder_for(&self, shared: &[SharedFile]) -> String {
        let digests = self.runs.values().flat_map(|run| members_at(run.root(), "digests"));
        let digests: HashSet<_> = digests.map(|(path, digest)| (path, digest.text())).collect();
        let fits = |folder: &str, schema: &SharedFile| {
            let path = format!("{folder}/{}", schema.path);
            fs::read(self.bundle.join(&path)).ok().is_none_or(|present| {
                present == schema.text.as_bytes() || digests.contains(&(&path, &sha256(&schema.text)))
            })
        };
        let mut folders = (1..).map(|number| match number {
            1 => self.usual_folder(),
            _ => format!("{}_{number}", self.usual_folder()),
        });
        folders.find(|folder| shared.iter().all(|schema| fits(folder, schema))).unwrap_or_default()
    }

    /// Saves one more run. `shared` are its files in `folder`.
    pub fn add(
        &self,
        tools: &[Original<'_>],
        source: &Source<'_>,
        folder: &str,
        shared: &[&SharedFile],
    ) -> Result<(), Error> {
        let run = build_json(|out| {
            out.object(|out| {
                out.key("version");
                out.number(FORMAT_VERSION);
                out.key("tools");
                out.array(|out| tools.iter().for_each(|tool| write_tool(out, tool)));
                out.key("schemas");
                out.object(|out| write_shared_schemas(out, tools, source));
                out.key("digests");
                out.object(|out| {
                    for schema in shared {
                        write_text(out, &format!("{folder}/{}", schema.path), &sha256(&schema.text));
                    }
                });
            });
        });
        let number = self.runs.last_key_value().map_or(1, |(last, _)| last + 1);
        let path = root_folder(self.bundle).join(self.domain).join(format!("{number}.json"));
        create(&path, &(run.root().to_text() + "\n"))
    }
}

fn write_tool(out: &mut Out, tool: &Original<'_>) {
    let Definition { description, input, output, http, .. } = tool.definition;
    out.object(|out| {
        for (key, text) in
            [("id", tool.id), ("name", tool.name), ("key", tool.key), ("description", description)]
        {
            write_text(out, key, text);
        }
        for (key, value) in [("input", input), ("output", output), ("http", http)] {
            if let Some(value) = value {
                out.key(key);
                copy(out, value.root());
            }
        }
    });
}

/// Writes each schema that the tools refer to, directly or not, under its reference.
fn write_shared_schemas(out: &mut Out, tools: &[Original<'_>], source: &Source<'_>) {
    let own = tools.iter().flat_map(|tool| [&tool.definition.input, &tool.definition.output]).flatten();
    let mut pending: Vec<_> = own.flat_map(|schema| references(schema.root())).collect();
    let mut written = HashSet::new();
    while let Some(reference) = pending.pop() {
        if written.insert(reference)
            && let Some(schema) = source.shared_schema(reference)
        {
            out.key(reference);
            copy(out, schema);
            pending.extend(references(schema));
        }
    }
}

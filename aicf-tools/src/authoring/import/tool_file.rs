//! What users call.

use std::path::{Path, PathBuf};

use aicf_core::json::Document;
use aicf_core::text::{backticked, printable};

use super::drift::{Drift, drift};
use super::parsing::parse;
use super::source::Source;
use super::writing::write_drafts;
use super::{Import, Selection};
use crate::Error;
use crate::authoring::names::is_part_of_id;

/// How much of a tool's summary a line of [`ToolFile::list`] shows.
const SUMMARY_CHARACTERS: usize = 80;

/// A file that defines tools: an OpenAPI 3.0 or 3.1 document, any provider's list of tools, or a request or a response
/// that holds one.
///
/// ```
/// use aicf_tools::authoring::{Selection, ToolFile};
///
/// let api = br#"{ "openapi": "3.1.0", "paths": { "/books": { "get": { "operationId": "listBooks" } } } }"#;
/// let (file, bundle) = (ToolFile::parse("library.json", api)?, tempfile::tempdir()?);
/// let import = file.import(&Selection { all: true, ..Selection::default() }, "library", bundle.path())?;
/// assert_eq!(import.imported[0].id, "library.tools.list_books");
/// assert!(file.check(None, bundle.path())?.tools.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ToolFile {
    path: PathBuf,
    documents: Vec<Document<'static>>,
}

impl ToolFile {
    /// Parses JSON, JSON Lines or YAML. `path` names the text in diagnostics.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or longer than [`MAX_IMPORT_BYTES`](super::MAX_IMPORT_BYTES).
    pub fn parse(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self { path: path.as_ref().to_owned(), documents: parse(path.as_ref(), bytes)? })
    }

    /// One line for each tool, with its route, name, tags and summary.
    ///
    /// # Errors
    ///
    /// If the file defines no tools.
    pub fn list(&self) -> Result<Vec<String>, Error> {
        let line = |heading: super::definition::Heading| {
            let summary = heading.summary.trim().lines().next().unwrap_or("");
            let summary = (!summary.is_empty()).then(|| summary.chars().take(SUMMARY_CHARACTERS).collect());
            let tags = (!heading.tags.is_empty()).then(|| format!("[{}]", heading.tags.join(", ")));
            let columns: Vec<_> =
                [heading.route, heading.name, tags, summary].into_iter().flatten().collect();
            printable(&columns.join("  ")).into_owned()
        };
        Ok(Source::of(&self.path, &self.documents)?.headings().into_iter().map(line).collect())
    }

    /// Writes a draft manifest into the bundle `out` for each chosen tool, with the id `<domain>.tools.<name>`.
    ///
    /// # Errors
    ///
    /// `domain` is malformed, the file defines no tools, `selection` names one that it lacks, or a file cannot be
    /// written. A single tool that cannot be imported is no error, and is in [`Import::skipped`].
    pub fn import(
        &self,
        selection: &Selection,
        domain: &str,
        out: impl AsRef<Path>,
    ) -> Result<Import, Error> {
        check_domain(domain)?;
        write_drafts(&Source::of(&self.path, &self.documents)?, selection, domain, out.as_ref())
    }

    /// Compares the file with the one that the tools in the bundle `out` were imported from. It writes nothing.
    ///
    /// # Errors
    ///
    /// The file defines no tools, nothing was imported into `out`, or `domain` is `None` and several were.
    pub fn check(&self, domain: Option<&str>, out: impl AsRef<Path>) -> Result<Drift, Error> {
        domain.map(check_domain).transpose()?;
        drift(&Source::of(&self.path, &self.documents)?, domain, out.as_ref())
    }
}

/// Imports all of a provider's list of tools. It is short for [`ToolFile::parse`] and [`ToolFile::import`].
///
/// # Errors
///
/// As for those two.
pub fn import(
    path: impl AsRef<Path>,
    json: &[u8],
    domain: &str,
    out: impl AsRef<Path>,
) -> Result<Import, Error> {
    ToolFile::parse(path, json)?.import(&Selection::default(), domain, out)
}

fn check_domain(domain: &str) -> Result<(), Error> {
    if is_part_of_id(domain) {
        return Ok(());
    }
    Err(Error::Request(format!(
        "{} cannot start an id; write a lower-case word, such as `github`",
        backticked(domain)
    )))
}

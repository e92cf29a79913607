//! Parsing one file's bytes, as YAML or JSON, into a document.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use aicf_core::json::parse_json;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::FileFormat;
use crate::source::{Excerpt, SourceFile, Spot};
use crate::yaml;

pub(crate) const MAX_FILE_BYTES: usize = 4 << 20;

/// Reads at most `MAX_FILE_BYTES + 1` bytes of a file. The extra byte lets the caller tell that the file is
/// too large.
pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(
        usize::try_from(file.metadata()?.len()).map_or(0, |size| size.min(MAX_FILE_BYTES) + 1),
    );
    file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Parses `bytes` as YAML if `path` ends in `.yaml` or `.yml`, and otherwise as JSON.
pub fn parse_file(
    path: &Path,
    relative: &str,
    format: Option<FileFormat>,
    bytes: &[u8],
    problems: &mut Problems,
) -> Option<Arc<SourceFile>> {
    if bytes.len() > MAX_FILE_BYTES {
        problems
            .add_for_path(Code::Parse, path, "the file passes the limit of 4 MiB")
            .help("move parts of its schemas to other files, and use `$ref`");
        return None;
    }
    parse_any_size(path, relative, format, bytes, problems)
}

/// Like [`parse_file`], but without the 4 MiB limit, which applies only to the files of a bundle.
pub fn parse_any_size(
    path: &Path,
    relative: &str,
    format: Option<FileFormat>,
    bytes: &[u8],
    problems: &mut Problems,
) -> Option<Arc<SourceFile>> {
    let is_yaml = path.extension().is_some_and(|extension| {
        extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
    });
    parse(path, relative, format, bytes, !is_yaml, problems)
}

/// Parses a file that is not part of a bundle as YAML, whatever its name.
pub fn parse_yaml(path: &Path, bytes: &[u8], problems: &mut Problems) -> Option<Arc<SourceFile>> {
    parse(path, "", None, bytes, false, problems)
}

fn parse(
    path: &Path,
    relative: &str,
    format: Option<FileFormat>,
    bytes: &[u8],
    is_json: bool,
    problems: &mut Problems,
) -> Option<Arc<SourceFile>> {
    let mut fail = |text: &str, offset: usize, message: String, help: &str| {
        problems.add_in_text(Code::Parse, Excerpt::new(path, text, offset), message).help(help);
        None
    };
    let text = match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        Err(error) => {
            return fail(
                &String::from_utf8_lossy(bytes),
                error.valid_up_to(),
                "the file is not UTF-8".to_owned(),
                "save it as UTF-8",
            );
        }
    };
    let parsed = match is_json {
        _ if text.trim().is_empty() => Ok(None),
        true => parse_json(&text)
            .map(|document| Some(document.into_owned()))
            .map_err(|error| (error.offset, error.cause.to_owned())),
        false => yaml::parse(&text),
    };
    let document = match parsed {
        Ok(Some(document)) => document,
        Ok(None) => return fail("", 0, "the file is empty".to_owned(), "fill it in, or delete it"),
        Err((offset, cause)) if is_json => {
            return fail(
                &text,
                offset,
                format!("the file is not JSON: {cause}"),
                "JSON takes no comments and no trailing commas",
            );
        }
        Err((offset, cause)) => {
            return fail(
                &text,
                offset,
                format!("the file cannot be read as YAML: {cause}"),
                "indent with spaces, write each key once, and quote a value that holds `: ` or starts with punctuation",
            );
        }
    };
    let file = Arc::new(SourceFile {
        path: path.to_owned(),
        relative: relative.to_owned(),
        format,
        text,
        document,
        is_json,
    });
    if let Some((flaw, at)) = file.document.root().flaw() {
        problems
            .add(Code::Parse, &Spot::root(&file).to(at), flaw.describe(at.text()))
            .help("remove or rewrite it");
        return None;
    }
    Some(file)
}

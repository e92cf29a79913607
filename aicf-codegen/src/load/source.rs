//! One file's bytes as a document.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aicf_runtime::__private::Document;

use super::{Spot, yaml};
use crate::diagnostic::{Code, Excerpt, Problems};
use crate::manifest::FileFormat;

const MAX_BYTES: usize = 4 << 20;

/// A parsed YAML or JSON file. Both become the runtime's document, which keeps the author's order of
/// keys and is what the runtime's validator reads.
pub(crate) struct SourceFile {
    /// The path to show.
    pub path: PathBuf,
    /// Its path below the bundle, with `/` between the folders.
    pub relative: String,
    pub format: Option<FileFormat>,
    /// With no byte-order mark, and `\n` for each line end.
    pub text: String,
    pub document: Document<'static>,
    is_json: bool,
}

/// Reads a file, but no more of it than shows that it is too large.
pub(crate) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes =
        Vec::with_capacity(usize::try_from(file.metadata()?.len()).map_or(0, |size| size.min(MAX_BYTES) + 1));
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl SourceFile {
    /// Parses `bytes` as YAML if `path` ends like a YAML file, and else as JSON.
    pub fn parse(
        path: &Path,
        relative: &str,
        format: Option<FileFormat>,
        bytes: &[u8],
        problems: &mut Problems,
    ) -> Option<Arc<Self>> {
        if bytes.len() > MAX_BYTES {
            problems
                .add_for_path(Code::Parse, path, "the file passes the limit of 4 MiB")
                .help("move parts of its schemas to other files, and use `$ref`");
            return None;
        }
        Self::parse_any_size(path, relative, format, bytes, problems)
    }

    /// Like [`Self::parse`], for a file that is not part of a bundle and so is not held to its limit.
    pub fn parse_any_size(
        path: &Path,
        relative: &str,
        format: Option<FileFormat>,
        bytes: &[u8],
        problems: &mut Problems,
    ) -> Option<Arc<Self>> {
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
        let is_json = !path.extension().is_some_and(|extension| {
            extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml")
        });
        let parsed = match is_json {
            _ if text.trim().is_empty() => Ok(None),
            true => Document::parse(&text)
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
        let file = Arc::new(Self {
            path: path.to_owned(),
            relative: relative.to_owned(),
            format,
            text,
            document,
            is_json,
        });
        if let Some((flaw, at)) = file.document.root().flaw() {
            problems
                .add(Code::Parse, &Spot::root(&file).to(at), flaw.describe(at))
                .help("remove or rewrite it");
            return None;
        }
        Some(file)
    }

    /// The manifest's id, whether or not the rest of it is valid.
    pub fn id(&self) -> Option<&str> {
        self.format.and(self.document.root().get("id")?.as_str())
    }

    /// Where the node at `index` starts in the text.
    pub(super) fn offset_of(&self, index: usize) -> usize {
        if self.is_json {
            json_offset(&self.text, index)
        } else {
            yaml::offset_of(&self.text, self.document.root(), index)
        }
    }
}

/// In valid JSON, each node starts one token, so the node at `index` starts that token.
fn json_offset(text: &str, index: usize) -> usize {
    let (mut in_string, mut is_escaped, mut in_word) = (false, false, false);
    let mut starts = text.bytes().enumerate().filter(|(_, byte)| {
        if in_string {
            in_string = is_escaped || *byte != b'"';
            is_escaped = !is_escaped && *byte == b'\\';
            return false;
        }
        let is_word = byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let starts_word = is_word && !in_word;
        (in_word, in_string) = (is_word, *byte == b'"');
        starts_word || b"\"[{".contains(byte)
    });
    starts.nth(index).map_or(0, |(offset, _)| offset)
}

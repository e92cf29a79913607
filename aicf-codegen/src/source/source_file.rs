//! One parsed file.

use std::path::PathBuf;

use aicf_core::json::{Document, empty_object, parse_json};

use crate::manifest::FileFormat;
use crate::yaml;

/// A parsed YAML or JSON file. Both become the runtime's document, which keeps the author's order of
/// keys and is what the runtime's validator reads.
pub struct SourceFile {
    /// The path that diagnostics show.
    pub path: PathBuf,
    /// Its path below the bundle, with `/` between the folders.
    pub relative: String,
    pub format: Option<FileFormat>,
    /// The file's text, with no byte-order mark, and with `\n` for each line end.
    pub text: String,
    pub document: Document<'static>,
    pub is_json: bool,
}

impl SourceFile {
    pub fn is_openapi(&self) -> bool {
        self.document.root().get("openapi").is_some()
    }

    /// The manifest's id, whether or not the rest of it is valid.
    pub fn id(&self) -> Option<&str> {
        self.format.and(self.document.root().get("id")?.as_str())
    }

    /// A file with this file's path and kind, but with `text` as its contents. It is for JSON that aicf
    /// supplies itself, such as a default `input_schema`.
    pub(crate) fn with_json(&self, text: &str) -> Self {
        Self {
            path: self.path.clone(),
            relative: self.relative.clone(),
            format: self.format,
            text: text.to_owned(),
            document: parse_json(text).map_or_else(|_| empty_object(), Document::into_owned),
            is_json: true,
        }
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

/// The byte offset of the node at `index`. In valid JSON each node (a key or a value) starts with one token,
/// a string, a number, a word, `[` or `{`, so counting those tokens finds the node.
fn json_offset(text: &str, index: usize) -> usize {
    let mut in_string = false;
    let mut is_escaped = false;
    let mut in_word = false;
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

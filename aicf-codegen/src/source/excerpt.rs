//! A position in a file together with its source line, as a diagnostic shows it.

use std::ops::Range;
use std::path::Path;

/// How much of a line is kept on each side of the place. Minified JSON is one very long line.
const CONTEXT_BYTES: usize = 200;

/// One place in a file, with as much of its line as is worth showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub text: String,
    pub underlined: Range<usize>,
    pub label: Option<&'static str>,
}

impl Excerpt {
    pub fn new(path: &Path, source: &str, offset: usize) -> Self {
        let (before, after) = source.split_at(source.floor_char_boundary(offset));
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.split('\n').next().unwrap_or_default();
        let rest = &rest[..rest.floor_char_boundary(CONTEXT_BYTES)];
        let shown_lead = &lead[lead.ceil_char_boundary(lead.len().saturating_sub(CONTEXT_BYTES))..];
        Self {
            path: path.display().to_string(),
            line: before.matches('\n').count() + 1,
            column: lead.chars().count() + 1,
            text: format!("{shown_lead}{rest}"),
            underlined: shown_lead.len()..shown_lead.len() + token_length(rest),
            label: None,
        }
    }

    /// Underlines `length` bytes instead of the single token that `new` underlines. The underline stops at
    /// the end of the excerpt.
    pub fn underlining(mut self, length: usize) -> Self {
        self.underlined.end = self.text.floor_char_boundary(self.underlined.start + length);
        self
    }

    pub fn labelled(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn position(&self) -> String {
        format!("{}:{}:{}", self.path, self.line, self.column)
    }
}

/// The length of the key or the scalar that `text` starts with.
fn token_length(text: &str) -> usize {
    let end = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|inner| inner + 2),
        Some('[' | '{') => Some(1),
        _ => [": ", " #", ",", "]", "}"].iter().filter_map(|stop| text.find(stop)).min(),
    };
    text[..end.unwrap_or(text.len())].trim_end_matches([':', ' ']).len()
}

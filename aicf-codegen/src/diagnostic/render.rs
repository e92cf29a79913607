//! A diagnostic as text, through rustc's own renderer.

use std::ops::Range;
use std::path::Path;

use aicf_runtime::__private::printable;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::Diagnostic;

/// How much of a line is kept on each side of the place. Minified JSON is one very long line.
const CONTEXT_BYTES: usize = 200;

/// One place in a file, with as much of its line as is worth showing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub path: String,
    pub line: usize,
    pub column: usize,
    text: String,
    underlined: Range<usize>,
    label: Option<&'static str>,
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

    pub(super) fn labelled(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub(super) fn position(&self) -> String {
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

impl Diagnostic {
    /// The diagnostic with its source line, as text for a terminal.
    pub fn render(&self, with_color: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group =
            annotate_snippets::Group::with_title(level.primary_title(&self.message).id(self.code.as_str()));
        for excerpt in &self.excerpts {
            let path = printable(&excerpt.path);
            let is_whole_line =
                excerpt.text[..excerpt.underlined.start].chars().count() + 1 == excerpt.column;
            let has_origin = is_whole_line && !excerpt.text.is_empty();
            if !has_origin {
                group =
                    group.element(Origin::path(path.clone()).line(excerpt.line).char_column(excerpt.column));
            }
            if !excerpt.text.is_empty() {
                let kind =
                    if excerpt.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
                let snippet =
                    Snippet::source(&excerpt.text).line_start(excerpt.line).path(has_origin.then_some(path));
                group = group
                    .element(snippet.annotation(kind.span(excerpt.underlined.clone()).label(excerpt.label)));
            }
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        if with_color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

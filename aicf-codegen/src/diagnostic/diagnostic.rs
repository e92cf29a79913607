//! One diagnostic, and its rendering with `annotate-snippets`, the library that rustc uses.

use std::fmt;

use aicf_core::text::printable;
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::code::Code;
use crate::source::Excerpt;

/// One mistake in one file. It displays as rustc would show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of mistake it is.
    pub code: Code,
    /// The file's path, which starts with the path of the bundle's folder.
    pub path: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column in characters, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The kind of file, such as `capability`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<&'static str>,
    /// The id of the manifest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip)]
    pub(super) is_error: bool,
    /// The place of the mistake, then any related place, such as the first use of a duplicate id.
    #[serde(skip)]
    pub(super) excerpts: Vec<Excerpt>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl Diagnostic {
    /// The diagnostic with its source line, as text for a terminal.
    pub fn render(&self, with_color: bool) -> String {
        let level = if self.is_error { Level::ERROR } else { Level::WARNING };
        let mut group =
            annotate_snippets::Group::with_title(level.primary_title(&self.message).id(self.code.as_str()));
        for excerpt in &self.excerpts {
            let path = printable(&excerpt.path).into_owned();
            let is_whole_line =
                excerpt.text[..excerpt.underlined.start].chars().count() + 1 == excerpt.column;
            let excerpt = without_control_codes(excerpt);
            let has_origin = is_whole_line && !excerpt.text.is_empty();
            if !has_origin {
                group =
                    group.element(Origin::path(path.clone()).line(excerpt.line).char_column(excerpt.column));
            }
            if !excerpt.text.is_empty() {
                let kind =
                    if excerpt.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
                let snippet =
                    Snippet::source(excerpt.text).line_start(excerpt.line).path(has_origin.then_some(path));
                group = group
                    .element(snippet.annotation(kind.span(excerpt.underlined.clone()).label(excerpt.label)));
            }
        }
        let group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        if with_color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The same excerpt, with an escape for each character that would steer a terminal.
fn without_control_codes(excerpt: &Excerpt) -> Excerpt {
    let escaped = |text: &str| text.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let (start, end) = (excerpt.underlined.start, excerpt.underlined.end);
    let underlined = escaped(&excerpt.text[..start]).len()..escaped(&excerpt.text[..end]).len();
    Excerpt { text: escaped(&excerpt.text), underlined, ..excerpt.clone() }
}

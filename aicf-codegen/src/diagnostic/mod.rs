//! What is wrong with a bundle, and where.

mod code;
mod collector;
mod render;

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

pub use code::Code;
pub(crate) use collector::Problems;
pub(crate) use render::Excerpt;

/// One mistake in one file. It displays as rustc would show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What kind of mistake it is.
    pub code: Code,
    /// The file, as a path that starts with the bundle's own.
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
    is_error: bool,
    /// The place itself, then any other place that is involved.
    #[serde(skip)]
    excerpts: Vec<Excerpt>,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// All the diagnostics of one run, ordered by file and line. As JSON it is `{valid, errors, warnings}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Report {
    /// Whether there is no error.
    pub fn is_valid(&self) -> bool {
        self.errors.is_empty()
    }

    /// What fails the build.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }

    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The same report with each warning as an error.
    #[must_use]
    pub fn deny_warnings(mut self) -> Self {
        self.errors.extend(self.warnings.drain(..).map(|warning| Diagnostic { is_error: true, ..warning }));
        self
    }

    /// The warnings, then the errors, as text for a terminal. It is empty if there are none.
    pub fn render(&self, with_color: bool) -> String {
        let rendered: Vec<_> = self
            .warnings
            .iter()
            .chain(&self.errors)
            .map(|diagnostic| diagnostic.render(with_color))
            .collect();
        rendered.join("\n\n")
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Report", 3)?;
        report.serialize_field("valid", &self.is_valid())?;
        report.serialize_field("errors", &self.errors)?;
        report.serialize_field("warnings", &self.warnings)?;
        report.end()
    }
}

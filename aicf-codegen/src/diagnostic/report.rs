//! The errors and warnings that one run found.

use std::collections::BTreeSet;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Diagnostic;
use crate::code::Code;

/// All the diagnostics of one run, ordered by file and line. As JSON it is `{valid, errors, warnings}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub(super) errors: Vec<Diagnostic>,
    pub(super) warnings: Vec<Diagnostic>,
    /// If lints fail the build, the whole `allow` list with which `aicf.yaml` would lift them.
    pub(super) allow: BTreeSet<Code>,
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

    /// The warnings: things that are valid but probably mistakes.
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
        let mut rendered: Vec<_> = self
            .warnings
            .iter()
            .chain(&self.errors)
            .map(|diagnostic| diagnostic.render(with_color))
            .collect();
        if !self.allow.is_empty() {
            let codes: Vec<_> = self.allow.iter().map(|code| code.as_str()).collect();
            let advice = "note: to keep what these lints point at, give `aicf.yaml` this line:";
            rendered.push(format!("{advice}\nallow: [{}]", codes.join(", ")));
        }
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

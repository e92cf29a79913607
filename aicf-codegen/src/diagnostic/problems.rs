//! Gathering problems during a run, and looking up their lines and columns at its end.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use aicf_core::text::printable;

use super::{Diagnostic, Report};
use crate::code::Code;
use crate::source::{Excerpt, Spot};

/// Finding a problem's line and column ("placing" it) scans its file's text again. Once this many bytes have
/// been scanned for one file, its further problems are only counted, so that a large file with many problems
/// does not take quadratic time.
const PLACING_BYTES_PER_FILE: usize = 32 << 20;

/// A mistake whose line and column have not been looked up yet.
pub struct Problem {
    code: Code,
    is_error: bool,
    message: String,
    help: Option<String>,
    location: Location,
    /// The bytes of a string value that are at fault.
    part: Option<Range<usize>>,
    other: Option<(Spot, &'static str)>,
    meant: Option<&'static str>,
}

enum Location {
    Value(Spot),
    /// A place with no parsed value: in a file that could not be parsed, or a file or folder as a whole.
    Text(Excerpt),
}

impl Problem {
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Underlines only the bytes `part` of the value, which must be a string, such as one name in a `when`
    /// expression.
    pub fn within(&mut self, part: Range<usize>) -> &mut Self {
        self.part = Some(part);
        self
    }

    /// Whether this is a lint or a warning whose code is listed under `allow`, either in its own file or in `aicf.yaml`
    /// (`everywhere`).
    fn is_allowed(&self, everywhere: &[Code]) -> bool {
        let own = match &self.location {
            Location::Value(spot) if spot.file.format.is_some() => spot.file.document.root().get("allow"),
            _ => None,
        };
        let is_allowed_here =
            own.is_some_and(|codes| codes.items().any(|code| code.text() == self.code.as_str()));
        (self.code.is_lint() || self.code.is_warning())
            && (is_allowed_here || everywhere.contains(&self.code))
    }

    /// Makes this a warning if it is in an OpenAPI document, which its user often cannot edit.
    pub fn lenient_in_openapi(&mut self) -> &mut Self {
        self.is_error &= !matches!(&self.location, Location::Value(spot) if spot.file.is_openapi());
        self
    }

    /// States the word that can safely take the place of the one at fault.
    pub fn meant(&mut self, word: Option<&'static str>) -> &mut Self {
        self.meant = word;
        self
    }

    /// Shows a second place too.
    pub fn also(&mut self, spot: &Spot, label: &'static str) -> &mut Self {
        self.other = Some((spot.clone(), label));
        self
    }

    fn place(self) -> Diagnostic {
        let (excerpt, kind, id) = match self.location {
            Location::Value(spot) => (
                self.part.map_or_else(|| spot.excerpt(), |part| spot.excerpt_within(part)),
                spot.file.format.map(|format| format.as_str()),
                spot.file.id().map(str::to_owned),
            ),
            Location::Text(excerpt) => (excerpt, None, None),
        };
        let other = self.other.map(|(spot, label)| spot.excerpt().labelled(label));
        let help = match &other {
            Some(other) => {
                Some(format!("{}; the other is at {}", self.help.unwrap_or_default(), other.position()))
            }
            None => self.help,
        };
        Diagnostic {
            code: self.code,
            path: excerpt.path.clone(),
            line: excerpt.line,
            column: excerpt.column,
            message: printable(&self.message).into_owned(),
            help: help.map(|help| printable(&help).into_owned()),
            kind,
            id,
            is_error: self.is_error,
            excerpts: [excerpt].into_iter().chain(other).collect(),
        }
    }
}

/// The problems that a run has found so far. Every stage adds to it and goes on.
#[derive(Default)]
pub struct Problems {
    list: Vec<Problem>,
    /// The `allow` list of `aicf.yaml`.
    allowed: Vec<Code>,
}

impl Problems {
    pub fn add(&mut self, code: Code, at: &Spot, message: impl Into<String>) -> &mut Problem {
        self.push(code, Location::Value(at.clone()), message.into())
    }

    pub fn add_in_text(&mut self, code: Code, excerpt: Excerpt, message: impl Into<String>) -> &mut Problem {
        self.push(code, Location::Text(excerpt), message.into())
    }

    /// A problem with a file or a folder as a whole.
    pub fn add_for_path(&mut self, code: Code, path: &Path, message: impl Into<String>) -> &mut Problem {
        self.add_in_text(code, Excerpt::new(path, "", 0), message)
    }

    fn push(&mut self, code: Code, location: Location, message: String) -> &mut Problem {
        self.list.push_mut(Problem {
            code,
            is_error: !code.is_warning(),
            message,
            help: None,
            location,
            part: None,
            other: None,
            meant: None,
        })
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Drops each lint and warning whose code is under `allow` in its own file, or is in `everywhere`, the `allow`
    /// list of `aicf.yaml`.
    pub fn drop_allowed(&mut self, everywhere: &[Code]) {
        self.list.retain(|problem| !problem.is_allowed(everywhere));
        self.allowed = everywhere.to_vec();
    }

    /// The value, the message and the [meant](Problem::meant) word of each problem, with no line looked up.
    pub fn into_unplaced(self) -> impl Iterator<Item = (Spot, String, Option<&'static str>)> {
        self.list.into_iter().filter_map(|problem| match problem.location {
            Location::Value(spot) => Some((spot, problem.message, problem.meant)),
            Location::Text(_) => None,
        })
    }

    pub fn into_report(mut self) -> Report {
        // Errors come first, so that warnings cannot use up `PLACING_BYTES_PER_FILE` and hide an error.
        self.list.sort_by_key(|problem| !problem.is_error);
        let lints = self.list.iter().filter(|problem| problem.is_error && problem.code.is_lint());
        let mut allow: BTreeSet<_> = lints.map(|problem| problem.code).collect();
        if !allow.is_empty() {
            allow.extend(self.allowed);
        }
        let mut files: HashMap<_, (usize, usize, Option<Problem>)> = HashMap::new();
        let mut diagnostics = Vec::new();
        for problem in self.list {
            if let Location::Value(spot) = &problem.location {
                let (bytes_read, unplaced, first_unplaced) =
                    files.entry(Arc::as_ptr(&spot.file)).or_default();
                *bytes_read += spot.file.text.len();
                if *bytes_read > PLACING_BYTES_PER_FILE {
                    *unplaced += 1;
                    first_unplaced.get_or_insert(problem);
                    continue;
                }
            }
            diagnostics.push(problem.place());
        }
        for (_, unplaced, problem) in files.into_values() {
            let with_count = |problem: Problem| Problem {
                message: format!("{} (and {} more problems in this file)", problem.message, unplaced - 1),
                ..problem
            };
            diagnostics.extend(problem.map(|problem| with_count(problem).place()));
        }
        diagnostics.sort_by(|left, right| {
            (&left.path, left.line, left.column).cmp(&(&right.path, right.line, right.column))
        });
        diagnostics.dedup();
        let (errors, warnings) = diagnostics.into_iter().partition(|diagnostic| diagnostic.is_error);
        Report { errors, warnings, allow }
    }
}

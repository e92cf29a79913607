//! The changes between two bundles, as data, text and JSON.

use std::collections::HashSet;
use std::fmt;

use aicf_codegen::FileFormat;
use aicf_core::text::{named_enum, printable};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::schemas::Difference;

named_enum! {
    /// What a [`Change`] means for those who rely on the bundle.
    pub enum ChangeClass {
        /// Something that worked may stop working, or the change cannot be classified.
        Breaking = "breaking",
        /// A safeguard is gone or weaker.
        Loosened = "loosened",
        /// Anything else.
        Compatible = "compatible",
    }
}

impl ChangeClass {
    pub(super) fn loosened_if(is_looser: bool) -> Self {
        if is_looser { Self::Loosened } else { Self::Compatible }
    }
}

/// One difference between two bundles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The kind of file that changed.
    pub kind: FileFormat,
    /// The id of the manifest.
    pub id: String,
    /// What the change means.
    pub class: ChangeClass,
    /// The place in the manifest, such as `input.lines[].amount`. It is empty for the manifest as a whole.
    pub path: String,
    /// What changed there.
    pub message: String,
    /// Whether it fails the comparison: it is loosened, or breaking with no major version or deprecation
    /// to announce it, and it has not been accepted.
    pub blocking: bool,
    /// Whether an entry of `accepted.yaml` lets it through.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub accepted: bool,
    /// A hash of the old and the new terms that the change concerns.
    #[serde(skip)]
    pub(super) digest: String,
    /// A call that is now treated more leniently, where one was found.
    #[serde(flatten)]
    pub example: Option<Example>,
}

/// A call that both versions take as valid, and that the new one treats more leniently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// Its complete arguments.
    #[serde(rename = "example")]
    pub arguments: serde_json::Value,
    /// The facts that the host must report for the call to show the loosening, if any are needed.
    #[serde(rename = "exampleFacts", skip_serializing_if = "Option::is_none")]
    pub facts: Option<serde_json::Value>,
}

impl Change {
    pub(super) fn compatible(kind: FileFormat, id: &str, message: String) -> Self {
        Self {
            kind,
            id: id.to_owned(),
            class: ChangeClass::Compatible,
            path: String::new(),
            message,
            blocking: false,
            accepted: false,
            digest: String::new(),
            example: None,
        }
    }
}

/// The changes to one capability.
pub(super) struct Changes<'a> {
    pub id: &'a str,
    /// Whether breaking changes do not block.
    pub is_announced: bool,
    pub list: Vec<Change>,
}

impl Changes<'_> {
    pub fn add_with_example(&mut self, path: &str, message: String, example: Option<Example>) {
        self.add(ChangeClass::Loosened, path, message);
        if let Some(added) = self.list.last_mut() {
            added.example = example;
        }
    }

    /// Adds the differences in the schema at `root`, each with the class that `classify` gives it.
    pub fn add_differences(
        &mut self,
        root: &str,
        mut found: Vec<Difference>,
        classify: impl Fn(&Difference) -> ChangeClass,
    ) {
        if found.is_empty() {
            return self.add(ChangeClass::Compatible, root, "changed, without narrowing or widening");
        }
        // A change that both narrows and widens the schema is reported once, with the more severe class.
        found.sort_by_cached_key(&classify);
        let mut seen = HashSet::new();
        for difference in found.iter().filter(|difference| seen.insert((&difference.path, &difference.what)))
        {
            self.add(classify(difference), &format!("{root}{}", difference.path), difference.message());
        }
    }

    pub fn add(&mut self, class: ChangeClass, path: &str, message: impl AsRef<str>) {
        self.list.push(Change {
            class,
            path: printable(path).into_owned(),
            blocking: class == ChangeClass::Loosened || class == ChangeClass::Breaking && !self.is_announced,
            ..Change::compatible(FileFormat::Capability, self.id, printable(message.as_ref()).into_owned())
        });
    }
}

/// The differences between two bundles. It displays and serializes as `aicf diff` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "check `passed`"]
pub struct Diff {
    /// The changes to capabilities, entities, evals and options, in that order and then by id.
    pub changes: Vec<Change>,
}

impl Diff {
    /// Whether no change is [blocking](Change::blocking).
    pub fn passed(&self) -> bool {
        !self.changes.iter().any(|change| change.blocking)
    }

    fn counts(&self) -> impl Iterator<Item = (ChangeClass, usize)> {
        ChangeClass::ALL
            .iter()
            .map(|class| (*class, self.changes.iter().filter(|change| change.class == *class).count()))
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<_> = self.counts().map(|(class, count)| format!("{count} {class}")).collect();
        write!(f, "Diff {}: {}.", if self.passed() { "passed" } else { "failed" }, counts.join(", "))?;
        for changes in self.changes.chunk_by(|left, right| (left.kind, &left.id) == (right.kind, &right.id)) {
            write!(f, "\n\n{} {}", changes[0].kind, changes[0].id)?;
            for Change { class, path, message, blocking, accepted, example, .. } in changes {
                let separator = if path.is_empty() { "" } else { ": " };
                let note = match (*class == ChangeClass::Compatible || *blocking, accepted) {
                    (true, _) => "",
                    (_, true) => " (accepted)",
                    _ => " (announced)",
                };
                write!(f, "\n- {class}{note}: {path}{separator}{message}")?;
                if let Some(Example { arguments, facts }) = example {
                    let facts =
                        facts.as_ref().map_or_else(String::new, |facts| format!(", with the facts {facts}"));
                    write!(f, "\n  for example: {}", printable(&format!("{arguments}{facts}")))?;
                }
            }
        }
        if !self.passed() {
            f.write_str("\n\nIf this is meant, run it again with `--accept \"why\"`, and commit the `accepted.yaml` that it writes.")?;
        }
        Ok(())
    }
}

impl Serialize for Diff {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut diff = serializer.serialize_struct("Diff", 3)?;
        diff.serialize_field("passed", &self.passed())?;
        diff.serialize_field("summary", &self.counts().collect::<std::collections::BTreeMap<_, _>>())?;
        diff.serialize_field("changes", &self.changes)?;
        diff.end()
    }
}

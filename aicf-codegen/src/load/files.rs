//! All the files of a bundle.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Entry, walk};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::FileFormat;
use crate::source::SourceFile;

/// The files of one bundle, ordered by path.
pub struct Files {
    pub entries: Vec<Entry>,

    by_real_path: HashMap<PathBuf, usize>,
}

impl Files {
    pub fn find(root: &Path, problems: &mut Problems) -> Self {
        let before = problems.count();
        let entries = walk::walk(root, problems);
        if problems.count() == before
            && !entries.iter().any(|entry| entry.format == Some(FileFormat::Capability))
        {
            problems
                .add_for_path(
                    Code::EmptyBundle,
                    root,
                    "the bundle has no YAML or JSON file under a `capabilities` folder",
                )
                .help("add a manifest there, or run `aicf init` for a starter bundle");
        }
        entries
            .iter()
            .filter(|entry| entry.format.is_none())
            .for_each(|entry| entry.check_is_not_misplaced(problems));
        let by_real_path =
            entries.iter().enumerate().map(|(position, entry)| (entry.real_path.clone(), position)).collect();
        Self { entries, by_real_path }
    }

    pub fn of_format(&self, format: FileFormat) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.format == Some(format))
    }

    /// The file of this bundle that `reference` names, relative to the file `from`.
    pub fn resolve(&self, from: &SourceFile, reference: &str) -> Option<&Entry> {
        let by_name = || {
            let mut segments: Vec<_> = from.relative.split('/').collect();
            segments.pop();
            for segment in reference.split(['/', '\\']).filter(|segment| *segment != ".") {
                if segment == ".." { segments.pop().map(drop)? } else { segments.push(segment) }
            }
            let relative = segments.join("/");
            self.entries.binary_search_by(|entry| entry.relative.cmp(&relative)).ok()
        };
        // Through symlinks a file can have several names, but `entries` lists only one of them. Any other
        // name is found by its real path.
        let by_identity =
            || self.by_real_path.get(&from.path.parent()?.join(reference).canonicalize().ok()?).copied();
        Path::new(reference)
            .is_relative()
            .then(|| by_name().or_else(by_identity))
            .flatten()
            .map(|position| &self.entries[position])
    }
}

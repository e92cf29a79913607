//! The first stage: from a folder to parsed files. Later stages reach the disk only through it.

mod source;
mod spot;
mod walk;
mod yaml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) use source::{SourceFile, read_limited};
pub(crate) use spot::Spot;

use crate::diagnostic::{Code, Problems};
use crate::manifest::FileFormat;

/// One YAML or JSON file of a bundle, parsed when it is first needed.
pub(crate) struct Entry {
    /// Its path below the bundle, with `/` between the folders.
    pub relative: String,
    pub format: Option<FileFormat>,
    pub path: PathBuf,
    real_path: PathBuf,
    parsed: OnceLock<Option<Arc<SourceFile>>>,
}

impl Entry {
    /// The file's root value. A file that cannot be parsed is reported the first time only.
    pub fn open(&self, problems: &mut Problems) -> Option<Spot> {
        let parse = || match read_limited(&self.path) {
            Ok(bytes) => SourceFile::parse(&self.path, &self.relative, self.format, &bytes, problems),
            Err(error) => {
                problems
                    .add_for_path(Code::Parse, &self.path, format!("the file cannot be read: {error}"))
                    .help("restore the file, or remove the link to it");
                None
            }
        };
        self.parsed.get_or_init(parse).as_ref().map(Spot::root)
    }

    /// The id of a manifest that has been opened, whether or not the rest of it is valid.
    pub fn id(&self) -> Option<&str> {
        self.parsed.get()?.as_ref()?.id()
    }

    /// Whether every line is blank or a YAML comment, as in an `aicf.yaml` that keeps all the defaults.
    pub fn has_only_comments(&self) -> bool {
        let is_comment = |line: &str| {
            matches!(line.trim_start_matches('\u{feff}').trim().chars().next(), None | Some('#'))
        };
        read_limited(&self.path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).lines().all(is_comment))
    }

    /// Reports a file outside every `capabilities` folder that looks like a capability.
    fn check_is_not_misplaced(&self, problems: &mut Problems) {
        const KEY: &str = "capability_type";
        let Some(bytes) = read_limited(&self.path)
            .ok()
            .filter(|bytes| str::from_utf8(bytes).is_ok_and(|text| text.contains(KEY)))
        else {
            return;
        };
        let file = SourceFile::parse(&self.path, &self.relative, None, &bytes, &mut Problems::default());
        if let Some(value) = file.and_then(|file| Spot::root(&file).get(KEY)) {
            problems
                .add(Code::MisplacedManifest, &value.key(), "this looks like a capability, but it is not under a `capabilities` folder, so it would be ignored")
                .help("move it under a folder called `capabilities`, or under `_private` to leave it out");
        }
    }
}

/// The files of one bundle, ordered by path.
pub(crate) struct Files {
    pub entries: Vec<Entry>,
    /// The folders and files whose changes can change the bundle.
    pub watched: Vec<PathBuf>,
    by_real_path: HashMap<PathBuf, usize>,
}

impl Files {
    pub fn find(root: &Path, problems: &mut Problems) -> Self {
        let before = problems.count();
        let (entries, watched) = walk::walk(root, problems);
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
        Self { entries, watched, by_real_path }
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
        // A file that symlinks give several names is listed under only one of them.
        let by_identity =
            || self.by_real_path.get(&from.path.parent()?.join(reference).canonicalize().ok()?).copied();
        Path::new(reference)
            .is_relative()
            .then(|| by_name().or_else(by_identity))
            .flatten()
            .map(|position| &self.entries[position])
    }
}

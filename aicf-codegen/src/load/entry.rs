//! One file of a bundle, parsed when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::parse::{parse_file, read_limited};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::FileFormat;
use crate::source::{SourceFile, Spot};

/// Top-level keys that show what kind of file this is meant to be. Each row has the key, the kind, the folder
/// that such files belong in, and the code to report for a file outside that folder.
const TYPICAL_KEYS: [(&str, &str, &str, Code); 5] = [
    ("capability_type", "a capability", "capabilities", Code::MisplacedManifest),
    ("applies_to", "a shared policy", "policies", Code::MisplacedManifest),
    ("deny_if", "a shared policy", "policies", Code::IgnoredFile),
    ("approval_required_if", "a shared policy", "policies", Code::IgnoredFile),
    ("scenarios", "a file of scenarios", "scenarios", Code::IgnoredFile),
];

/// One YAML or JSON file of a bundle.
pub struct Entry {
    /// Its path below the bundle, with `/` between the folders.
    pub relative: String,
    pub format: Option<FileFormat>,
    pub path: PathBuf,
    pub(super) real_path: PathBuf,
    pub(super) parsed: OnceLock<Option<Arc<SourceFile>>>,
}

impl Entry {
    /// The file's root value. A file that cannot be parsed is reported the first time only.
    pub fn open(&self, problems: &mut Problems) -> Option<Spot> {
        let parse = || match read_limited(&self.path) {
            Ok(bytes) => parse_file(&self.path, &self.relative, self.format, &bytes, problems),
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

    /// For a file outside the known folders, reports it if it looks like a file that aicf should read. An
    /// example is a file with `capability_type` that is not under `capabilities`.
    pub(super) fn check_is_not_misplaced(&self, problems: &mut Problems) {
        if self.relative.eq_ignore_ascii_case("aicf.json") {
            problems
                .add_for_path(
                    Code::IgnoredFile,
                    &self.path,
                    "options are read only from `aicf.yaml`, so this file is ignored",
                )
                .help("rename it to `aicf.yaml`; its JSON is valid YAML");
            return;
        }
        let bytes = read_limited(&self.path).unwrap_or_default();
        let text = str::from_utf8(&bytes).unwrap_or_default();
        if !TYPICAL_KEYS.iter().any(|(key, ..)| text.contains(key)) {
            return;
        }
        let Some(file) = parse_file(&self.path, &self.relative, None, &bytes, &mut Problems::default())
        else {
            return;
        };
        for (key, kind, folder, code) in TYPICAL_KEYS {
            // A file of shared schemas may have a definition called `scenarios` or `deny_if`. A definition is
            // not a list, so the lints are given only for lists.
            if let Some(value) = Spot::root(&file).get(key)
                && (!code.is_lint() || value.json().is_array())
            {
                let message = format!(
                    "this looks like {kind}, but it is not under a `{folder}` folder, so it would be ignored"
                );
                problems.add(code, &value.key(), message).help(format!(
                    "move it under a folder called `{folder}`, or under `_private` to leave it out"
                ));
                return;
            }
        }
    }
}

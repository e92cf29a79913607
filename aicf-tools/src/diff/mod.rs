//! What changed between two versions of a bundle. A loosening fails the comparison until it is accepted. So does a
//! breaking change, unless a higher major version announces it, or a deprecation does its removal.

mod accepted;
mod capability;
mod digest;
mod exposure;
mod pairs;
mod policy;
mod record_uses;
mod report;
mod schemas;
mod version;

use aicf_codegen::__private::manifest::options::BundleOptions;
use aicf_codegen::__private::resolve::{Manifest, Resolved};
use aicf_codegen::FileFormat;
use aicf_core::text::{printable, sha256};
use pairs::paired;
pub use report::{Change, ChangeClass, Diff, Example};

use crate::Bundle;

/// The changes from the bundle `old` to `new`.
///
/// ```no_run
/// use aicf_tools::{Bundle, diff};
///
/// let (old, new) = (Bundle::load("../base/aicf")?, Bundle::load("aicf")?);
/// let changes = diff::compare(&old, &new).with_accepted(&old, &new)?;
/// assert!(changes.passed(), "{changes}");
/// # Ok::<(), aicf_tools::Error>(())
/// ```
pub fn compare(old: &Bundle, new: &Bundle) -> Diff {
    let mut changes = capability::changes(old, new);
    let (old, new) = (old.resolved(), new.resolved());
    changes.extend(descriptive_changes(FileFormat::Entity, &old.entities, &new.entities));
    changes.extend(descriptive_changes(FileFormat::Eval, &old.evals, &new.evals));
    changes.extend(lost_host_types(old, new));
    if old.options.journal && !new.options.journal {
        changes.push(loosened_option("journal", "true → false, so a repeated call runs again".to_owned()));
    }
    // Changes that `aicf.yaml` causes in a tool's name, providers, arguments or defaults are already reported
    // under that tool's capability.
    let without_defaults = |options: &BundleOptions| {
        let mut options = options.clone();
        options.defaults.clear();
        options
    };
    if without_defaults(&old.options) != without_defaults(&new.options) {
        changes.push(Change::compatible(FileFormat::Options, "aicf.yaml", "changed".to_owned()));
    }
    Diff { changes }
}

/// The changes to manifests that enforce nothing.
fn descriptive_changes<'b, T: PartialEq>(
    kind: FileFormat,
    old: &'b [Manifest<T>],
    new: &'b [Manifest<T>],
) -> impl Iterator<Item = Change> {
    let by_id = |manifest: &'b Manifest<T>| (manifest.spot.file.id().unwrap_or_default(), &manifest.value);
    paired(old.iter().map(by_id), new.iter().map(by_id)).into_iter().filter_map(move |(id, pair)| {
        let message = match pair {
            (None, _) => "added",
            (_, None) => "removed",
            (old, new) => (old != new).then_some("changed")?,
        };
        Some(Change::compatible(kind, id, message.to_owned()))
    })
}

/// A host's type can refuse what its schema admits, so another type, or none, may let more through.
fn lost_host_types(old: &Resolved, new: &Resolved) -> Vec<Change> {
    let mappings = |bundle: &Resolved, key: &str| -> Vec<_> {
        let members = bundle.options_file.iter().flat_map(|file| file.members_at(key));
        members.map(|(name, ty)| (name, ty.json().text().to_owned())).collect()
    };
    let mut changes = Vec::new();
    for path in ["types.formats", "types.schemas"] {
        for (name, pair) in paired(mappings(old, path), mappings(new, path)) {
            let (Some(before), now) = pair else { continue };
            if now.as_ref() != Some(&before) {
                let message =
                    printable(&format!("`{name}`: {before} → {}", now.as_deref().unwrap_or("none")))
                        .into_owned();
                changes.push(loosened_option(path, message));
            }
        }
    }
    changes
}

fn loosened_option(path: &str, message: String) -> Change {
    let digest = sha256(&message);
    let change = Change::compatible(FileFormat::Options, "aicf.yaml", message);
    Change { class: ChangeClass::Loosened, path: path.to_owned(), blocking: true, digest, ..change }
}

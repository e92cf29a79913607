//! What changed between two versions of a bundle. A breaking or loosening change fails the comparison unless
//! it is announced, by a higher major version or by deprecating a capability before removing it.

mod capability;
mod exposure;
mod pairs;
mod policy;
mod report;
mod schemas;
mod version;

use pairs::paired;

pub use report::{Change, ChangeClass, Diff, Example};

use crate::Bundle;
use aicf_codegen::__private::manifest::options::BundleOptions;
use aicf_codegen::__private::resolve::Manifest;
use aicf_codegen::FileFormat;

/// The changes from the bundle `old` to `new`.
///
/// ```no_run
/// use aicf_tools::{Bundle, diff};
///
/// let changes = diff::compare(&Bundle::load("../base/aicf")?, &Bundle::load("aicf")?);
/// assert!(changes.passed(), "{changes}");
/// # Ok::<(), aicf_tools::Error>(())
/// ```
pub fn compare(old: &Bundle, new: &Bundle) -> Diff {
    let mut changes = capability::changes(old, new);
    let (old, new) = (old.resolved(), new.resolved());
    changes.extend(descriptive_changes(FileFormat::Entity, &old.entities, &new.entities));
    changes.extend(descriptive_changes(FileFormat::Eval, &old.evals, &new.evals));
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

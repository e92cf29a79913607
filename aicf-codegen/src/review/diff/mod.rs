//! What changed between two versions of a bundle, and whether that may pass unannounced.

mod capability;
mod inclusion;
mod keywords;
mod members;
mod report;
mod rules;
mod sameness;

use std::collections::BTreeMap;

pub use report::{Change, ChangeClass, Diff};

use crate::Bundle;
use crate::manifest::{FileFormat, Manifest};

impl Bundle {
    /// The changes from this bundle to `new`.
    pub fn diff(&self, new: &Self) -> Diff {
        let mut changes = capability::changes(self, new);
        changes.extend(descriptive_changes(FileFormat::Entity, &self.entities, &new.entities));
        changes.extend(descriptive_changes(FileFormat::Eval, &self.evals, &new.evals));
        // What the options do to a tool's name or providers is reported for its capability.
        if self.options != new.options {
            changes.push(Change::compatible(FileFormat::Options, "aicf.yaml", "changed".to_owned()));
        }
        Diff { changes }
    }
}

/// The old and the new holder of each key, ordered by key.
fn paired<K: Ord, T>(
    old: impl IntoIterator<Item = (K, T)>,
    new: impl IntoIterator<Item = (K, T)>,
) -> BTreeMap<K, (Option<T>, Option<T>)> {
    let mut pairs: BTreeMap<_, _> = old.into_iter().map(|(key, old)| (key, (Some(old), None))).collect();
    for (key, new) in new {
        pairs.entry(key).or_insert((None, None)).1 = Some(new);
    }
    pairs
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

//! Reading all of a bundle's files of one kind.

use aicf_core::text::backticked;
use serde::de::DeserializeOwned;

use super::{Manifest, Scenario};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::load::Files;
use crate::manifest::FileFormat;
use crate::manifest::scenario::ScenarioFile;

pub(super) fn read_all<T: DeserializeOwned>(
    files: &Files,
    format: FileFormat,
    problems: &mut Problems,
) -> Vec<Manifest<T>> {
    files
        .of_format(format)
        .filter_map(|entry| Manifest::read(format, entry.open(problems)?, problems))
        .collect()
}

/// The valid manifests of one kind, ordered by id. If several share an id, the first is kept and the others
/// are reported.
pub(super) fn read_unique<T: DeserializeOwned>(
    files: &Files,
    format: FileFormat,
    problems: &mut Problems,
) -> Vec<Manifest<T>> {
    unique(read_all(files, format, problems), format, problems)
}

pub(super) fn unique<T>(
    mut manifests: Vec<Manifest<T>>,
    format: FileFormat,
    problems: &mut Problems,
) -> Vec<Manifest<T>> {
    manifests.sort_by_cached_key(|manifest| manifest.spot.file.id().map(str::to_owned));
    manifests.dedup_by(|later, first| {
        let id = later.spot.file.id().filter(|id| first.spot.file.id() == Some(id));
        if let Some(id) = id {
            problems
                .add(
                    Code::DuplicateId,
                    &later.spot.nearest("id"),
                    format!("another {format} has the id {}", backticked(id)),
                )
                .help("give each manifest an id of its own")
                .also(&first.spot.nearest("id"), "first used here");
        }
        id.is_some()
    });
    manifests
}

pub(super) fn read_scenarios(files: &Files, problems: &mut Problems) -> Vec<Scenario> {
    let mut scenarios = Vec::new();
    for file in read_all::<ScenarioFile>(files, FileFormat::Scenarios, problems) {
        for spot in file.spot.items_at("scenarios") {
            let steps: Option<_> =
                spot.items_at("steps").into_iter().map(|step| Manifest::of_part(step, problems)).collect();
            if let Some((manifest, steps)) = Manifest::of_part(spot, problems).zip(steps) {
                scenarios.push(Scenario { manifest, steps });
            }
        }
    }
    scenarios
}

//! The second stage: every check of a bundle. Each reports what it finds and goes on, and a file with a
//! mistake is left out of the checks that would only repeat it.

mod capability;
mod defaults;
mod fields;
mod links;
mod rules;

use std::ops::Deref;

use aicf_runtime::__private::{List, Rule, Text, Types, shown, ticked};
use serde::de::DeserializeOwned;

use crate::diagnostic::{Code, Problems};
use crate::eval::check_scorers;
use crate::load::{Files, Spot};
use crate::manifest::capability::Capability;
use crate::manifest::entity::Entity;
use crate::manifest::eval::Eval;
use crate::manifest::options::BundleOptions;
use crate::manifest::request::{ContextFile, RequestFile};
use crate::manifest::results::EvalResults;
use crate::manifest::{FileFormat, Manifest};
use crate::schema::{Model, NodeId, Reader};
use crate::tables::Tables;

/// A capability whose schemas are well formed, with its rules and key fields resolved.
pub(crate) struct Checked {
    pub manifest: Manifest<Capability>,
    pub input: NodeId,
    pub output: NodeId,
    pub deny_if: Vec<Rule>,
    pub approval_required_if: Vec<Rule>,
    pub key_paths: Vec<List<Text>>,
}

impl Checked {
    /// The rules that have no condition, and so read a fact.
    pub fn fact_rules(&self) -> impl Iterator<Item = &Rule> {
        self.deny_if.iter().chain(&self.approval_required_if).filter(|rule| rule.condition.is_none())
    }
}

impl Deref for Checked {
    type Target = Capability;

    fn deref(&self) -> &Capability {
        &self.manifest
    }
}

/// What is sound in a bundle, each list ordered by id.
pub(crate) struct Contents {
    pub options: BundleOptions,
    /// The root of `aicf.yaml`, if there is one.
    pub options_spot: Option<Spot>,
    pub capabilities: Vec<Checked>,
    pub entities: Vec<Manifest<Entity>>,
    pub evals: Vec<Manifest<Eval>>,
    pub model: Model,
}

/// Checks the bundle. The validator's rows go into `tables`, since some checks need to run them.
pub(crate) fn check(files: &Files, tables: &mut Tables, problems: &mut Problems) -> Contents {
    let options = read_options(files, problems);
    let manifests: Vec<Manifest<Capability>> = read_manifests(files, FileFormat::Capability, problems);
    let entities = read_manifests(files, FileFormat::Entity, problems);
    let evals = read_manifests(files, FileFormat::Eval, problems);
    read_all::<ContextFile>(files, FileFormat::Context, problems);
    read_all::<RequestFile>(files, FileFormat::DecisionRequest, problems);
    read_all::<EvalResults>(files, FileFormat::EvalResults, problems);

    manifests.iter().for_each(|manifest| capability::check(manifest, problems));
    links::check(files, &manifests, &entities, &evals, problems);
    evals.iter().for_each(|eval| check_scorers(eval, problems));

    let (mut model, mut capabilities) = read_schemas(Some(files), manifests, problems);
    let roots: Vec<_> =
        capabilities.iter().flat_map(|capability| [capability.input, capability.output]).collect();
    tables.add_schemas(&model, &roots);
    defaults::drop_invalid(&mut model, &capabilities, &roots, tables, problems);
    capabilities.iter_mut().for_each(|capability| rules::resolve(capability, &model, tables, problems));

    let (options, options_spot) =
        options.map_or_else(Default::default, |options| (options.value, Some(options.spot)));
    Contents { options, options_spot, capabilities, entities, evals, model }
}

fn read_options(files: &Files, problems: &mut Problems) -> Option<Manifest<BundleOptions>> {
    for second in files.of_format(FileFormat::Options).skip(1) {
        problems
            .add_for_path(Code::Schema, &second.path, "the bundle has two files of options")
            .help("keep only `aicf.yaml`");
    }
    let entry = files.of_format(FileFormat::Options).next().filter(|entry| !entry.has_only_comments())?;
    FileFormat::Options.read(entry.open(problems)?, problems)
}

fn read_all<T: DeserializeOwned>(
    files: &Files,
    format: FileFormat,
    problems: &mut Problems,
) -> Vec<Manifest<T>> {
    files.of_format(format).filter_map(|entry| format.read(entry.open(problems)?, problems)).collect()
}

/// The valid manifests of one kind, ordered by id, with only the first of any that share one.
fn read_manifests<T: DeserializeOwned>(
    files: &Files,
    format: FileFormat,
    problems: &mut Problems,
) -> Vec<Manifest<T>> {
    let mut manifests: Vec<Manifest<T>> = read_all(files, format, problems);
    manifests.sort_by_cached_key(|manifest| manifest.spot.file.id().map(str::to_owned));
    manifests.dedup_by(|later, first| {
        let id = later.spot.file.id().filter(|id| first.spot.file.id() == Some(id));
        if let Some(id) = id {
            problems
                .add(
                    Code::DuplicateId,
                    &later.spot.at("id"),
                    format!("another {format} has the id {}", ticked(id)),
                )
                .help("give each manifest an id of its own")
                .also(&first.spot.at("id"), "first used here");
        }
        id.is_some()
    });
    manifests
}

/// Without `files`, a reference to another file does not resolve.
pub(crate) fn read_schemas(
    files: Option<&Files>,
    manifests: Vec<Manifest<Capability>>,
    problems: &mut Problems,
) -> (Model, Vec<Checked>) {
    let mut reader = Reader::new(files, problems);
    let read = |manifest: Manifest<Capability>| Checked {
        input: reader.read(&manifest.spot.at("input_schema"), Code::InvalidInputSchema),
        output: reader.read(&manifest.spot.at("output_schema"), Code::InvalidOutputSchema),
        manifest,
        deny_if: Vec::new(),
        approval_required_if: Vec::new(),
        key_paths: Vec::new(),
    };
    let mut capabilities: Vec<_> = manifests.into_iter().map(read).collect();
    let model = reader.finish();
    capabilities.retain(|capability| {
        let (input, stated) = (&model[capability.input], capability.manifest.spot.at("input_schema.type"));
        let is_object = input.types == Types::OBJECT;
        if !input.is_broken && !is_object {
            let message = match stated.json().text() {
                "object" if input.is_never() => "`input_schema` admits no object at all".to_owned(),
                "object" => "`input_schema` is nullable, but arguments are always an object".to_owned(),
                _ => format!(
                    "`input_schema` has the type {}, but arguments are always an object",
                    shown(stated.json())
                ),
            };
            problems
                .add(Code::Unsupported, &stated, message)
                .help("write `type: object`, and put the value under `properties`");
        }
        is_object && !input.is_broken && !model[capability.output].is_broken
    });
    (model, capabilities)
}

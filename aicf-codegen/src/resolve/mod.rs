//! The second stage: from parsed files to one model, `Resolved`. Defaults and shared policies are applied,
//! and each part keeps its position in its file for diagnostics. What cannot be resolved is reported and left
//! out, so that no later stage reports the same mistake again.

mod capability;
mod defaults;
mod describer;
mod entry_types;
mod field_paths;
mod field_rules;
mod history;
mod host_types;
mod kinds;
mod manifests;
mod marks;
mod named_values;
mod objection;
mod options;
mod policy;
mod reading;
mod resolved;
mod rules;
mod schemas;
mod selection;
mod short;
mod written;

use std::path::Path;

use aicf_core::tables::CapabilityStatus;
use describer::Describer;
pub use host_types::HostTypes;
use kinds::{read_all, read_scenarios, read_unique, unique};
pub use manifests::{Manifest, read_file};
use options::read_options;
use policy::Owners;
pub use reading::{Amount, Reading, Sign};
pub use resolved::{
    Capability, Condition, Fact, FieldCondition, FieldTest, Policy, Record, RecordValue, Resolved, Rule,
    Scenario, SharedPolicy,
};
pub use schemas::{Schemas, read_capability_schemas};
pub use short::{expanded, read_capability, usual_effects, usual_steps};

use crate::diagnostic::Problems;
use crate::load::Files;
use crate::manifest::FileFormat;
use crate::manifest::request::{ContextFile, RequestFile};
use crate::manifest::results::EvalResults;
use crate::tables::TableBuilder;

/// Resolves the bundle. Its schemas are also compiled into `tables` here, because the values in rules and the
/// schemas' defaults are checked with the runtime's validator.
pub fn resolve(root: &Path, files: &Files, tables: &mut TableBuilder, problems: &mut Problems) -> Resolved {
    let options = read_options(files, problems);
    let no_defaults = short::Defaults::new();
    let has_options = files.of_format(FileFormat::Options).any(|entry| !entry.has_only_comments());
    let defaults =
        if has_options { options.as_ref().map(|options| &options.defaults) } else { Some(&no_defaults) };
    let manifests = files
        .of_format(FileFormat::Capability)
        .filter_map(|entry| read_capability(entry.open(problems)?, defaults, problems))
        .collect();
    let manifests = unique(manifests, FileFormat::Capability, problems);
    let policy_files = read_unique(files, FileFormat::Policy, problems);
    read_all::<ContextFile>(files, FileFormat::Context, problems);
    read_all::<RequestFile>(files, FileFormat::DecisionRequest, problems);
    read_all::<EvalResults>(files, FileFormat::EvalResults, problems);

    let mut schemas = schemas::read(files, manifests, policy_files, options.as_ref(), problems);
    let roots = schemas.roots();
    tables.marks = marks::of(&schemas, options.as_ref().map(|options| &options.value));
    tables.add_schemas(&schemas.model, &roots);
    let inputs: Vec<_> = schemas.capabilities.iter().map(|capability| capability.input).collect();
    defaults::drop_invalid(&mut schemas.model, &inputs, &roots, tables, problems);

    let file_count =
        files.of_format(FileFormat::Capability).chain(files.of_format(FileFormat::Policy)).count();
    let is_complete =
        schemas.capabilities.len() + schemas.policies.len() == file_count && schemas.has_sound_caller;
    let shared_policies = selection::select(&mut schemas, is_complete, tables, problems);

    let host_types = options.as_ref().map_or_else(HostTypes::default, |options| {
        host_types::resolve(&options.spot, files, &schemas.model, is_complete, problems)
    });

    let mut describer = Describer::new(root, options.as_ref(), problems);
    let names = options
        .as_ref()
        .map(|options| named_values::read_names(&options.spot, None, problems))
        .unwrap_or_default();
    let options_file = options.as_ref().map(|options| options.spot.clone());
    let options = options.map(|options| options.value).unwrap_or_default();
    let owners = Owners {
        schemas: &schemas,
        shared_policies: &shared_policies,
        options: &options,
        names: &names,
        is_complete,
    };
    let (policies, has_whole_policies) = owners.policies(tables, problems);
    let Schemas { model, capabilities, broken, caller, .. } = schemas;
    let capabilities: Vec<_> = capabilities
        .into_iter()
        .zip(policies)
        .map(|(read, policy)| capability::resolve(read, policy, &model, &options, &mut describer, problems))
        .collect();

    let is_served = |capability: &&Capability| capability.status != CapabilityStatus::Disabled;
    Resolved {
        needs_clock: capabilities
            .iter()
            .filter(is_served)
            .any(|capability| capability.whole_policy.needs_clock()),
        capabilities,
        broken,
        shared_policies,
        caller,
        entities: read_unique(files, FileFormat::Entity, problems),
        evals: read_unique(files, FileFormat::Eval, problems),
        scenarios: read_scenarios(files, problems),
        schemas: model,
        host_types,
        options,
        options_file,
        template: describer.source,
        template_path: describer.path,
        is_complete: is_complete && has_whole_policies,
    }
}

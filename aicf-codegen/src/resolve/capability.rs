//! The last step in resolving a capability: the paths of its `idempotency.key_fields`, and its description
//! for the model.

use super::describer::Describer;
use super::schemas::CapabilitySchemas;
use super::{Capability, Policy, field_paths};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::options::BundleOptions;
use crate::schema::Model;

pub(super) fn resolve(
    CapabilitySchemas { manifest, input, output, .. }: CapabilitySchemas,
    whole_policy: Policy,
    schemas: &Model,
    options: &BundleOptions,
    describer: &mut Describer,
    problems: &mut Problems,
) -> Capability {
    let takes_all =
        manifest.spot.find("idempotency.key_fields").is_some_and(|fields| fields.json().as_str().is_some());
    let mut key_paths = if takes_all { vec![Default::default()] } else { Vec::new() };
    for field in manifest.spot.items_at("idempotency.key_fields") {
        match field_paths::resolve(schemas, input, field.json().text()) {
            Ok(found) => key_paths.push(found.path),
            Err(mistake) => {
                problems.add(Code::InvalidKeyField, &field, mistake.message).help(mistake.help);
            }
        }
    }
    let description = describer.describe(&manifest, problems);
    let result_limit = manifest.max_result_bytes.or(options.max_result_bytes);
    Capability { manifest, input, output, whole_policy, key_paths, result_limit, description }
}

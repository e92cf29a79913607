//! Reading every schema of a bundle into one model.

use std::sync::Arc;

use aicf_core::json::{Types, shown};

use super::short::{DEFAULT_INPUT, DEFAULT_OUTPUT};
use super::{Fact, Manifest};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::CALLER_PARTS;
use crate::load::Files;
use crate::manifest::FileFormat;
use crate::manifest::capability::Capability;
use crate::manifest::options::BundleOptions;
use crate::manifest::policy::SharedPolicy;
use crate::schema::{Model, NodeId, Reader};
use crate::source::Spot;

/// The manifests whose schemas are well formed, with those schemas.
pub struct Schemas {
    pub model: Model,
    pub capabilities: Vec<CapabilitySchemas>,
    pub broken: Vec<Manifest<Capability>>,
    pub policies: Vec<(Manifest<SharedPolicy>, Vec<Fact>)>,
    pub caller: Vec<Fact>,
    pub has_sound_caller: bool,
}

pub struct CapabilitySchemas {
    pub manifest: Manifest<Capability>,
    pub input: NodeId,
    pub output: NodeId,
    pub facts: Vec<Fact>,
}

impl Schemas {
    pub(super) fn roots(&self) -> Vec<NodeId> {
        let own_facts = self.capabilities.iter().flat_map(|capability| &capability.facts);
        let facts = own_facts.chain(self.policies.iter().flat_map(|(_, facts)| facts)).chain(&self.caller);
        let values = self.capabilities.iter().flat_map(|capability| [capability.input, capability.output]);
        values.chain(facts.map(|fact| fact.schema)).collect()
    }
}

/// Reads the schemas of manifests that belong to no bundle. A `$ref` to another file therefore does not
/// resolve.
pub fn read_capability_schemas(manifests: Vec<Manifest<Capability>>, problems: &mut Problems) -> Schemas {
    read_with(None, manifests, Vec::new(), None, problems)
}

pub(super) fn read(
    files: &Files,
    manifests: Vec<Manifest<Capability>>,
    policies: Vec<Manifest<SharedPolicy>>,
    options: Option<&Manifest<BundleOptions>>,
    problems: &mut Problems,
) -> Schemas {
    let mut schemas = read_with(Some(files), manifests, policies, options, problems);
    // If `aicf.yaml` could not be read, it may declare attributes that are missing from `caller`.
    let mut files_of_options = files.of_format(FileFormat::Options);
    schemas.has_sound_caller &= options.is_some() || files_of_options.all(|entry| entry.has_only_comments());
    schemas
}

fn read_with(
    files: Option<&Files>,
    manifests: Vec<Manifest<Capability>>,
    policies: Vec<Manifest<SharedPolicy>>,
    options: Option<&Manifest<BundleOptions>>,
    problems: &mut Problems,
) -> Schemas {
    let mut reader = Reader::new(files, problems);
    let read_capability = |manifest: Manifest<Capability>| CapabilitySchemas {
        input: reader
            .read(&schema_or(&manifest.spot, "input_schema", DEFAULT_INPUT), Code::InvalidInputSchema),
        output: reader
            .read(&schema_or(&manifest.spot, "output_schema", DEFAULT_OUTPUT), Code::InvalidOutputSchema),
        facts: read_facts(&mut reader, &manifest.spot, "facts", None),
        manifest,
    };
    let capabilities: Vec<_> = manifests.into_iter().map(read_capability).collect();
    let read_policy = |manifest: Manifest<SharedPolicy>| {
        let facts = read_facts(&mut reader, &manifest.spot, "facts", Some(&manifest.id));
        (manifest, facts)
    };
    let mut policies: Vec<_> = policies.into_iter().map(read_policy).collect();
    let mut caller =
        options.map_or_else(Vec::new, |options| read_facts(&mut reader, &options.spot, "caller", None));
    let model = reader.finish();

    let is_sound = |fact: &Fact| !model[fact.schema].is_broken;
    let (capabilities, broken): (_, Vec<_>) = capabilities.into_iter().partition(|capability| {
        takes_an_object(&model, capability, problems)
            && !model[capability.output].is_broken
            && capability.facts.iter().all(is_sound)
    });
    policies.retain(|(_, facts)| facts.iter().all(is_sound));
    let has_sound_caller = caller.iter().all(is_sound);
    caller.retain(is_sound);
    for attribute in &mut caller {
        attribute.is_attribute = true;
        if CALLER_PARTS.contains(&attribute.name.as_str()) || attribute.name == "said" {
            problems
                .add(
                    Code::Schema,
                    &attribute.spot.key(),
                    format!("every caller has `{}` already", attribute.name),
                )
                .help("give the attribute another name");
        }
    }
    let broken = broken.into_iter().map(|capability| capability.manifest).collect();
    Schemas { model, capabilities, broken, policies, caller, has_sound_caller }
}

/// The schema under `key`, or else `default`. Each manifest gets its own copy of the default schema, so that
/// it also gets its own generated Rust types.
fn schema_or(manifest: &Spot, key: &str, default: &str) -> Spot {
    manifest.get(key).unwrap_or_else(|| Spot::root(&Arc::new(manifest.file.with_json(default))))
}

fn read_facts(reader: &mut Reader<'_>, file: &Spot, key: &str, owner: Option<&str>) -> Vec<Fact> {
    let fact = |(name, spot)| Fact {
        name,
        owner: owner.map(str::to_owned),
        is_attribute: false,
        schema: reader.read(&spot, Code::InvalidFactSchema),
        spot,
    };
    file.members_at(key).into_iter().map(fact).collect()
}

fn takes_an_object(model: &Model, capability: &CapabilitySchemas, problems: &mut Problems) -> bool {
    let input = &model[capability.input];
    if input.is_broken || input.types == Types::OBJECT {
        return !input.is_broken;
    }
    let manifest = &capability.manifest.spot;
    let message = match manifest.find("input_schema.type") {
        Some(stated) if stated.json().text() != "object" => {
            format!(
                "`input_schema` has the type {}, but arguments are always an object",
                shown(stated.json())
            )
        }
        _ if input.is_never() => "`input_schema` admits no object at all".to_owned(),
        _ => "`input_schema` is nullable, but arguments are always an object".to_owned(),
    };
    problems
        .add(Code::Unsupported, &manifest.nearest("input_schema.type"), message)
        .help("write `type: object`, and put the value under `properties`");
    false
}

//! Assembling the runtime's catalog.

use std::collections::BTreeMap;

use aicf_runtime::__private::{Compiled, Id, List, Offer, Shape, Text, ticked};
use aicf_runtime::{CapabilityInfo, Catalog, EntityInfo, Relationship};
use indexmap::IndexSet;

use super::{Describer, Layouts};
use crate::check::{Checked, Contents};
use crate::diagnostic::{Code, Problems};
use crate::manifest::entity::Entity;
use crate::provider::{Subject, tool_names};
use crate::tables::Tables;

pub(crate) fn catalog(
    contents: &Contents,
    tables: &Tables,
    layouts: &Layouts,
    describer: &mut Describer,
    problems: &mut Problems,
) -> Catalog {
    let capabilities =
        contents.capabilities.iter().zip(&layouts.roots).map(|(capability, [input, output])| {
            let description = describer.describe(capability, problems);
            let subject = Subject::new(&contents.model, capability, &description, &contents.options);
            let offers = subject.offers();
            warn_of_unsupported(capability, &offers, problems);
            let compiled = Compiled {
                path: text(&capability.manifest.spot.file.relative),
                input: Shape { schema: tables.row(capability.input), layout: *input },
                output: Shape { schema: tables.row(capability.output), layout: *output },
                deny_if: capability.deny_if.clone().into(),
                approval_required_if: capability.approval_required_if.clone().into(),
                key_fields: capability.key_paths.clone().into(),
                offers: offers.into(),
            };
            info(capability, text(&description), subject.exact_input_schema().into(), compiled)
        });
    let capabilities = capabilities.collect();
    let entities = contents.entities.iter().map(|manifest| entity(manifest)).collect();
    Catalog::new(
        capabilities,
        entities,
        index_tool_names(contents, problems),
        tables.to_schemas(layouts.rows.clone()),
        contents.options.anthropic_strict_tools,
    )
}

fn text(string: &String) -> Text {
    Text::Owned(String::clone(string))
}

fn texts(strings: &[String]) -> List<Text> {
    strings.iter().map(text).collect()
}

fn info(capability: &Checked, description: Text, input_schema: Text, compiled: Compiled) -> CapabilityInfo {
    let (authorization, observability) = (&capability.authorization, &capability.observability);
    let attributes = capability.manifest.spot.at("observability").get("trace_attributes");
    CapabilityInfo {
        id: text(&capability.id),
        version: text(&capability.version),
        status: capability.status,
        name: text(&capability.name),
        summary: text(&capability.summary),
        description,
        domain: capability.domain.as_ref().map(text),
        tags: texts(&capability.tags),
        capability_type: capability.capability_type,
        autonomy_tier: capability.autonomy_tier,
        max_autonomy_tier: capability.policy.max_autonomy_tier,
        risk_tier: capability.risk_tier,
        side_effects: capability.side_effects().collect(),
        lifecycle: capability.lifecycle.steps().collect(),
        commit_capability_id: capability.lifecycle.commit_capability_id.as_ref().map(text),
        permissions: authorization
            .permissions
            .iter()
            .collect::<IndexSet<_>>()
            .into_iter()
            .map(text)
            .collect(),
        tenant_scoped: authorization.tenant_scoped,
        requires_user_context: authorization.requires_user_context,
        data_scope: texts(&authorization.data_scope),
        approval_required: capability.policy.approval_required,
        idempotency_required: capability.requires_idempotency(),
        log_inputs: observability.log_inputs,
        log_outputs: observability.log_outputs,
        trace_attributes: attributes.map_or("{}".into(), |attributes| attributes.json().to_text().into()),
        input_schema,
        compiled,
    }
}

fn entity(entity: &Entity) -> EntityInfo {
    let relationships = entity.relationships.iter().map(|link| Relationship {
        name: text(&link.name),
        target_entity: text(&link.target_entity),
        cardinality: text(&link.cardinality),
        lookup_capability: link.lookup_capability.as_ref().map(text),
    });
    EntityInfo {
        id: text(&entity.id),
        version: text(&entity.version),
        name: text(&entity.name),
        summary: text(&entity.summary),
        id_field: text(&entity.canonical_id.field),
        id_pattern: entity.canonical_id.pattern.as_ref().map(text),
        classification: text(&entity.data_classification.default),
        field_classifications: entity
            .data_classification
            .fields
            .iter()
            .map(|(field, class)| (text(field), text(class)))
            .collect(),
        relationships: relationships.collect(),
        lookup_capability: text(&entity.lookup.primary_capability),
        allowed_actions: texts(&entity.allowed_actions),
        model_guidance: text(&entity.model_guidance),
    }
}

/// One warning for each cause, however many providers share it.
fn warn_of_unsupported(capability: &Checked, offers: &[Offer], problems: &mut Problems) {
    let mut by_cause: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (provider, offer) in aicf_runtime::Provider::ALL.iter().zip(offers) {
        if let Offer::Unsupported(cause) = offer {
            by_cause.entry(cause).or_default().push(ticked(provider.as_str()));
        }
    }
    for (cause, providers) in by_cause {
        problems
            .add(
                Code::UnsupportedSchema,
                &capability.manifest.spot.at("input_schema").key(),
                format!("{} will not be offered this tool: {cause}", providers.join(", ")),
            )
            .help("change the schema, or list only the `providers` that you use in `aicf.yaml`");
    }
}

fn index_tool_names(contents: &Contents, problems: &mut Problems) -> List<(Text, Id)> {
    let mut index = BTreeMap::new();
    for (position, capability) in contents.capabilities.iter().enumerate() {
        let mut owners = tool_names(&contents.options.name_prefix, &capability.id)
            .into_iter()
            .map(|name| (*index.entry(name.clone()).or_insert(position), name));
        if let Some((other, name)) = owners.find(|(owner, _)| *owner != position) {
            let other = &contents.capabilities[other];
            problems
                .add(
                    Code::ToolNameCollision,
                    &capability.manifest.spot.at("id"),
                    format!("`{}` and `{}` both get the tool name `{name}`", capability.id, other.id),
                )
                .help("change one id: in a tool name, dots become underscores")
                .also(&other.manifest.spot.at("id"), "gets the same name");
        }
    }
    index.into_iter().map(|(name, position)| (name.into(), position as Id)).collect()
}

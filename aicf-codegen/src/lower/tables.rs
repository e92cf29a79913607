//! Assembling all the tables of a bundle.

use std::collections::BTreeMap;

use aicf_core::tables::{
    CapabilityInfo, Compiled, DeclaredFact, EntityInfo, Id, List, LogLevel, Mask, Relationship, Tables, Text,
};
use indexmap::IndexSet;

use super::digest::policy_terms;
use super::masks::Masks;
use super::policy::{Expressions, PolicyLowering, digest};
use super::shapes::shape;
use super::types::Plan;
use super::{Descriptors, Layouts};
use crate::manifest::entity::Entity;
use crate::provider::tool_names;
use crate::resolve::{Capability, Fact, Resolved};
use crate::tables::TableBuilder;

pub(super) fn tables(
    bundle: &Resolved,
    descriptors: Vec<Descriptors>,
    plan: &Plan,
    layouts: &Layouts,
    mut tables: TableBuilder,
) -> Tables {
    let shapes: BTreeMap<_, _> = plan
        .roots
        .keys()
        .map(|root| (*root, shape(&bundle.schemas, plan, layouts, &tables, *root)))
        .collect();
    let runnable = tables.to_schemas(layouts.rows.clone());
    let mut expressions = Expressions::default();
    let mut masks = Masks::new(&bundle.schemas);
    let mut capabilities = Vec::new();
    for (capability, descriptors) in bundle.capabilities.iter().zip(descriptors) {
        let input = shapes[&capability.input];
        let mut mask = |level, root| {
            if level == LogLevel::Redacted { masks.of_root(root, &mut tables) } else { Mask::HIDDEN }
        };
        let observability = &capability.observability;
        let input_mask = mask(observability.log_inputs, capability.input);
        let output_mask = mask(observability.log_outputs, capability.output);
        let fact = |(position, fact): (usize, &Fact)| DeclaredFact {
            name: fact.full_name().into(),
            shape: shapes[&fact.schema],
            is_attribute: fact.is_attribute,
            mask: mask(observability.log_inputs, fact.schema),
            is_shadow: capability.whole_policy.is_shadow_fact(position),
        };
        let facts = capability.whole_policy.facts.iter().enumerate().map(fact).collect();
        let mut lowering = PolicyLowering {
            schemas: &bundle.schemas,
            capability,
            tables: &mut tables,
            expressions: &mut expressions,
            runnable: &runnable,
            input_layout: input.layout,
        };
        let mut policy = lowering.policy(facts);
        policy.digest = digest(&policy_terms(bundle, capability, &policy));
        let hiding = bundle.schemas.hiding_permissions([capability.output]);
        let compiled = Compiled {
            path: text(&capability.manifest.spot.file.relative),
            input,
            output: shapes[&capability.output],
            policy,
            input_mask,
            output_mask,
            hiding_permissions: hiding.into_iter().map(|name| name.to_owned().into()).collect(),
            max_result_bytes: capability.result_limit,
            key_fields: capability.key_paths.clone().into(),
            offers: descriptors.offers.into(),
        };
        capabilities.push(info(capability, descriptors.input_schema, compiled));
    }
    Tables {
        capabilities: capabilities.into(),
        entities: bundle.entities.iter().map(|manifest| entity(manifest)).collect(),
        tool_names: index_tool_names(bundle),
        schemas: tables.to_schemas(layouts.rows.clone()),
        expressions: expressions.rows.into(),
        masks: masks.rows.into(),
        anthropic_strict_tools: bundle.options.anthropic_strict_tools,
    }
}

fn text(string: &String) -> Text {
    Text::Owned(String::clone(string))
}

fn texts(strings: &[String]) -> List<Text> {
    strings.iter().map(text).collect()
}

fn info(capability: &Capability, input_schema: String, compiled: Compiled) -> CapabilityInfo {
    let (authorization, observability) = (&capability.authorization, &capability.observability);
    CapabilityInfo {
        id: text(&capability.id),
        version: text(&capability.version),
        status: capability.status,
        name: text(&capability.name),
        summary: text(&capability.summary),
        description: text(&capability.description),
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
        trace_attributes: serde_json::Value::from(observability.trace_attributes.clone().unwrap_or_default())
            .to_string()
            .into(),
        extensions: capability
            .manifest
            .spot
            .get("extensions")
            .map_or_else(|| "{}".to_owned(), |own| own.json().to_text())
            .into(),
        input_schema: input_schema.into(),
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

fn index_tool_names(bundle: &Resolved) -> List<(Text, Id)> {
    let mut index = BTreeMap::new();
    for (position, capability) in bundle.capabilities.iter().enumerate() {
        index.extend(
            tool_names(&bundle.options.name_prefix, &capability.id, capability.tool_name.as_deref())
                .into_iter()
                .map(|name| (Text::Owned(name), position as Id)),
        );
    }
    index.into_iter().collect()
}

//! Which capabilities each shared policy applies to, and which of their arguments the host is given when it
//! looks up the policy's facts.

use std::collections::BTreeSet;

use aicf_core::json::Types;
use aicf_core::text::{backticked, suggestion};
use indexmap::IndexMap;

use super::schemas::{CapabilitySchemas, Schemas};
use super::{Manifest, SharedPolicy};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::policy::{self, AppliesTo};
use crate::schema::{Combinator, Keyword, Model, NodeId};
use crate::tables::TableBuilder;

/// `is_complete` says that no capability was dropped for an error. Only then is it reported as a mistake when
/// a policy's `applies_to` matches nothing.
pub(super) fn select(
    schemas: &mut Schemas,
    is_complete: bool,
    tables: &mut TableBuilder,
    problems: &mut Problems,
) -> Vec<SharedPolicy> {
    let mut policies = Vec::new();
    for (manifest, facts) in std::mem::take(&mut schemas.policies) {
        let capabilities = &schemas.capabilities;
        let is_selected =
            |position: &usize| selects(&manifest.applies_to, &capabilities[*position], &schemas.model);
        let selected: Vec<_> = (0..capabilities.len()).filter(is_selected).collect();
        if is_complete {
            report_idle_selectors(&manifest, capabilities, selected.is_empty(), problems);
        }
        let inputs: Vec<_> = selected.iter().map(|position| capabilities[*position].input).collect();
        let input = add_input(&mut schemas.model, &manifest, &inputs, tables);
        policies.push(SharedPolicy { manifest, facts, input, selected });
    }
    if !policies.is_empty() {
        tables.add_schemas(&schemas.model, &policies.iter().map(|policy| policy.input).collect::<Vec<_>>());
    }
    policies
}

/// Whether `pattern`, which is an id or a prefix such as `crm.*`, covers `id`.
fn covers(pattern: &str, id: &str) -> bool {
    match pattern.strip_suffix('*') {
        Some(prefix) => (prefix.is_empty() || prefix.ends_with('.')) && id.starts_with(prefix),
        None => pattern == id,
    }
}

fn selects(applies_to: &AppliesTo, capability: &CapabilitySchemas, schemas: &Model) -> bool {
    let manifest = &capability.manifest;
    let is_among = |patterns: &[String]| patterns.iter().any(|pattern| covers(pattern, &manifest.id));
    let has_argument = |name: &String| schemas.mentions(&[capability.input]).contains_key(name.as_str());
    applies_to.capabilities.as_deref().is_none_or(is_among)
        && !is_among(&applies_to.except)
        && applies_to.tags.as_ref().is_none_or(|tags| tags.iter().any(|tag| manifest.tags.contains(tag)))
        && applies_to
            .side_effects
            .as_ref()
            .is_none_or(|effects| effects.iter().any(|effect| manifest.has(*effect)))
        && applies_to.arguments.iter().all(has_argument)
}

fn report_idle_selectors(
    policy: &Manifest<policy::SharedPolicy>,
    capabilities: &[CapabilitySchemas],
    selects_nothing: bool,
    problems: &mut Problems,
) {
    let ids = || capabilities.iter().map(|capability| capability.manifest.id.as_str());
    let known_problems = problems.count();
    for spot in
        [policy.spot.items_at("applies_to.capabilities"), policy.spot.items_at("applies_to.except")].concat()
    {
        let pattern = spot.json().text();
        if !ids().any(|id| covers(pattern, id)) {
            problems
                .add(Code::InvalidPolicy, &spot, format!("{} matches no capability", backticked(pattern)))
                .help(suggestion(
                    pattern,
                    ids(),
                    "write an id, or a prefix such as `crm.*`; the capabilities are",
                ));
        }
    }
    if selects_nothing && problems.count() == known_problems {
        problems
            .add(
                Code::InvalidPolicy,
                &policy.spot.nearest("applies_to"),
                format!("the policy {} applies to no capability", backticked(&policy.id)),
            )
            .help(
                "a capability must meet every key of `applies_to`; check the spelling of tags and arguments",
            );
    }
    if !selects_nothing {
        report_unknown_tags(policy, capabilities, problems);
    }
}

/// Warns of each tag in `applies_to.tags` that no capability has. One matching tag is enough for the policy
/// to apply, so a typo in another tag would otherwise go unnoticed.
fn report_unknown_tags(
    policy: &Manifest<policy::SharedPolicy>,
    capabilities: &[CapabilitySchemas],
    problems: &mut Problems,
) {
    let tags: BTreeSet<_> =
        capabilities.iter().flat_map(|capability| &capability.manifest.tags).map(String::as_str).collect();
    for spot in policy.spot.items_at("applies_to.tags") {
        let tag = spot.json().text();
        if !tags.contains(tag) {
            problems
                .add(Code::UnknownTag, &spot, format!("no capability has the tag {}", backticked(tag)))
                .help(suggestion(tag, tags.iter().copied(), "the tags are"));
        }
    }
}

/// Adds the schema of an object with one property for each name in `applies_to.arguments`. A property accepts
/// whatever any of `inputs` accepts for that argument, and is required only if all of them require it.
fn add_input(
    schemas: &mut Model,
    policy: &Manifest<policy::SharedPolicy>,
    inputs: &[NodeId],
    tables: &TableBuilder,
) -> NodeId {
    let mut properties = IndexMap::new();
    let mut required = Vec::new();
    for name in &policy.applies_to.arguments {
        // Equal schemas compile to the same row of `tables`. Keying by rows gives one type, and not a union,
        // when several capabilities declare the argument alike.
        let mut distinct = IndexMap::new();
        let mut is_always_there = true;
        for input in inputs {
            let step = schemas.property(&vec![vec![*input]], name, true);
            is_always_there &= step.is_required;
            for place in step.places {
                distinct
                    .entry(place.iter().map(|schema| tables.row(*schema)).collect::<Vec<_>>())
                    .or_insert(place);
            }
        }
        let all_of =
            |place| schemas.add_derived(&policy.spot, vec![Keyword::Combine(Combinator::AllOf, place)]);
        let branches: Vec<_> = distinct.into_values().map(all_of).collect();
        let schema = match branches[..] {
            [only] => only,
            _ => schemas.add_derived(&policy.spot, vec![Keyword::Combine(Combinator::AnyOf, branches)]),
        };
        if properties.insert(name.clone(), schema).is_none() && is_always_there {
            required.push(name.clone());
        }
    }
    let keywords = vec![
        Keyword::Type(Types::OBJECT),
        Keyword::Properties(properties.into_iter().collect()),
        Keyword::Required(required),
    ];
    schemas.add_derived(&policy.spot, keywords)
}

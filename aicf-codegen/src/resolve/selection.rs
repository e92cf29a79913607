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
use crate::manifest::policy::{self, AppliesTo, covers};
use crate::schema::{Combinator, Keyword, Model, NodeId};
use crate::spelling::{is_one_edit_from, is_respelling};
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
        let is_selected = |position: &usize| {
            selects(&manifest.applies_to, &capabilities[*position], &schemas.model, Spelling::Exact)
        };
        let selected: Vec<_> = (0..capabilities.len()).filter(is_selected).collect();
        if is_complete {
            report_idle_selectors(&manifest, capabilities, selected.is_empty(), problems);
        }
        let others = (0..capabilities.len()).filter(|position| selected.binary_search(position).is_err());
        others
            .for_each(|position| report_escape(&manifest, &capabilities[position], &schemas.model, problems));
        let inputs: Vec<_> = selected.iter().map(|position| capabilities[*position].input).collect();
        let input = add_input(&mut schemas.model, &manifest, &inputs, tables);
        policies.push(SharedPolicy { manifest, facts, input, selected });
    }
    if !policies.is_empty() {
        tables.add_schemas(&schemas.model, &policies.iter().map(|policy| policy.input).collect::<Vec<_>>());
    }
    policies
}

/// How closely a capability's tags and arguments must match those that a policy names.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Exact,
    Alike,
}

fn selects(
    applies_to: &AppliesTo,
    capability: &CapabilitySchemas,
    schemas: &Model,
    spelling: Spelling,
) -> bool {
    /// In a shorter tag, one edit often gives another word, as with `read` and `lead`.
    const MIN_LENGTH_FOR_A_SLIP: usize = 5;
    let manifest = &capability.manifest;
    let is_among = |patterns: &[String]| patterns.iter().any(|pattern| covers(pattern, &manifest.id));
    let is_same =
        |own: &str, named: &str| own == named || spelling == Spelling::Alike && is_respelling(own, named);
    let is_slip = |own: &str, named: &str| {
        spelling == Spelling::Alike
            && named.chars().count() >= MIN_LENGTH_FOR_A_SLIP
            && is_one_edit_from(own, named)
    };
    let has_tag = |named: &String| manifest.tags.iter().any(|own| is_same(own, named) || is_slip(own, named));
    let has_argument =
        |named: &String| schemas.mentions(&[capability.input]).keys().any(|own| is_same(own, named));
    applies_to.capabilities.as_deref().is_none_or(is_among)
        && !applies_to.excepts(&manifest.id)
        && applies_to.tags.as_ref().is_none_or(|tags| tags.iter().any(has_tag))
        && applies_to
            .side_effects
            .as_ref()
            .is_none_or(|effects| effects.iter().any(|effect| manifest.has(*effect)))
        && applies_to.arguments.iter().all(has_argument)
}

/// Reports `capability`, which `policy` does not reach, if it seems meant to.
fn report_escape(
    policy: &Manifest<policy::SharedPolicy>,
    capability: &CapabilitySchemas,
    schemas: &Model,
    problems: &mut Problems,
) {
    let (applies_to, id) = (&policy.applies_to, &capability.manifest.id);
    let is_named =
        applies_to.capabilities.as_ref().is_some_and(|named| named.contains(id)) && !applies_to.excepts(id);
    let (cause, fix) = if selects(applies_to, capability, schemas, Spelling::Alike) {
        ("only because it spells an argument or a tag another way", "spell it as the policy does")
    } else if is_named {
        ("although the policy names it", "give it what the other keys of `applies_to` ask for")
    } else {
        return;
    };
    problems
        .add(
            Code::EscapedPolicy,
            &capability.manifest.spot.nearest("id"),
            format!("`{id}` escapes the policy {}, {cause}", backticked(&policy.id)),
        )
        .help(format!("{fix}, or list it under the policy's `except`"))
        .also(&policy.spot.nearest("applies_to").key(), "does not reach it");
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

/// Reports each tag in `applies_to.tags` that no capability has. One matching tag is enough for the policy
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

//! Checks that each `x-permission` stands where a field can be hidden: on an optional property of an output.

use std::collections::HashSet;

use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::resolve::Resolved;
use crate::schema::{Applicator, Combinator, Keyword, Model, NodeId};

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let model = &bundle.schemas;
    check_spelling(bundle, problems);
    let mark_of = |id: NodeId| model[id].annotation("x-permission");
    if (0..model.nodes.len()).all(|id| mark_of(id).is_none()) {
        return;
    }
    let outputs = model.all_under(bundle.capabilities.iter().map(|capability| capability.output));
    let inputs = model.all_under(bundle.capabilities.iter().map(|capability| capability.input));
    for mark in inputs.difference(&outputs).filter_map(|id| mark_of(*id)) {
        problems
            .add(Code::InvalidInputSchema, &mark.key(), "`x-permission` does nothing to an argument")
            .help("remove it, and deny the call with a rule that reads `caller.permissions`");
    }

    let roots = bundle.capabilities.iter().map(|capability| capability.output);
    let keywords = outputs.iter().flat_map(|id| &model[*id].keywords);
    // A `$ref` may point at a property's schema. The mark must hold there as well, which it cannot on a list's item.
    let others =
        keywords.filter(|keyword| !matches!(keyword, Keyword::Properties(_))).flat_map(Keyword::children);
    let misplaced: HashSet<_> = roots.chain(others).collect();
    let required: HashSet<_> = outputs.iter().flat_map(|id| required_properties(model, *id)).collect();
    for (id, mark) in outputs.iter().filter_map(|id| Some((id, mark_of(*id)?))) {
        let (message, help) = if mark.json().text().is_empty() {
            ("`x-permission` takes the name of a permission", "write it as in `x-permission: hr.read`")
        } else if misplaced.contains(id) {
            ("`x-permission` can hide only a property", "move it to the property that holds this value")
        } else if required.contains(id) {
            ("a required property cannot be hidden", "take it out of `required`, or remove `x-permission`")
        } else {
            continue;
        };
        problems.add(Code::InvalidOutputSchema, &mark.key(), message).help(help);
    }
}

/// Whether `keyword` looks like a slip for `x-permission`, as `x-permissions` does.
pub fn is_like_permission(keyword: &str) -> bool {
    keyword.len() < 16 && (1..=2).contains(&strsim::osa_distance(keyword, "x-permission"))
}

/// A misspelt mark hides nothing, and would pass for a note of the author's own.
fn check_spelling(bundle: &Resolved, problems: &mut Problems) {
    let model = &bundle.schemas;
    let outputs = model.all_under(bundle.capabilities.iter().map(|capability| capability.output));
    for keyword in outputs.iter().flat_map(|id| &model[*id].keywords) {
        if let Keyword::Annotation(name, value) = keyword
            && is_like_permission(name)
        {
            problems
                .add(Code::UncheckedKeyword, &value.key(), format!("{} hides nothing", backticked(name)))
                .help("write `x-permission`, with the name of one permission");
        }
    }
}

/// The schemas of the properties that `id` requires, or that a schema which applies together with it does.
fn required_properties(model: &Model, id: NodeId) -> Vec<NodeId> {
    let is_certain =
        |keyword: &Keyword| matches!(keyword, Keyword::Ref(_) | Keyword::Combine(Combinator::AllOf, _));
    let is_possible = |keyword: &Keyword| {
        keyword.applies_in_place() && !matches!(keyword, Keyword::Apply(Applicator::Not | Applicator::If, _))
    };
    let (certain, possible) = (in_place(model, id, is_certain), in_place(model, id, is_possible));
    let pairs = |requiring: &[&Keyword], declaring: &[&Keyword]| {
        let is_required = |name: &String| {
            requiring
                .iter()
                .any(|keyword| matches!(keyword, Keyword::Required(names) if names.contains(name)))
        };
        let declared = declaring.iter().flat_map(|keyword| match keyword {
            Keyword::Properties(named) => &named[..],
            _ => &[],
        });
        let hidden =
            declared.filter(|(name, schema)| model[*schema].permission().is_some() && is_required(name));
        hidden.map(|(_, schema)| *schema).collect::<Vec<_>>()
    };
    [pairs(&certain, &possible), pairs(&possible, &certain)].concat()
}

/// The keywords of `id`, and of the schemas that the keywords which `follows` accepts lead to.
fn in_place(model: &Model, id: NodeId, follows: impl Fn(&Keyword) -> bool) -> Vec<&Keyword> {
    let (mut met, mut pending, mut keywords) = (HashSet::new(), vec![id], Vec::new());
    while let Some(id) = pending.pop() {
        if met.insert(id) {
            keywords.extend(&model[id].keywords);
            pending.extend(
                model[id].keywords.iter().filter(|keyword| follows(keyword)).flat_map(Keyword::children),
            );
        }
    }
    keywords
}

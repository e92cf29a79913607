//! Where an output schema has `x-permission`, and which of those places another schema no longer hides.

use std::collections::{BTreeSet, HashSet};

use aicf_codegen::__private::schema::{Applicator, Combinator, Keyword, Model, Node, NodeId};

/// Past this many pairs of schemas, the comparison gives up and reports the output as a whole.
const MAX_PAIRS: usize = 100_000;

/// A step from a value to one of its parts.
#[derive(Clone, Copy)]
enum Part<'m> {
    Named(&'m str),
    OtherMember,
    Item,
}

impl Part<'_> {
    fn after(self, path: &str) -> String {
        match self {
            Self::Named(name) => format!("{path}.{name}"),
            Self::OtherMember => format!("{path}.*"),
            Self::Item => format!("{path}[]"),
        }
    }
}

fn parts_of(node: &Node) -> Vec<(Part<'_>, NodeId)> {
    let mut parts = Vec::new();
    for keyword in node.keywords.iter().filter(|keyword| !keyword.applies_in_place()) {
        let part = match keyword {
            Keyword::Properties(named) => {
                parts.extend(named.iter().map(|(name, schema)| (Part::Named(name), *schema)));
                continue;
            }
            Keyword::PrefixItems(_)
            | Keyword::Apply(Applicator::Items | Applicator::Contains | Applicator::UnevaluatedItems, _) => {
                Part::Item
            }
            _ => Part::OtherMember,
        };
        parts.extend(keyword.children().into_iter().map(|schema| (part, schema)));
    }
    parts
}

/// The path of each hidden field, such as `.staff[].salary`, with its permission.
pub(crate) fn listed(model: &Model, root: NodeId) -> Vec<(String, &str)> {
    places_where(model, root, Node::permission)
}

/// The path of each schema under `root` in which `pick` finds something. What lies inside a schema that is used in
/// several places is listed at the first.
pub(crate) fn places_where<'m, T: Ord>(
    model: &'m Model,
    root: NodeId,
    pick: impl Fn(&'m Node) -> Option<T>,
) -> Vec<(String, T)> {
    let (mut seen, mut pending, mut found) = (HashSet::new(), vec![(String::new(), root)], Vec::new());
    while let Some((path, id)) = pending.pop() {
        found.extend(pick(&model[id]).map(|picked| (path.clone(), picked)));
        if seen.insert(id) {
            pending.extend(model[id].in_place_children().map(|child| (path.clone(), child)));
            pending.extend(parts_of(&model[id]).into_iter().map(|(part, child)| (part.after(&path), child)));
        }
    }
    found.sort();
    found.dedup();
    found
}

/// Each field that needed a permission under `old`, and that a caller can get without it under `new`.
pub(crate) fn revealed<'m>(
    (old, old_root): (&'m Model, NodeId),
    (new, new_root): (&Model, NodeId),
) -> BTreeSet<(String, &'m str)> {
    let mut found = BTreeSet::new();
    for permission in old.hiding_permissions([old_root]) {
        // `ruled_out` are the branches of the new unions that a value of the old branch cannot take.
        let (mut seen, mut pending) =
            (HashSet::new(), vec![(String::new(), old_root, vec![new_root], BTreeSet::new())]);
        while let Some((path, id, roots, ruled_out)) = pending.pop() {
            let mut places = new.reachable(&roots, |node| {
                node.in_place_children().filter(|child| !ruled_out.contains(child))
            });
            places.sort_unstable();
            let is_still_hidden = places.iter().any(|place| new[*place].permission() == Some(permission));
            if is_still_hidden || !seen.insert((id, places.clone())) {
                continue;
            }
            if old[id].permission() == Some(permission) || seen.len() > MAX_PAIRS {
                found.insert((if seen.len() > MAX_PAIRS { String::new() } else { path }, permission));
                continue;
            }
            for child in old[id].in_place_children() {
                let mut ruled_out = ruled_out.clone();
                if branches_of(&old[id]).any(|branch| branch == child) {
                    let rivals = places.iter().flat_map(|place| branches_of(&new[*place]));
                    ruled_out.extend(rivals.filter(|rival| has_another_tag((old, child), (new, *rival))));
                }
                pending.push((path.clone(), child, roots.clone(), ruled_out));
            }
            for (part, child) in parts_of(&old[id]) {
                pending.extend(
                    places_of(new, &places, part)
                        .map(|inner| (part.after(&path), child, inner, BTreeSet::new())),
                );
            }
        }
    }
    found
}

fn branches_of(node: &Node) -> impl Iterator<Item = NodeId> {
    let is_union =
        |keyword: &&Keyword| matches!(keyword, Keyword::Combine(Combinator::AnyOf | Combinator::OneOf, _));
    node.keywords.iter().filter(is_union).flat_map(Keyword::children)
}

/// Whether two branches allow no common value for some property, as with `kind: card` and `kind: cash`.
fn has_another_tag((old, branch): (&Model, NodeId), (new, rival): (&Model, NodeId)) -> bool {
    let rival = new.merge(&[rival]);
    old.merge(&[branch]).properties().iter().any(|(name, schemas)| {
        let both = old
            .merge(schemas)
            .values()
            .and_then(|own| Some((own, new.merge(&rival.property(name)?).values()?)));
        both.is_some_and(|(own, others)| !own.iter().any(|value| others.contains(value)))
    })
}

/// The schemas that `places` give `part`, or `None` if they list their properties and this is not one.
fn places_of(model: &Model, places: &[NodeId], part: Part<'_>) -> Option<Vec<NodeId>> {
    let parts: Vec<_> = places.iter().flat_map(|id| parts_of(&model[*id])).collect();
    let matching = |is_it: &dyn Fn(Part<'_>) -> bool| -> Vec<_> {
        parts
            .iter()
            .filter(|(own, schema)| is_it(*own) && !model[*schema].is_never())
            .map(|(_, schema)| *schema)
            .collect()
    };
    let others = matching(&|own| matches!(own, Part::OtherMember));
    match part {
        Part::Item => Some(matching(&|own| matches!(own, Part::Item))),
        Part::OtherMember => Some(others),
        Part::Named(name) => {
            let declared = matching(&|own| matches!(own, Part::Named(own) if own == name));
            let lists_properties = parts.iter().any(|(own, _)| matches!(own, Part::Named(_)));
            [declared, others]
                .into_iter()
                .find(|schemas| !schemas.is_empty())
                .or((!lists_properties).then(Vec::new))
        }
    }
}

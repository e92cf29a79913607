//! Comparing what two schemas say of an object's properties and of an array's items.

use std::collections::HashMap;

use aicf_runtime::__private::Matcher;
use indexmap::{IndexMap, IndexSet};

use super::inclusion::{Gap, Inclusion, Purpose};
use crate::schema::{Applicator, EcmaPattern, Keyword, Merged, Node, NodeId, Others};

const PATTERN_STEPS: usize = 1_000_000;

impl<'m> Inclusion<'m> {
    pub(super) fn compare_properties(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let (inner_object, outer_object) = (Object::of(inner), Object::of(outer));
        // An object that lists its properties and is silent on others is taken to have no others. Else no
        // optional property could ever be added to it.
        let lists_all =
            inner.others() == Others::Unstated && (self.nesting == 0 || !inner_object.mentioned.is_empty());
        let names: IndexSet<_> =
            inner.properties().into_keys().chain(outer.properties().into_keys()).collect();
        let mut gaps = self.doubt_unevaluated(Applicator::UnevaluatedProperties, inner, outer);
        for name in names {
            let (segment, own, other) =
                (format!(".{name}"), inner_object.schemas_of(name), outer_object.schemas_of(name));
            if self.purpose == Purpose::OldCallers
                && other.is_empty()
                && !outer_object.mentioned.contains_key(name)
            {
                gaps.push(Gap { path: segment, ..Gap::new("presence", "declared", "not declared") });
            } else if !lists_all || inner_object.mentioned.contains_key(name) {
                gaps.extend(self.descend(&segment, &own, &other));
            }
        }

        // A name that neither declares is judged by a pattern, or else by what holds for the rest.
        let (inner_rest, outer_rest) = (rest(inner), rest(outer));
        let (inner_patterns, outer_patterns): (Vec<_>, Vec<_>) =
            (inner.nodes().flat_map(patterns).collect(), outer.nodes().flat_map(patterns).collect());
        let under = |patterns: &[(&EcmaPattern, NodeId)], wanted: &EcmaPattern| -> Vec<_> {
            patterns
                .iter()
                .filter(|(pattern, _)| pattern.source == wanted.source)
                .map(|(_, id)| *id)
                .collect()
        };
        for (pattern, schema) in &outer_patterns {
            let own = under(&inner_patterns, pattern);
            let own = if own.is_empty() && inner_patterns.is_empty() { &inner_rest } else { &own };
            gaps.extend(self.descend(&format!("./{}/", pattern.source), own, &[*schema]));
        }
        for (pattern, schema) in
            inner_patterns.iter().filter(|(pattern, _)| under(&outer_patterns, pattern).is_empty())
        {
            gaps.extend(self.descend(&format!("./{}/", pattern.source), &[*schema], &outer_rest));
        }
        gaps.extend(self.descend(".*", &inner_rest, &outer_rest));
        gaps
    }

    pub(super) fn compare_items(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let leading = inner.nodes().chain(outer.nodes()).map(|node| prefix(node).len()).max().unwrap_or(0);
        let mut gaps = self.doubt_unevaluated(Applicator::UnevaluatedItems, inner, outer);
        for position in 0..=leading {
            let segment = if position == leading { "[]".to_owned() } else { format!("[{position}]") };
            gaps.extend(self.descend(
                &segment,
                &item_schemas(inner, position),
                &item_schemas(outer, position),
            ));
        }
        gaps
    }

    /// What is left unevaluated depends on conditions, so those must be the same on both sides.
    fn doubt_unevaluated(&self, applicator: Applicator, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let evaluates = |keyword: &&Keyword| {
            keyword.applies_in_place() && !inner.is_settled(keyword)
                || matches!(keyword, Keyword::Apply(Applicator::Contains, _))
        };
        let is_kept =
            |own: &Keyword| outer.each_keyword().any(|other| self.sameness.holds_for_keywords(own, other));
        // One that is further in does not see what the schemas around it evaluate.
        let is_outermost = |schema: &Merged<'_>| {
            schema.nodes().skip(1).all(|node| node.applied(applicator).is_none())
                || schema.essence().len() == 1
        };
        let is_clear = inner.each_keyword().filter(evaluates).all(is_kept) && is_outermost(outer);
        if outer.applied(applicator).is_empty() || is_clear {
            Vec::new()
        } else {
            vec![Gap::doubt(format!("what `{applicator}` applies to"))]
        }
    }
}

struct Object<'a, 'm> {
    schema: &'a Merged<'m>,
    /// For each of its schemas, the properties which that one declares.
    declared: Vec<HashMap<&'m str, NodeId>>,
    mentioned: IndexMap<&'m str, Vec<NodeId>>,
}

impl<'a, 'm> Object<'a, 'm> {
    fn of(schema: &'a Merged<'m>) -> Self {
        let declared = |node: &'m Node| {
            node.keywords
                .iter()
                .flat_map(Keyword::mentions)
                .filter_map(|(name, id)| Some((name, id?)))
                .collect()
        };
        Self {
            schema,
            declared: schema.nodes().map(declared).collect(),
            mentioned: schema.model.mentions(&schema.members),
        }
    }

    /// The schemas that the property `name` must pass.
    fn schemas_of(&self, name: &str) -> Vec<NodeId> {
        let mut all = Vec::new();
        for (node, declared) in self.schema.nodes().zip(&self.declared) {
            let matches = |pattern: &EcmaPattern| {
                Matcher::compile(&pattern.translated, PATTERN_STEPS)
                    .is_ok_and(|regex| regex.is_match(name).unwrap_or(false))
            };
            let matching = patterns(node).filter(|(pattern, _)| matches(pattern)).map(|(_, id)| id);
            let own: Vec<_> = declared.get(name).copied().into_iter().chain(matching).collect();
            all.extend(node.applied(Applicator::AdditionalProperties).filter(|_| own.is_empty()));
            all.extend(own);
        }
        if all.is_empty() { self.schema.applied(Applicator::UnevaluatedProperties) } else { all }
    }
}

fn patterns(node: &Node) -> impl Iterator<Item = (&EcmaPattern, NodeId)> {
    let lists = node
        .keywords
        .iter()
        .filter_map(|keyword| if let Keyword::PatternProperties(list) = keyword { Some(list) } else { None });
    lists.flatten().map(|(pattern, id)| (&**pattern, *id))
}

/// The schemas of a property that is not declared and matches no pattern.
fn rest(schema: &Merged<'_>) -> Vec<NodeId> {
    let additional = schema.applied(Applicator::AdditionalProperties);
    if additional.is_empty() { schema.applied(Applicator::UnevaluatedProperties) } else { additional }
}

fn prefix(node: &Node) -> &[NodeId] {
    node.keywords
        .iter()
        .find_map(|keyword| if let Keyword::PrefixItems(ids) = keyword { Some(&ids[..]) } else { None })
        .unwrap_or_default()
}

fn item_schemas(schema: &Merged<'_>, position: usize) -> Vec<NodeId> {
    let own: Vec<_> = schema
        .nodes()
        .filter_map(|node| prefix(node).get(position).copied().or_else(|| node.applied(Applicator::Items)))
        .collect();
    if own.is_empty() { schema.applied(Applicator::UnevaluatedItems) } else { own }
}

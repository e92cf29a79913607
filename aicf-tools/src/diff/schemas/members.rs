//! Comparing what two schemas say of an object's properties and of an array's items.

use std::collections::HashMap;

use aicf_codegen::__private::schema::{Applicator, EcmaPattern, Keyword, Merged, Node, NodeId, Others};
use indexmap::{IndexMap, IndexSet};

use super::inclusion::{Gap, Inclusion, PRESENCE, Purpose};

impl<'m> Inclusion<'m> {
    pub(super) fn compare_properties(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let (inner_object, outer_object) = (Object::of(inner), Object::of(outer));
        // An object that lists its properties and is silent on others is taken to have no others. Else no
        // optional property could ever be added to it.
        let lists_all =
            inner.others() == Others::Unstated && (self.nesting == 0 || !inner_object.mentioned.is_empty());
        let names: IndexSet<_> =
            inner.properties().into_keys().chain(outer.properties().into_keys()).collect();
        let mut gaps = doubt_nested(Applicator::UnevaluatedProperties, outer);
        let [inner_fallback, outer_fallback] = self.unevaluated(
            Applicator::UnevaluatedProperties,
            Applicator::AdditionalProperties,
            inner,
            outer,
        );
        for name in names {
            let is_mentioned = inner_object.mentioned.contains_key(name);
            let own =
                or_else(inner_object.schemas_of(name), if is_mentioned { &[] } else { &inner_fallback });
            let segment = format!(".{name}");
            let other = or_else(outer_object.schemas_of(name), &outer_fallback);
            if self.purpose == Purpose::Calls
                && other.is_empty()
                && !outer_object.mentioned.contains_key(name)
            {
                gaps.push(Gap { path: segment, ..Gap::new(PRESENCE, "declared", "not declared") });
            } else if !lists_all || is_mentioned {
                gaps.extend(self.descend(&segment, &own, &other));
            }
        }

        // A property that neither schema declares falls under `patternProperties`, or else under
        // `additionalProperties` or `unevaluatedProperties`.
        let inner_rest = or_else(inner.applied(Applicator::AdditionalProperties), &inner_fallback);
        let outer_rest = or_else(outer.applied(Applicator::AdditionalProperties), &outer_fallback);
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
        for (pattern, schema) in &inner_patterns {
            // A pattern exempts a name only from the `additionalProperties` beside it.
            let lacks_it = |node: &&Node| !patterns(node).any(|(other, _)| other.source == pattern.source);
            let other = outer
                .nodes()
                .filter(lacks_it)
                .filter_map(|node| node.applied(Applicator::AdditionalProperties))
                .collect();
            let other = if under(&outer_patterns, pattern).is_empty() {
                or_else(other, &outer_fallback)
            } else {
                other
            };
            gaps.extend(self.descend(&format!("./{}/", pattern.source), &[*schema], &other));
        }
        gaps.extend(self.descend(".*", &inner_rest, &outer_rest));
        gaps
    }

    pub(super) fn compare_items(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let leading = inner.nodes().chain(outer.nodes()).map(|node| prefix(node).len()).max().unwrap_or(0);
        let mut gaps = doubt_nested(Applicator::UnevaluatedItems, outer);
        let [inner_fallback, outer_fallback] =
            self.unevaluated(Applicator::UnevaluatedItems, Applicator::Items, inner, outer);
        for position in 0..=leading {
            let segment = if position == leading { "[]".to_owned() } else { format!("[{position}]") };
            let own = or_else(item_schemas(inner, position), &inner_fallback);
            gaps.extend(self.descend(
                &segment,
                &own,
                &or_else(item_schemas(outer, position), &outer_fallback),
            ));
        }
        gaps
    }

    /// The inner and the outer schemas of `keyword`, which is `unevaluatedProperties` or `unevaluatedItems`.
    /// The inner ones are left out if a keyword such as `if` or `anyOf` may evaluate more members on the
    /// inner side than on the outer, because `keyword` does not constrain those members.
    fn unevaluated(
        &self,
        keyword: Applicator,
        sibling: Applicator,
        inner: &Merged<'m>,
        outer: &Merged<'m>,
    ) -> [Vec<NodeId>; 2] {
        let is_conditional =
            |own: &&Keyword| own.applies_in_place() || matches!(own, Keyword::Apply(Applicator::Contains, _));
        let relies_on_it = !outer.applied(keyword).is_empty() && outer.applied(sibling).is_empty();
        let is_kept = |own: &Keyword| {
            relies_on_it && outer.each_keyword().any(|other| self.sameness.holds_for_keywords(own, other))
        };
        // If `keyword` occurs twice, the more deeply nested one evaluates every member, and leaves nothing
        // for the other to constrain.
        let is_known =
            inner.applied(keyword).len() == 1 && inner.each_keyword().filter(is_conditional).all(is_kept);
        [if is_known { inner.applied(keyword) } else { Vec::new() }, outer.applied(keyword)]
    }
}

/// Reports an uncertain gap if an `unevaluated` keyword covers only part of `outer`. In one branch of an
/// `allOf`, for example, it does not see the properties of the other branches, but the merged schema no
/// longer tells the branches apart.
fn doubt_nested(keyword: Applicator, outer: &Merged<'_>) -> Vec<Gap> {
    let constraining = outer.constraining_members();
    let sees_all = |id: &NodeId| {
        let within = outer.model.reachable(&[*id], Node::in_place_children);
        constraining.iter().all(|member| within.contains(member))
    };
    let is_clear =
        outer.members.iter().filter(|id| outer.model[**id].applied(keyword).is_some()).all(sees_all);
    if is_clear { Vec::new() } else { vec![Gap::doubt(format!("what `{keyword}` applies to"))] }
}

/// `schemas`, or if there are none, `fallback`.
fn or_else(schemas: Vec<NodeId>, fallback: &[NodeId]) -> Vec<NodeId> {
    if schemas.is_empty() { fallback.to_vec() } else { schemas }
}

struct Object<'a, 'm> {
    schema: &'a Merged<'m>,
    /// For each schema that was merged into `schema`, the properties that it declares.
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
            let matching =
                patterns(node).filter(|(pattern, _)| pattern.matches(name) == Some(true)).map(|(_, id)| id);
            let own: Vec<_> = declared.get(name).copied().into_iter().chain(matching).collect();
            if own.is_empty() {
                all.extend(node.applied(Applicator::AdditionalProperties));
            }
            all.extend(own);
        }
        all
    }
}

fn patterns(node: &Node) -> impl Iterator<Item = (&EcmaPattern, NodeId)> {
    let lists = node
        .keywords
        .iter()
        .filter_map(|keyword| if let Keyword::PatternProperties(list) = keyword { Some(list) } else { None });
    lists.flatten().map(|(pattern, id)| (&**pattern, *id))
}

fn prefix(node: &Node) -> &[NodeId] {
    node.keywords
        .iter()
        .find_map(|keyword| if let Keyword::PrefixItems(ids) = keyword { Some(&ids[..]) } else { None })
        .unwrap_or_default()
}

fn item_schemas(schema: &Merged<'_>, position: usize) -> Vec<NodeId> {
    schema
        .nodes()
        .filter_map(|node| prefix(node).get(position).copied().or_else(|| node.applied(Applicator::Items)))
        .collect()
}

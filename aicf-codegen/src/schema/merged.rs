//! Several schemas that all apply to one value, read as if they were one.

use std::collections::BTreeSet;

use aicf_core::json::{Json, Types};
use aicf_core::tables::Meaning;
use indexmap::{IndexMap, IndexSet};

use super::model::MAX_IN_PLACE_DEPTH;
use super::{Applicator, Combinator, Count, Keyword, Model, Node, NodeId};
use crate::source::Spot;

/// A shared policy's input schema is built by wrapping capabilities' schemas in an `anyOf` of `allOf`s. That
/// adds this many levels to a schema that may already be at `MAX_IN_PLACE_DEPTH`.
const MAX_ADDED_DEPTH: usize = 2;

/// Several schemas as one list of keywords, with every `$ref` and `allOf` expanded. Its answers may allow a
/// value that the validator refuses, but never rule out a valid one.
#[derive(Clone)]
pub struct Merged<'m> {
    pub model: &'m Model,
    /// The schemas that were merged, outermost first: one with a `$ref` comes before its target.
    pub members: Vec<NodeId>,
    /// In the order written, each with the member that has it.
    pub keywords: Vec<(NodeId, &'m Keyword)>,
    pub types: Types,
    /// The same ids as `members`, for fast lookup.
    pub(super) member_set: BTreeSet<NodeId>,
}

impl Model {
    pub fn merge(&self, ids: &[NodeId]) -> Merged<'_> {
        let mut merged = Merged {
            model: self,
            members: Vec::new(),
            keywords: Vec::new(),
            types: Types::ALL,
            member_set: BTreeSet::new(),
        };
        ids.iter().for_each(|id| merged.add(*id));
        merged
    }
}

impl<'m> Merged<'m> {
    pub(super) fn add(&mut self, id: NodeId) {
        self.add_at_depth(id, 0);
    }

    /// Stops at the depth limit. A longer chain of references is an error, but reading a `discriminator`
    /// merges schemas before that error is reported.
    fn add_at_depth(&mut self, id: NodeId, depth: usize) {
        if depth > MAX_ADDED_DEPTH + MAX_IN_PLACE_DEPTH || !self.member_set.insert(id) {
            return;
        }
        self.members.push(id);
        let node = &self.model[id];
        self.types = self.types & node.types;
        for keyword in &node.keywords {
            match keyword {
                Keyword::Ref(target) => self.add_at_depth(*target, depth + 1),
                Keyword::Combine(Combinator::AllOf, members) => {
                    members.iter().for_each(|member| self.add_at_depth(*member, depth + 1))
                }
                _ => self.keywords.push((id, keyword)),
            }
        }
    }

    /// The same schemas, for values of `types` only.
    pub fn narrowed(&self, types: Types) -> Self {
        Self { types: self.types & types, ..self.clone() }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &'m Node> {
        self.members.iter().map(|id| &self.model[*id])
    }

    pub fn each_keyword(&self) -> impl Iterator<Item = &'m Keyword> {
        self.keywords.iter().map(|(_, keyword)| *keyword)
    }

    /// The first thing that `pick` finds, looking at the outermost schema first.
    pub fn outermost<T>(&self, pick: impl Fn(&'m Keyword) -> Option<T>) -> Option<T> {
        self.nodes().flat_map(|node| &node.keywords).find_map(pick)
    }

    pub fn description(&self) -> Option<&'m str> {
        self.outermost(
            |keyword| if let Keyword::Description(text) = keyword { Some(text.as_str()) } else { None },
        )
    }

    /// The media type of a string that is base64, in lower case and without parameters.
    pub fn media_type(&self) -> Option<String> {
        let text =
            |name| self.nodes().find_map(|node| node.annotation(name)).map(|value| value.json().text());
        let media_type = text("contentMediaType")?.split(';').next()?.trim().to_ascii_lowercase();
        text("contentEncoding")?.eq_ignore_ascii_case("base64").then_some(media_type)
    }

    pub fn title(&self) -> Option<&'m str> {
        self.outermost(|keyword| if let Keyword::Title(text) = keyword { Some(text.as_str()) } else { None })
    }

    pub fn default(&self) -> Option<&'m Spot> {
        self.outermost(|keyword| if let Keyword::Default(value) = keyword { Some(value) } else { None })
    }

    /// The values that every `enum` and `const` allows, each once, or `None` if there is no such keyword.
    pub fn values(&self) -> Option<Vec<Json<'m>>> {
        let mut lists =
            self.each_keyword().filter_map(Keyword::values).map(|values| values.iter().map(Spot::json));
        let first: IndexSet<_> = lists.next()?.filter(|value| self.types.overlaps(value.types())).collect();
        let common = lists.fold(first, |common, values| &common & &values.collect::<IndexSet<_>>());
        Some(common.into_iter().collect())
    }

    /// The allowed strings, if only certain ones are allowed.
    pub fn strings(&self) -> Option<Vec<&'m str>> {
        Some(self.values()?.into_iter().filter_map(Json::as_str).collect())
    }

    /// Each declared property, with all the schemas given for it. A property is left out if one of the merged
    /// schemas has `additionalProperties: false` and does not declare it.
    pub fn properties(&self) -> IndexMap<&'m str, Vec<NodeId>> {
        self.properties_where(|_| true)
    }

    /// One entry of [`Self::properties`], found without indexing all the others.
    pub fn property(&self, wanted: &str) -> Option<Vec<NodeId>> {
        self.properties_where(|name| name == wanted).into_values().next()
    }

    fn properties_where(&self, is_wanted: impl Fn(&str) -> bool) -> IndexMap<&'m str, Vec<NodeId>> {
        let wanted_in = |keyword: &'m Keyword| {
            let declared = if let Keyword::Properties(declared) = keyword { &declared[..] } else { &[] };
            declared.iter().map(|(name, id)| (name.as_str(), *id)).filter(|(name, _)| is_wanted(name))
        };
        let mut properties: IndexMap<_, Vec<_>> = IndexMap::new();
        self.each_keyword()
            .flat_map(wanted_in)
            .for_each(|(name, id)| properties.entry(name).or_default().push(id));
        for closed in self.nodes().filter(|node| self.members.len() > 1 && node.is_closed(self.model)) {
            let declared: BTreeSet<_> =
                closed.keywords.iter().flat_map(wanted_in).map(|(name, _)| name).collect();
            properties.retain(|name, _| declared.contains(name));
        }
        properties
    }

    pub fn requires(&self, wanted: &str) -> bool {
        self.each_keyword().any(
            |keyword| matches!(keyword, Keyword::Required(names) if names.iter().any(|name| name == wanted)),
        )
    }

    /// Whether nothing is said of the value's type, and no union could say it.
    pub fn is_untyped(&self) -> bool {
        self.types == Types::ALL && self.conditionals().is_empty()
    }

    pub fn required(&self) -> IndexSet<&'m str> {
        let lists = self
            .each_keyword()
            .filter_map(|keyword| if let Keyword::Required(names) = keyword { Some(names) } else { None });
        lists.flatten().map(String::as_str).collect()
    }

    pub fn applied(&self, applicator: Applicator) -> Vec<NodeId> {
        self.nodes().filter_map(|node| node.applied(applicator)).collect()
    }

    /// The tightest bound on a count.
    pub fn count(&self, count: Count) -> Option<u32> {
        let limits = self.nodes().filter_map(|node| node.count(count));
        if count.is_minimum() { limits.max() } else { limits.min() }
    }

    pub fn pattern_schemas(&self) -> Vec<NodeId> {
        self.each_keyword()
            .filter(|keyword| matches!(keyword, Keyword::PatternProperties(_)))
            .flat_map(Keyword::children)
            .collect()
    }

    /// The schemas of the leading items, if there is a `prefixItems`.
    pub fn prefix_items(&self) -> Option<&'m [NodeId]> {
        self.each_keyword()
            .find_map(|keyword| if let Keyword::PrefixItems(ids) = keyword { Some(&ids[..]) } else { None })
    }

    /// The schemas of an array's items: one entry for each position in `prefixItems`, and then one for all
    /// later items, if there can be any.
    pub fn item_places(&self) -> Vec<Vec<NodeId>> {
        let leading = self.prefix_items().unwrap_or_default();
        let mut places: Vec<_> = leading.iter().map(|item| vec![*item]).collect();
        let rest = self.applied(Applicator::Items);
        let ends_there = self.count(Count::MaxItems).is_some_and(|max| max as usize <= leading.len());
        if !ends_there && !rest.iter().any(|id| self.model[*id].is_never()) {
            places.push(rest);
        }
        places
    }

    /// The limits on a scalar or on a count, as phrases for documentation, such as "a multiple of 5".
    pub fn bounds_in_words(&self) -> Vec<String> {
        let in_words = |keyword: &Keyword| match keyword {
            Keyword::Bound(bound, limit) => Some(format!("{} {limit}", bound.in_words())),
            Keyword::MultipleOf(divisor) => Some(format!("a multiple of {divisor}")),
            Keyword::Count(count, limit) => Some(format!("`{count}` {limit}")),
            Keyword::Pattern(pattern) => Some(format!("the pattern `{}`", pattern.source)),
            Keyword::Format(format) if !keyword.is_annotation() => Some(format!("the format `{format}`")),
            Keyword::UniqueItems => Some("no item twice".to_owned()),
            _ => None,
        };
        self.each_keyword().filter_map(in_words).collect()
    }

    /// What the schemas say of the properties that they do not declare.
    pub fn others(&self) -> Others {
        let additional = self.applied(Applicator::AdditionalProperties);
        let unevaluated = self.applied(Applicator::UnevaluatedProperties);
        let is_never = |id: &NodeId| self.model[*id].is_never();
        let patterns: Vec<_> = self.pattern_schemas().into_iter().filter(|id| !is_never(id)).collect();
        // `unevaluatedProperties` does not apply to what `additionalProperties` admits, so it can close the
        // object only if there is no `additionalProperties`.
        let is_closed = if additional.is_empty() { &unevaluated } else { &additional }.iter().any(is_never);
        match patterns[..] {
            [] if is_closed => Others::Forbidden,
            [] if !additional.is_empty() => Others::Like(additional),
            [] if unevaluated.is_empty() => Others::Unstated,
            [only] if additional.iter().any(is_never) => Others::Like(vec![only]),
            _ => Others::Like(Vec::new()),
        }
    }

    /// Whether the object declares no property and does not say what others may be, so that it holds
    /// anything. At the root, `properties: {}` is how a tool without arguments is written.
    pub fn is_free_form(&self, is_root: bool) -> bool {
        let declares = |keyword: &Keyword| matches!(keyword, Keyword::Properties(declared) if is_root || !declared.is_empty());
        !self.each_keyword().any(declares) && self.others() == Others::Unstated
    }

    /// What a string of this schema stands for, going by its `format`.
    pub fn meaning(&self) -> Option<Meaning> {
        self.outermost(|keyword| match keyword {
            Keyword::Format(format) => Some(match format.as_str() {
                "decimal" => Meaning::Decimal,
                "date-time" => Meaning::DateTime,
                "date" => Meaning::Date,
                "uuid" => Meaning::Uuid,
                "email" => Meaning::Email,
                "hostname" => Meaning::Hostname,
                "ipv4" | "ipv6" => Meaning::Ip,
                "uri" => Meaning::Uri,
                "path" => Meaning::Path,
                _ => return None,
            }),
            _ => None,
        })
    }

    /// Whether the value is a uuid that may be normalized to lower case: it has `format: uuid`, and no
    /// `pattern`, `enum` or `const` that could depend on letter case.
    pub fn is_uuid(&self) -> bool {
        let fixes_spelling =
            |keyword: &Keyword| matches!(keyword, Keyword::Pattern(_)) || keyword.values().is_some();
        self.each_keyword().any(|keyword| matches!(keyword, Keyword::Format(format) if format == "uuid"))
            && !self.each_keyword().any(fixes_spelling)
    }

    /// Returns a test of whether adding or removing a property could change the object's validity, as with a
    /// `oneOf` that requires either `email` or `phone`. `rivals` are further schemas that the object may be
    /// checked against, such as the other branches of its union.
    pub fn presence_matters(&self, rivals: &[NodeId]) -> impl Fn(&str) -> bool + use<'m> {
        let model = self.model;
        let conditionals = self.conditionals();
        let mut sensitive = model.mentions(&[&conditionals, rivals].concat());
        let dependencies = self.each_keyword().filter(|keyword| {
            matches!(keyword, Keyword::DependentRequired(_) | Keyword::DependentSchemas(_))
        });
        sensitive.extend(dependencies.flat_map(Keyword::mentions).map(|(name, _)| (name, Vec::new())));
        let counts_members = |node: &Node| {
            node.count(Count::MaxProperties).is_some()
                || node.keywords.iter().any(|keyword| keyword.values().is_some())
        };
        let closes = |node: &Node| node.applied(Applicator::AdditionalProperties).is_some();
        let mut uncertain =
            model.reachable(&conditionals, Node::in_place_children).into_iter().map(|id| &model[id]);
        let is_rigid =
            self.nodes().any(counts_members) || uncertain.any(|node| counts_members(node) || closes(node));
        move |name| is_rigid || sensitive.contains_key(name)
    }

    /// The schemas that may or may not apply to the value itself: those of `if`, `then`, `else`, `not` and
    /// `dependentSchemas`, and the branches of each union in which no branch has been chosen.
    pub fn conditionals(&self) -> Vec<NodeId> {
        let conditional =
            self.each_keyword().filter(|keyword| keyword.applies_in_place() && !self.is_settled(keyword));
        conditional.flat_map(Keyword::children).collect()
    }
}

/// What an object's schemas say of the properties that they do not declare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Others {
    Unstated,
    Forbidden,
    /// They are allowed, and pass all of these schemas.
    Like(Vec<NodeId>),
}

impl Model {
    /// Each property name that `schemas` declare, require or depend on, with the schemas declared for it.
    /// This follows `$ref`, combinators and conditions, but does not go into nested objects.
    pub fn mentions(&self, schemas: &[NodeId]) -> IndexMap<&str, Vec<NodeId>> {
        self.mentions_where(schemas, |_| true)
    }

    /// One entry of [`Self::mentions`], found without indexing all the others.
    pub fn mention(&self, schemas: &[NodeId], wanted: &str) -> Option<Vec<NodeId>> {
        self.mentions_where(schemas, |name| name == wanted).into_values().next()
    }

    fn mentions_where(
        &self,
        schemas: &[NodeId],
        is_wanted: impl Fn(&str) -> bool,
    ) -> IndexMap<&str, Vec<NodeId>> {
        let mut names: IndexMap<&str, Vec<NodeId>> = IndexMap::new();
        for keyword in
            self.reachable(schemas, Node::in_place_children).into_iter().flat_map(|id| &self[id].keywords)
        {
            for (name, schema) in keyword.mentions().into_iter().filter(|(name, _)| is_wanted(name)) {
                names.entry(name).or_default().extend(schema);
            }
        }
        names
    }
}

impl Keyword {
    /// The property names in this keyword, each with its schema if the keyword is `properties`.
    pub fn mentions(&self) -> Vec<(&str, Option<NodeId>)> {
        match self {
            Self::Properties(declared) => {
                declared.iter().map(|(name, id)| (name.as_str(), Some(*id))).collect()
            }
            Self::Required(names) => names.iter().map(|name| (name.as_str(), None)).collect(),
            Self::DependentSchemas(schemas) => {
                schemas.iter().map(|(name, _)| (name.as_str(), None)).collect()
            }
            Self::DependentRequired(lists) => lists
                .iter()
                .flat_map(|(name, names)| [name].into_iter().chain(names))
                .map(|name| (name.as_str(), None))
                .collect(),
            _ => Vec::new(),
        }
    }
}

//! Schemas as an arena of nodes, each a list of well-formed keywords in the author's order.

use std::collections::BTreeSet;
use std::ops::Index;
use std::sync::Arc;

use aicf_core::json::{Number, Types};
use aicf_core::tables::Bound;
use aicf_core::text::named_enum;
use indexmap::IndexSet;

use super::EcmaPattern;
use crate::source::Spot;

pub type NodeId = usize;

/// The longest allowed chain of schemas that apply to the same value, such as a `$ref` to an `allOf` of
/// another `$ref`. It bounds every recursion along references and combinators.
pub(super) const MAX_IN_PLACE_DEPTH: usize = 64;

/// Every schema of a bundle. References are resolved to ids, and older spellings to 2020-12.
#[derive(Default)]
pub struct Model {
    pub nodes: Vec<Node>,
}

impl Model {
    /// `roots` and every schema that they lead to, in the order in which they are met.
    pub fn all_under(&self, roots: impl IntoIterator<Item = NodeId>) -> IndexSet<NodeId> {
        self.reachable(&Vec::from_iter(roots), Node::children).into_iter().collect()
    }

    /// Each permission that an `x-permission` names in `roots` or below them, sorted.
    pub fn hiding_permissions(&self, roots: impl IntoIterator<Item = NodeId>) -> BTreeSet<&str> {
        self.all_under(roots).into_iter().filter_map(|id| self[id].permission()).collect()
    }
}

impl Index<NodeId> for Model {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

/// One schema. `true` has no keywords, and `false` has an empty set of types.
pub struct Node {
    pub spot: Spot,
    pub keywords: Vec<Keyword>,
    /// The name by which a `$ref` points to this schema, if any: `Money` for `#/$defs/Money`.
    pub name: Option<String>,
    /// The JSON types that a valid value may have, going by all the keywords. The set may include a type that
    /// no valid value has, but never lacks one.
    pub types: Types,
    /// Whether an error was reported in this schema, or in one that it contains or refers to.
    pub is_broken: bool,
}

#[derive(Clone, Debug)]
pub enum Keyword {
    Type(Types),
    Enum(Vec<Spot>),
    Const(Spot),
    Bound(Bound, Number),
    MultipleOf(Number),
    Count(Count, u32),
    Pattern(Arc<EcmaPattern>),
    Format(String),
    /// A `Bound` or a `MultipleOf` of this same schema, as it applies to a string of `format: decimal`.
    OfDecimal(Box<Keyword>),
    UniqueItems,
    Required(Vec<String>),
    DependentRequired(Vec<(String, Vec<String>)>),
    Ref(NodeId),
    Apply(Applicator, NodeId),
    Combine(Combinator, Vec<NodeId>),
    PrefixItems(Vec<NodeId>),
    Properties(Vec<(String, NodeId)>),
    PatternProperties(Vec<(Arc<EcmaPattern>, NodeId)>),
    DependentSchemas(Vec<(String, NodeId)>),
    Title(String),
    Description(String),
    Default(Spot),
    Examples(Vec<Spot>),
    /// Any other keyword, which asserts nothing.
    Annotation(String, Spot),
}

named_enum! {
    /// The keywords that bound a count.
    pub enum Count {
        MinLength = "minLength",
        MaxLength = "maxLength",
        MinItems = "minItems",
        MaxItems = "maxItems",
        MinContains = "minContains",
        MaxContains = "maxContains",
        MinProperties = "minProperties",
        MaxProperties = "maxProperties",
    }
}

impl Count {
    pub fn is_minimum(self) -> bool {
        matches!(self, Self::MinLength | Self::MinItems | Self::MinContains | Self::MinProperties)
    }
}

named_enum! {
    /// The keywords that hold one schema.
    pub enum Applicator {
        Items = "items",
        Contains = "contains",
        UnevaluatedItems = "unevaluatedItems",
        AdditionalProperties = "additionalProperties",
        PropertyNames = "propertyNames",
        UnevaluatedProperties = "unevaluatedProperties",
        Not = "not",
        If = "if",
        Then = "then",
        Else = "else",
    }
}

named_enum! {
    /// The keywords that apply a list of schemas to the value itself.
    pub enum Combinator {
        AllOf = "allOf",
        AnyOf = "anyOf",
        OneOf = "oneOf",
    }
}

impl Keyword {
    /// For a limit on a decimal string, the same limit on a number. Any other keyword is itself.
    pub fn on_numbers(&self) -> &Self {
        if let Self::OfDecimal(limit) = self { limit } else { self }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Type(_) => "type",
            Self::Enum(_) => "enum",
            Self::Const(_) => "const",
            Self::Bound(Bound::AtLeast, _) => "minimum",
            Self::Bound(Bound::Above, _) => "exclusiveMinimum",
            Self::Bound(Bound::AtMost, _) => "maximum",
            Self::Bound(Bound::Below, _) => "exclusiveMaximum",
            Self::MultipleOf(_) => "multipleOf",
            Self::Count(count, _) => count.as_str(),
            Self::Pattern(_) => "pattern",
            Self::Format(_) => "format",
            Self::OfDecimal(limit) => limit.name(),
            Self::UniqueItems => "uniqueItems",
            Self::Required(_) => "required",
            Self::DependentRequired(_) => "dependentRequired",
            Self::Ref(_) => "$ref",
            Self::Apply(applicator, _) => applicator.as_str(),
            Self::Combine(combinator, _) => combinator.as_str(),
            Self::PrefixItems(_) => "prefixItems",
            Self::Properties(_) => "properties",
            Self::PatternProperties(_) => "patternProperties",
            Self::DependentSchemas(_) => "dependentSchemas",
            Self::Title(_) => "title",
            Self::Description(_) => "description",
            Self::Default(_) => "default",
            Self::Examples(_) => "examples",
            Self::Annotation(name, _) => name,
        }
    }

    /// Whether this keyword can never make a value invalid, like `title` or an unknown `format`.
    pub fn is_annotation(&self) -> bool {
        match self {
            Self::Title(_)
            | Self::Description(_)
            | Self::Default(_)
            | Self::Examples(_)
            | Self::Annotation(..) => true,
            Self::Format(format) => !aicf_core::tables::Format::NAMES.contains(&format.as_str()),
            _ => false,
        }
    }

    /// The JSON types that this keyword applies to: strings for `pattern`, for example.
    pub fn subject(&self) -> Types {
        use Applicator::{
            AdditionalProperties, Contains, Items, PropertyNames, UnevaluatedItems, UnevaluatedProperties,
        };
        match self {
            Self::Bound(..) | Self::MultipleOf(_) => Types::NUMBER,
            Self::OfDecimal(_) => Types::STRING,
            Self::Count(Count::MinLength | Count::MaxLength, _) | Self::Pattern(_) | Self::Format(_) => {
                Types::STRING
            }
            Self::Count(Count::MinProperties | Count::MaxProperties, _)
            | Self::Required(_)
            | Self::DependentRequired(_)
            | Self::Properties(_)
            | Self::PatternProperties(_)
            | Self::DependentSchemas(_)
            | Self::Apply(AdditionalProperties | PropertyNames | UnevaluatedProperties, _) => Types::OBJECT,
            Self::Count(..)
            | Self::UniqueItems
            | Self::PrefixItems(_)
            | Self::Apply(Items | Contains | UnevaluatedItems, _) => Types::ARRAY,
            _ => Types::ALL,
        }
    }

    /// The schemas that this keyword contains or refers to.
    pub fn children(&self) -> Vec<NodeId> {
        match self {
            Self::Ref(id) | Self::Apply(_, id) => vec![*id],
            Self::Combine(_, ids) | Self::PrefixItems(ids) => ids.clone(),
            Self::Properties(named) | Self::DependentSchemas(named) => {
                named.iter().map(|(_, id)| *id).collect()
            }
            Self::PatternProperties(patterns) => patterns.iter().map(|(_, id)| *id).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether this keyword's schemas apply "in place": to the value itself, as those of `allOf` do, and not
    /// to the value's items or members.
    pub fn applies_in_place(&self) -> bool {
        use Applicator::{Else, If, Not, Then};
        matches!(
            self,
            Self::Ref(_)
                | Self::Combine(..)
                | Self::DependentSchemas(_)
                | Self::Apply(Not | If | Then | Else, _)
        )
    }

    /// The values of an `enum` or a `const`.
    pub fn values(&self) -> Option<&[Spot]> {
        match self {
            Self::Enum(values) => Some(values),
            Self::Const(value) => Some(std::slice::from_ref(value)),
            _ => None,
        }
    }
}

impl Node {
    pub fn applied(&self, wanted: Applicator) -> Option<NodeId> {
        self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Apply(applicator, id) if *applicator == wanted => Some(*id),
            _ => None,
        })
    }

    /// The schema that its `$ref` points to.
    pub fn ref_target(&self) -> Option<NodeId> {
        self.keywords
            .iter()
            .find_map(|keyword| if let Keyword::Ref(target) = keyword { Some(*target) } else { None })
    }

    /// The value of a keyword that asserts nothing.
    pub fn annotation(&self, wanted: &str) -> Option<&Spot> {
        self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Annotation(name, value) if name == wanted => Some(value),
            _ => None,
        })
    }

    pub fn count(&self, wanted: Count) -> Option<u32> {
        self.keywords.iter().find_map(|keyword| match keyword {
            Keyword::Count(count, limit) if *count == wanted => Some(*limit),
            _ => None,
        })
    }

    /// The permission that `x-permission` asks of whoever sees the value.
    pub fn permission(&self) -> Option<&str> {
        self.annotation("x-permission")?.json().as_str()
    }

    pub fn describes_content(&self) -> bool {
        self.annotation("contentMediaType").or(self.annotation("contentEncoding")).is_some()
    }

    pub fn is_never(&self) -> bool {
        self.types == Types::NONE
    }

    /// Whether it admits no property but those that it declares by name.
    pub fn is_closed(&self, model: &Model) -> bool {
        self.applied(Applicator::AdditionalProperties).is_some_and(|others| model[others].is_never())
            && !self.keywords.iter().any(|keyword| matches!(keyword, Keyword::PatternProperties(_)))
    }

    /// Whether it is the schema `false`, as opposed to one whose keywords contradict each other.
    pub fn is_false(&self) -> bool {
        matches!(self.keywords[..], [Keyword::Type(Types::NONE)])
    }

    pub fn admits_anything(&self) -> bool {
        self.keywords.iter().all(Keyword::is_annotation)
    }

    pub fn children(&self) -> impl Iterator<Item = NodeId> {
        self.keywords.iter().flat_map(Keyword::children)
    }

    pub fn in_place_children(&self) -> impl Iterator<Item = NodeId> {
        self.keywords.iter().filter(|keyword| keyword.applies_in_place()).flat_map(Keyword::children)
    }
}

impl Model {
    /// The JSON types that a value can have and still pass all of `keywords`. The `types` of their subschemas
    /// must already be computed.
    pub(super) fn types_of(&self, keywords: &[Keyword]) -> Types {
        let admitted = |keyword: &Keyword| match keyword {
            Keyword::Type(types) => *types,
            Keyword::Ref(target) => self[*target].types,
            Keyword::Combine(Combinator::AllOf, members) => {
                members.iter().fold(Types::ALL, |types, member| types & self[*member].types)
            }
            Keyword::Combine(_, branches) => {
                branches.iter().fold(Types::NONE, |types, branch| types | self[*branch].types)
            }
            Keyword::Apply(Applicator::Not, negated) if self[*negated].admits_anything() => Types::NONE,
            _ => keyword.values().map_or(Types::ALL, |values| {
                values.iter().fold(Types::NONE, |types, value| types | value.json().types())
            }),
        };
        keywords.iter().fold(Types::ALL, |types, keyword| types & admitted(keyword))
    }

    /// Adds a schema that aicf builds itself, and that is written in no file. `keywords` may refer only to
    /// nodes that are already in the model.
    pub fn add_derived(&mut self, spot: &Spot, keywords: Vec<Keyword>) -> NodeId {
        let types = self.types_of(&keywords);
        self.nodes.push(Node { spot: spot.clone(), keywords, name: None, types, is_broken: false });
        self.nodes.len() - 1
    }

    /// The schemas that can be reached from `roots` along `edges`, each once.
    pub fn reachable<'m, E: Iterator<Item = NodeId>>(
        &'m self,
        roots: &[NodeId],
        edges: impl Fn(&'m Node) -> E,
    ) -> Vec<NodeId> {
        let mut seen = std::collections::BTreeSet::new();
        let mut found: Vec<_> = roots.iter().copied().filter(|id| seen.insert(*id)).collect();
        let mut next = 0;
        while let Some(id) = found.get(next) {
            found.extend(edges(&self[*id]).filter(|id| seen.insert(*id)));
            next += 1;
        }
        found
    }
}

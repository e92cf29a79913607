//! The runtime's schema tables while they are being built.

use std::collections::{HashMap, HashSet};

use aicf_core::json::{Json, Types};
use aicf_core::schema::{Violation, declared_if_valid, violations};
use aicf_core::tables::{Check, Id, Layout, List, Pattern, Properties, Property, Schema, Schemas, Text};
use aicf_core::text::Suggestions;

use super::automaton;
use crate::schema::{
    Applicator, Combinator, Count, Discriminator, EcmaPattern, Keyword, Model, Node, NodeId, regex_engine,
};
use crate::source::Spot;

/// Equal rows are stored once, which keeps generated code small.
pub struct TableBuilder {
    schemas: Vec<Schema>,
    schema_ids: HashMap<Schema, Id>,
    /// The row of each node of the model that has one.
    rows: Vec<Option<Id>>,
    patterns: Vec<Pattern>,
    pattern_ids: HashMap<String, Id>,
    constants: Vec<Text>,
    constant_ids: HashMap<String, Id>,
    /// A copy of the tables as of the last `add_schemas`, in the form that the validator takes.
    runnable: Schemas,
    /// The schemas that get a `Check::Path` or a `Check::Uncut`.
    pub marks: HashSet<(NodeId, Check)>,
}

impl Default for TableBuilder {
    fn default() -> Self {
        let mut tables = Self {
            schemas: Vec::new(),
            schema_ids: HashMap::new(),
            rows: Vec::new(),
            patterns: Vec::new(),
            pattern_ids: HashMap::new(),
            constants: Vec::new(),
            constant_ids: HashMap::new(),
            runnable: Schemas::default(),
            marks: HashSet::new(),
        };
        for types in [Types::ALL, Types::NONE] {
            tables.intern(Schema { types, checks: Vec::new().into() });
        }
        tables
    }
}

impl TableBuilder {
    fn intern(&mut self, row: Schema) -> Id {
        *self.schema_ids.entry(row).or_insert_with_key(|row| push(&mut self.schemas, row.clone()))
    }

    pub fn pattern(&mut self, pattern: &EcmaPattern) -> Id {
        let row = || Pattern { source: pattern.source.clone().into(), matcher: automaton::matcher(pattern) };
        *self.pattern_ids.entry(pattern.source.clone()).or_insert_with(|| push(&mut self.patterns, row()))
    }

    pub fn constant(&mut self, value: Json<'_>) -> Id {
        *self
            .constant_ids
            .entry(value.to_text())
            .or_insert_with_key(|text| push(&mut self.constants, text.clone().into()))
    }

    /// Stores `values` as constants, for the runtime to look a value up in. A long list is sorted, because
    /// the runtime uses binary search on it.
    pub fn constant_set(&mut self, mut values: Vec<Json<'_>>) -> List<Id> {
        if values.len() > Check::SHORT_ENUM {
            values.sort();
        }
        values.into_iter().map(|value| self.constant(value)).collect()
    }

    /// The row of a schema that admits exactly these strings.
    pub fn strings_row(&mut self, strings: Vec<&str>) -> Id {
        self.intern(Schema { types: Types::STRING, checks: vec![strings_check(strings)].into() })
    }

    /// The row of `node`. A node that `add_schemas` has not added gets the row that admits no value.
    pub fn row(&self, node: NodeId) -> Id {
        self.rows.get(node).copied().flatten().unwrap_or(Schema::NEVER)
    }

    /// The first way in which `value` breaks the schema `node`, which `add_schemas` must have added.
    pub fn violation(&self, node: NodeId, value: Json<'_>) -> Option<Violation> {
        violations(&self.runnable, self.row(node), value, 1, &Suggestions::default()).pop()
    }

    /// The same for a fact, which may hold a malformed decimal or hostname.
    pub fn violation_of_fact(&self, node: NodeId, value: Json<'_>) -> Option<Violation> {
        declared_if_valid(&self.runnable, self.row(node), value, true)
            .map_or_else(|| self.violation(node, value), |_| None)
    }

    /// Adds a row for each of `roots` and for every schema that they lead to. Children come first, so that
    /// equal parents hold the same child ids and can share a row. A recursive schema has its row reserved
    /// before its contents are known.
    pub fn add_schemas(&mut self, model: &Model, roots: &[NodeId]) {
        self.rows.resize(model.nodes.len(), None);
        let mut is_entered: Vec<_> = self.rows.iter().map(Option::is_some).collect();
        let mut stack: Vec<_> = roots.iter().rev().map(|root| (*root, false)).collect();
        while let Some((id, is_leaving)) = stack.pop() {
            if is_leaving {
                self.add_row(model, id);
            } else if !std::mem::replace(&mut is_entered[id], true) {
                stack.push((id, true));
                stack.extend(model[id].children().map(|child| (child, false)));
            }
        }
        self.runnable = self.to_schemas(Vec::new());
    }

    fn add_row(&mut self, model: &Model, id: NodeId) {
        let node = &model[id];
        let mut checks = if node.is_never() { Vec::new() } else { self.checks(model, node) };
        if node.describes_content()
            && let Some(media_type) = model.merge(&[id]).media_type()
        {
            checks.insert(0, Check::Media(media_type.into()));
        }
        let marks =
            [Check::Path, Check::Uncut].into_iter().filter(|mark| self.marks.contains(&(id, mark.clone())));
        checks.splice(
            ..0,
            marks.chain(node.permission().map(|name| Check::Permission(name.to_owned().into()))),
        );
        let row = Schema { types: node.types, checks: checks.into() };
        match (self.rows[id], &row.checks[..]) {
            (Some(reserved), _) => self.schemas[reserved as usize] = row,
            (None, [Check::Also(target)]) if self.schemas[*target as usize].types == row.types => {
                self.rows[id] = Some(*target)
            }
            (None, _) => self.rows[id] = Some(self.intern(row)),
        }
    }

    fn child(&mut self, model: &Model, id: NodeId) -> Id {
        *self.rows[id].get_or_insert_with(|| {
            push(&mut self.schemas, Schema { types: model[id].types, checks: List::default() })
        })
    }

    fn children(&mut self, model: &Model, ids: &[NodeId]) -> List<Id> {
        ids.iter().map(|id| self.child(model, *id)).collect()
    }

    fn checks(&mut self, model: &Model, node: &Node) -> Vec<Check> {
        let mut checks: Vec<_> =
            node.keywords.iter().filter_map(Keyword::values).map(|values| self.enumeration(values)).collect();
        let range = |min, max| {
            (node.count(min).is_some() || node.count(max).is_some())
                .then(|| (node.count(min).unwrap_or(0), node.count(max).unwrap_or(u32::MAX)))
        };
        // Sizes are checked first, so that `maxLength` limits the cost of `pattern`, for example.
        checks.extend(range(Count::MinLength, Count::MaxLength).map(|(min, max)| Check::Length { min, max }));
        checks
            .extend(range(Count::MinItems, Count::MaxItems).map(|(min, max)| Check::ItemCount { min, max }));
        checks.extend(
            range(Count::MinProperties, Count::MaxProperties)
                .map(|(min, max)| Check::PropertyCount { min, max }),
        );
        self.add_members(model, node, &mut checks);
        for keyword in node.keywords.iter().filter(|keyword| keyword.subject().overlaps(node.types)) {
            self.add_keyword(model, node, keyword, &mut checks);
        }
        checks.extend(
            node.applied(Applicator::UnevaluatedItems)
                .map(|id| Check::UnevaluatedItems(self.child(model, id))),
        );
        checks.extend(
            node.applied(Applicator::UnevaluatedProperties)
                .map(|id| Check::UnevaluatedProperties(self.child(model, id))),
        );
        checks
    }

    /// The checks that stand for one keyword each.
    fn add_keyword(&mut self, model: &Model, node: &Node, keyword: &Keyword, checks: &mut Vec<Check>) {
        match keyword {
            Keyword::Bound(bound, limit) => checks.push(Check::Bound(*bound, *limit)),
            Keyword::MultipleOf(divisor) => checks.push(Check::MultipleOf(*divisor)),
            Keyword::OfDecimal(limit) => checks.extend(match **limit {
                Keyword::Bound(bound, limit) => Some(Check::DecimalBound(bound, limit)),
                Keyword::MultipleOf(divisor) => Some(Check::DecimalMultipleOf(divisor)),
                _ => None,
            }),
            Keyword::Pattern(pattern) => checks.push(Check::Pattern(self.pattern(pattern))),
            Keyword::Format(format) => checks.extend(format.parse().map(Check::Format)),
            Keyword::UniqueItems => checks.push(Check::UniqueItems),
            Keyword::Ref(target) => checks.push(Check::Also(self.child(model, *target))),
            Keyword::Combine(Combinator::AllOf, members) => {
                checks.extend(members.iter().map(|member| Check::Also(self.child(model, *member))))
            }
            Keyword::Combine(combinator, branches) => checks.push(self.union(model, *combinator, branches)),
            Keyword::DependentSchemas(schemas) => checks.extend(
                schemas
                    .iter()
                    .map(|(name, id)| Check::Dependent(name.clone().into(), self.child(model, *id))),
            ),
            Keyword::DependentRequired(lists) => checks.extend(lists.iter().map(|(name, required)| {
                let checks =
                    vec![Check::Required(required.iter().cloned().map(Text::Owned).collect())].into();
                Check::Dependent(name.clone().into(), self.intern(Schema { types: Types::ALL, checks }))
            })),
            Keyword::Apply(Applicator::PropertyNames, id) => {
                checks.push(Check::PropertyNames(self.child(model, *id)))
            }
            Keyword::Apply(Applicator::Not, id) => checks.push(Check::Not(self.child(model, *id))),
            Keyword::Apply(Applicator::Contains, id) => {
                let min = node.count(Count::MinContains).unwrap_or(1);
                let max = node.count(Count::MaxContains).unwrap_or(u32::MAX);
                checks.push(Check::Contains { schema: self.child(model, *id), min, max });
            }
            Keyword::Apply(Applicator::If, id) => {
                let [then, otherwise] = [Applicator::Then, Applicator::Else]
                    .map(|branch| node.applied(branch).map_or(Schema::ANY, |id| self.child(model, id)));
                checks.push(Check::If { condition: self.child(model, *id), then, otherwise });
            }
            _ => {}
        }
    }

    /// Adds the keywords that share one pass over an array's items or an object's members, such as
    /// `properties`, `required` and `additionalProperties`.
    fn add_members(&mut self, model: &Model, node: &Node, checks: &mut Vec<Check>) {
        let mut prefix = List::default();
        let mut properties = &[][..];
        let mut required = &[][..];
        let mut patterns = Vec::new();
        for keyword in &node.keywords {
            match keyword {
                Keyword::PrefixItems(ids) => prefix = self.children(model, ids),
                Keyword::Properties(declared) => properties = declared,
                Keyword::Required(names) => required = names,
                Keyword::PatternProperties(entries) => {
                    patterns = entries
                        .iter()
                        .map(|(pattern, id)| (self.pattern(pattern), self.child(model, *id)))
                        .collect()
                }
                _ => {}
            }
        }
        let [rest, others] = [Applicator::Items, Applicator::AdditionalProperties]
            .map(|applicator| node.applied(applicator).map(|id| self.child(model, id)));
        if !prefix.is_empty() || rest.is_some() {
            checks.push(Check::Items { prefix, rest });
        }
        let mut undeclared: HashSet<_> = required.iter().collect();
        let property = |(name, id): &(String, NodeId)| Property {
            name: name.clone().into(),
            schema: self.child(model, *id),
            required: undeclared.remove(name),
        };
        let declared: List<_> = properties.iter().map(property).collect();
        if !declared.is_empty() || !patterns.is_empty() || others.is_some() {
            checks.push(Check::Properties(Properties {
                declared,
                required: (required.len() - undeclared.len()) as u32,
                patterns: patterns.into(),
                others,
            }));
        }
        if !undeclared.is_empty() {
            checks.push(Check::Required(
                required.iter().filter(|name| undeclared.contains(name)).cloned().map(Text::Owned).collect(),
            ));
        }
    }

    fn enumeration(&mut self, values: &[Spot]) -> Check {
        match values.iter().map(|value| value.json().as_str()).collect::<Option<_>>() {
            Some(strings) => strings_check(strings),
            None => Check::Values(self.constant_set(values.iter().map(Spot::json).collect())),
        }
    }

    fn union(&mut self, model: &Model, combinator: Combinator, branches: &[NodeId]) -> Check {
        let rows = self.children(model, branches);
        // An enum with a description for each value is written as a union of `const`s. Check it as an enum.
        let string_of = |row: &Id| match &self.schemas[*row as usize].checks[..] {
            [Check::Strings(strings)]
                if strings.len() == 1 && self.schemas[*row as usize].types == Types::STRING =>
            {
                Some(&*strings[0])
            }
            _ => None,
        };
        if let Some(strings) = rows
            .iter()
            .map(string_of)
            .collect::<Option<Vec<_>>>()
            .filter(|strings| strings.iter().collect::<HashSet<_>>().len() == rows.len())
        {
            return strings_check(strings);
        }
        let objects = branches
            .iter()
            .map(|branch| (model[*branch].types == Types::OBJECT).then(|| model.merge(&[*branch])))
            .collect::<Option<Vec<_>>>();
        if let Some(Discriminator { tag, cases }) =
            objects.as_ref().and_then(|objects| Discriminator::of(&objects.iter().collect::<Vec<_>>()))
        {
            let cases = cases
                .iter()
                .zip(rows.iter())
                .flat_map(|(names, row)| names.iter().map(|name| (name.to_string().into(), *row)));
            return Check::Tagged { tag: tag.to_owned().into(), cases: cases.collect() };
        }
        if combinator == Combinator::OneOf { Check::OneOf(rows) } else { Check::AnyOf(rows) }
    }

    pub fn to_schemas(&self, layouts: Vec<Layout>) -> Schemas {
        Schemas::new(
            self.schemas.clone().into(),
            layouts.into(),
            self.patterns.clone().into(),
            self.constants.clone().into(),
            Some(regex_engine),
        )
    }
}

pub(crate) fn push<T>(table: &mut Vec<T>, row: T) -> Id {
    table.push(row);
    table.len() as Id - 1
}

fn strings_check(mut strings: Vec<&str>) -> Check {
    if strings.len() > Check::SHORT_ENUM {
        strings.sort_unstable();
    }
    Check::Strings(strings.into_iter().map(|string| string.to_owned().into()).collect())
}

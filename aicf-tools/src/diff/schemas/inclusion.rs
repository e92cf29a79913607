//! Whether every value of one schema, the inner, is a value of another, the outer.
//!
//! That cannot be decided in general, so whatever cannot be proved is reported too. Each finding is a `Gap`.

use std::collections::HashMap;

use aicf_codegen::__private::TableBuilder;
use aicf_codegen::__private::schema::{Combinator, Keyword, Merged, Model, NodeId};
use aicf_core::json::{Json, Types, build_json, shown};
use aicf_core::text::listed;
use indexmap::IndexSet;

use super::sameness::Sameness;

/// The `Gap::subject` for a difference in whether a value is required, optional or not allowed.
pub const PRESENCE: &str = "presence";
const MAX_DEPTH: usize = 150;
const MAX_STEPS: usize = 200_000;
/// A shared definition shows its gaps at each place that uses it, and those can multiply.
const MAX_GAPS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only which values pass matters.
    Values,
    /// A call must also still mean the same: no property is forgotten, and no default changes.
    Calls,
}

/// One way in which the outer schema asks more than the inner one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gap {
    /// The place in the value, such as `.lines[].amount`.
    pub path: String,
    pub subject: String,
    /// What the inner schema says of the subject, such as "optional". `outer` has the same for the outer
    /// schema.
    pub inner: String,
    pub outer: String,
    pub is_certain: bool,
}

impl Gap {
    pub fn new(subject: impl Into<String>, inner: impl Into<String>, outer: impl Into<String>) -> Self {
        Self {
            path: String::new(),
            subject: subject.into(),
            inner: inner.into(),
            outer: outer.into(),
            is_certain: true,
        }
    }

    pub fn doubt(subject: impl Into<String>) -> Self {
        Self { is_certain: false, ..Self::new(subject, "", "") }
    }
}

/// Identifies one comparison, for caching: the inner and the outer schemas, each with its branches that are
/// not yet chosen, and the types that the inner value can have.
type Question = ([(Vec<NodeId>, Vec<NodeId>); 2], Types);

pub struct Inclusion<'m> {
    inner: &'m Model,
    outer: &'m Model,
    /// The validator's tables for the inner and the outer schema.
    tables: [TableBuilder; 2],
    pub(super) purpose: Purpose,
    pub(super) sameness: Sameness<'m>,
    /// Comparisons that are in progress or found no gap. One that is met again while in progress is assumed
    /// to hold, which ends the recursion for a schema that refers to itself.
    assumed: IndexSet<Question>,
    refuted: HashMap<Question, Vec<Gap>>,
    /// How many properties and items lie between the root and the value in question.
    pub(super) nesting: usize,
    depth: usize,
    steps: usize,
}

impl<'m> Inclusion<'m> {
    pub fn gaps(
        (inner, inner_root): (&'m Model, NodeId),
        (outer, outer_root): (&'m Model, NodeId),
        purpose: Purpose,
    ) -> Vec<Gap> {
        let tables = [(inner, inner_root), (outer, outer_root)].map(|(model, root)| {
            let mut tables = TableBuilder::default();
            tables.add_schemas(model, &[root]);
            tables
        });
        let sameness = Sameness::in_effect(inner, outer);
        let assumed = IndexSet::new();
        let refuted = HashMap::new();
        let mut inclusion = Self {
            inner,
            outer,
            tables,
            purpose,
            sameness,
            assumed,
            refuted,
            nesting: 0,
            depth: 0,
            steps: 0,
        };
        inclusion.compare(&inner.merge(&[inner_root]), &outer.merge(&[outer_root]))
    }

    /// The gaps in a property or an item, which `segment` leads to.
    pub(super) fn descend(&mut self, segment: &str, inner: &[NodeId], outer: &[NodeId]) -> Vec<Gap> {
        if inner.len() == outer.len()
            && inner.iter().zip(outer).all(|(inner, outer)| self.sameness.holds(*inner, *outer))
        {
            return Vec::new();
        }
        let (inner, outer) = (self.inner.merge(inner), self.outer.merge(outer));
        self.nesting += 1;
        let mut gaps = self.compare(&inner, &outer);
        self.nesting -= 1;
        let defaults = [&inner, &outer].map(|schema| schema.default().map(|default| default.json()));
        if self.purpose == Purpose::Calls
            && inner.types != Types::NONE
            && outer.types != Types::NONE
            && defaults[0] != defaults[1]
        {
            let [inner, outer] = defaults.map(|default| default.map_or_else(|| "none".to_owned(), shown));
            gaps.push(Gap { is_certain: false, ..Gap::new("`default`", inner, outer) });
        }
        gaps.iter_mut().for_each(|gap| gap.path.insert_str(0, segment));
        gaps
    }

    fn compare(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let question =
            ([inner, outer].map(|schema| (schema.asserting_members(), schema.conditionals())), inner.types);
        if let Some(gaps) = self.refuted.get(&question) {
            return gaps.clone();
        }
        self.steps += 1;
        if self.depth == MAX_DEPTH || self.steps > MAX_STEPS {
            return vec![Gap::doubt("a schema that is too intricate to compare")];
        }
        let (position, is_new) = self.assumed.insert_full(question.clone());
        if !is_new || inner.types == Types::NONE {
            return Vec::new();
        }
        self.depth += 1;
        let gaps: IndexSet<_> = self.take_apart(inner, outer).into_iter().collect();
        self.depth -= 1;
        let gaps: Vec<_> = gaps.into_iter().take(MAX_GAPS).collect();
        if !gaps.is_empty() {
            // This comparison failed, so forget the successes since it began: they may have assumed that it
            // holds.
            self.assumed.truncate(position);
            self.refuted.insert(question, gaps.clone());
        }
        gaps
    }

    fn take_apart(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        if outer.types == Types::NONE {
            return vec![Gap::new(PRESENCE, "allowed", "not allowed")];
        }
        if let Some(values) = inner.values() {
            return self.refused_values(values, inner, outer);
        }
        if let Some((_, branches)) = open_union(inner, |own| {
            outer.each_keyword().any(|other| self.sameness.holds_for_keywords(own, other))
        }) {
            return branches
                .iter()
                .flat_map(|branch| self.compare(&with_branch(inner, *branch), outer))
                .collect();
        }
        if !inner.types.overlaps(outer.types) {
            return vec![Gap::new("the type", inner.types.describe(), outer.types.describe())];
        }
        if inner.types - Types::NULL - Types::BOOLEAN == Types::NONE {
            let null = build_json(|out| out.null());
            let no = build_json(|out| out.bool(false));
            let yes = build_json(|out| out.bool(true));
            let values = [null.root(), no.root(), yes.root()]
                .into_iter()
                .filter(|value| inner.types.overlaps(value.types()));
            return self.refused_values(values.collect(), inner, outer);
        }
        match open_union(outer, |own| self.is_mirrored(own, inner)) {
            None => self.compare_keywords(inner, outer),
            Some(union) if inner.types.split().count() == 1 => self.find_branch(inner, outer, union),
            Some(_) => inner
                .types
                .split()
                .flat_map(|(_, types)| self.compare(&inner.narrowed(types), outer))
                .collect(),
        }
    }

    /// Where the values can be listed, the validator gives the exact answer.
    fn refused_values(&self, values: Vec<Json<'_>>, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let passes = |value, schema: &Merged<'m>, tables: &TableBuilder| {
            schema.members.iter().all(|id| tables.violation(*id, value).is_none())
        };
        let [inner_tables, outer_tables] = &self.tables;
        let refused = values
            .into_iter()
            .filter(|value| passes(*value, inner, inner_tables) && !passes(*value, outer, outer_tables));
        let refused: Vec<_> = refused.map(shown).collect();
        if refused.is_empty() {
            Vec::new()
        } else {
            vec![Gap::new(listed(refused.into_iter()), "allowed", "not allowed")]
        }
    }

    /// Whether `inner` has the very keyword that the outer schema has.
    pub(super) fn is_mirrored(&self, keyword: &Keyword, inner: &Merged<'m>) -> bool {
        inner.each_keyword().any(|own| self.sameness.holds_for_keywords(own, keyword))
    }

    /// Compares `inner` with each branch of a union in `outer`, and returns the gaps of the branch that has
    /// fewest.
    fn find_branch(
        &mut self,
        inner: &Merged<'m>,
        outer: &Merged<'m>,
        (combinator, branches): (Combinator, &[NodeId]),
    ) -> Vec<Gap> {
        let candidates: Vec<_> = branches
            .iter()
            .map(|branch| with_branch(outer, *branch))
            .filter(|branch| !inner.is_disjoint_from(branch))
            .collect();
        let closest = candidates.iter().map(|branch| self.compare(inner, branch)).min_by_key(Vec::len);
        match closest {
            None => vec![Gap::new(format!("an alternative of `{combinator}`"), "present", "absent")],
            Some(gaps) if gaps.is_empty() && combinator == Combinator::OneOf && candidates.len() > 1 => {
                vec![Gap::doubt("a `oneOf` whose branches may overlap")]
            }
            Some(gaps) => gaps,
        }
    }
}

/// The first union that has no branch chosen, and that the other schema does not have too.
fn open_union<'m>(
    schema: &Merged<'m>,
    is_shared: impl Fn(&Keyword) -> bool,
) -> Option<(Combinator, &'m [NodeId])> {
    schema.each_keyword().find_map(|keyword| match keyword {
        Keyword::Combine(combinator, branches) if !schema.is_settled(keyword) && !is_shared(keyword) => {
            Some((*combinator, &branches[..]))
        }
        _ => None,
    })
}

fn with_branch<'m>(schema: &Merged<'m>, branch: NodeId) -> Merged<'m> {
    let chosen = schema.model.merge(&[&schema.members[..], &[branch]].concat());
    chosen.narrowed(schema.types)
}

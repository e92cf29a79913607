//! Whether two schemas of different bundles are written alike, wherever their references lead.

use std::collections::HashSet;

use aicf_codegen::__private::Spot;
use aicf_codegen::__private::schema::{Keyword, Model, NodeId};

#[derive(Clone, Copy)]
pub struct Sameness<'m> {
    left: &'m Model,
    right: &'m Model,
    reads_annotations: bool,
}

impl<'m> Sameness<'m> {
    /// Descriptions and other annotations count too.
    pub fn to_the_letter(left: &'m Model, right: &'m Model) -> Self {
        Self { left, right, reads_annotations: true }
    }

    /// Only assertions and defaults count.
    pub fn in_effect(left: &'m Model, right: &'m Model) -> Self {
        Self { left, right, reads_annotations: false }
    }

    pub fn holds(self, left: NodeId, right: NodeId) -> bool {
        self.holds_for_all(vec![(left, right)])
    }

    pub fn holds_for_keywords(self, left: &Keyword, right: &Keyword) -> bool {
        corresponding(left, right).is_some_and(|pairs| self.holds_for_all(pairs))
    }

    fn holds_for_all(self, mut pending: Vec<(NodeId, NodeId)>) -> bool {
        let mut seen = HashSet::new();
        while let Some(pair) = pending.pop() {
            if !seen.insert(pair) {
                continue;
            }
            let (left, right) = (self.keywords(self.left, pair.0), self.keywords(self.right, pair.1));
            if left.len() != right.len() {
                return false;
            }
            let children: Option<Vec<_>> =
                left.iter().zip(&right).map(|(left, right)| corresponding(left, right)).collect();
            let Some(children) = children else { return false };
            pending.extend(children.into_iter().flatten());
        }
        true
    }

    fn keywords(self, model: &'m Model, id: NodeId) -> Vec<&'m Keyword> {
        let counts = |keyword: &&Keyword| {
            self.reads_annotations || !keyword.is_annotation() || matches!(keyword, Keyword::Default(_))
        };
        let mut keywords: Vec<_> = model[id].keywords.iter().filter(counts).collect();
        keywords.sort_by_key(|keyword| keyword.name());
        keywords
    }
}

/// Compares two keywords without looking into their subschemas. Returns `None` if they differ, and otherwise
/// the pairs of subschemas that remain to be compared.
fn corresponding(left: &Keyword, right: &Keyword) -> Option<Vec<(NodeId, NodeId)>> {
    use Keyword::{
        Annotation, Bound, Const, Count, Default, DependentRequired, DependentSchemas, Description, Enum,
        Examples, Format, MultipleOf, Pattern, PatternProperties, Properties, Required, Title, Type,
    };
    fn set(names: &[String]) -> HashSet<&String> {
        names.iter().collect()
    }
    fn sorted(named: &[(String, NodeId)]) -> (Vec<&String>, Vec<NodeId>) {
        let mut named: Vec<_> = named.iter().map(|(name, id)| (name, *id)).collect();
        named.sort_unstable();
        named.into_iter().unzip()
    }
    if left.name() != right.name() || left.subject() != right.subject() {
        return None;
    }
    let mut left_children = left.children();
    let mut right_children = right.children();
    let is_alike = match (left.on_numbers(), right.on_numbers()) {
        (Type(left), Type(right)) => left == right,
        (Enum(left), Enum(right)) | (Examples(left), Examples(right)) => {
            left.iter().map(Spot::json).eq(right.iter().map(Spot::json))
        }
        (Const(left), Const(right))
        | (Default(left), Default(right))
        | (Annotation(_, left), Annotation(_, right)) => left.json() == right.json(),
        (Bound(_, left), Bound(_, right)) | (MultipleOf(left), MultipleOf(right)) => left == right,
        (Count(_, left), Count(_, right)) => left == right,
        (Pattern(left), Pattern(right)) => left.source == right.source,
        (Format(left), Format(right))
        | (Title(left), Title(right))
        | (Description(left), Description(right)) => left == right,
        (Required(left), Required(right)) => set(left) == set(right),
        (DependentRequired(left), DependentRequired(right)) => left == right,
        (Properties(left), Properties(right)) | (DependentSchemas(left), DependentSchemas(right)) => {
            let (left, right) = (sorted(left), sorted(right));
            (left_children, right_children) = (left.1, right.1);
            left.0 == right.0
        }
        (PatternProperties(left), PatternProperties(right)) => {
            left.iter().zip(right).all(|((left, _), (right, _))| left.source == right.source)
        }
        _ => true,
    };
    (is_alike && left_children.len() == right_children.len())
        .then(|| left_children.into_iter().zip(right_children).collect())
}

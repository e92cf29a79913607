//! Whether an inner schema meets each assertion of an outer one, once unions are out of the way.

use aicf_codegen::__private::schema::{Applicator, Count, Keyword, Merged, Node};
use aicf_core::json::{Number, Types, shown};
use aicf_core::tables::Bound;
use aicf_core::text::{backticked, listed};

use super::inclusion::{Gap, Inclusion, PRESENCE};

/// One end of a range of numbers.
#[derive(Clone, Copy)]
pub struct Limit(pub Bound, pub Number);

pub fn is_lower(bound: Bound) -> bool {
    matches!(bound, Bound::AtLeast | Bound::Above)
}

impl Limit {
    /// Whether each number within this limit is within `other`, which is at the same end.
    pub fn implies(self, other: Self) -> bool {
        other.0.admits(self.1.cmp(&other.1)) || self.1 == other.1 && self.0 == other.0
    }

    /// The same limit as an inclusive one, for a value that is an integer.
    fn for_integers(self) -> Self {
        let moved = |bound, by| Some(Self(bound, Number::from_integer(self.1.as_integer()? + by)?));
        match self.0 {
            Bound::Above => moved(Bound::AtLeast, 1).unwrap_or(self),
            Bound::Below => moved(Bound::AtMost, -1).unwrap_or(self),
            Bound::AtLeast | Bound::AtMost => self,
        }
    }
}

impl<'m> Inclusion<'m> {
    pub(super) fn compare_keywords(&mut self, inner: &Merged<'m>, outer: &Merged<'m>) -> Vec<Gap> {
        let mut gaps = Vec::new();
        if inner.types - outer.types != Types::NONE {
            gaps.push(Gap::new("the type", inner.types.describe(), outer.types.describe()));
        }
        let types = inner.types & outer.types;
        for (member, keyword) in &outer.keywords {
            if !keyword.is_annotation() && keyword.subject().overlaps(types) {
                gaps.extend(self.unmet(keyword, &outer.model[*member], inner));
            }
        }
        if types.overlaps(Types::OBJECT) {
            let required = inner.required();
            let missing = outer.required().into_iter().filter(|name| !required.contains(name));
            gaps.extend(
                missing.map(|name| Gap {
                    path: format!(".{name}"),
                    ..Gap::new(PRESENCE, "optional", "required")
                }),
            );
            gaps.extend(self.compare_properties(inner, outer));
        }
        if types.overlaps(Types::ARRAY) {
            gaps.extend(self.compare_items(inner, outer));
        }
        gaps
    }

    /// `node` is the outer schema that has `keyword`.
    fn unmet(&self, keyword: &Keyword, node: &Node, inner: &Merged<'m>) -> Option<Gap> {
        let subject = keyword.subject();
        let is_integer = subject == Types::NUMBER && !inner.types.overlaps(Types::FRACTION);
        // A limit on numbers says nothing of decimal strings, and the reverse.
        let peers = inner.each_keyword().filter(|own| own.subject() == subject).map(Keyword::on_numbers);
        let doubt = || Gap::doubt(backticked(keyword.name()));
        let is_met = match keyword.on_numbers() {
            Keyword::Bound(bound, number) => return unmet_limit(Limit(*bound, *number), peers, is_integer),
            Keyword::Count(Count::MinContains | Count::MaxContains, _) => true,
            Keyword::Count(count, limit) if count.is_minimum() => inner.count(*count).unwrap_or(0) >= *limit,
            Keyword::Count(count, limit) => inner.count(*count).is_some_and(|own| own <= *limit),
            Keyword::MultipleOf(divisor) => {
                let steps = peers
                    .filter_map(|own| if let Keyword::MultipleOf(step) = own { Some(*step) } else { None });
                steps.chain(is_integer.then_some(Number::Signed(1))).any(|step| step.is_multiple_of(*divisor))
            }
            Keyword::Enum(_)
            | Keyword::Const(_)
            | Keyword::Pattern(_)
            | Keyword::Format(_)
            | Keyword::UniqueItems => self.is_mirrored(keyword, inner),
            Keyword::Apply(Applicator::If, _) => {
                return (!self.has_group(
                    inner,
                    node,
                    &[Applicator::If, Applicator::Then, Applicator::Else],
                    &[],
                ))
                .then(doubt);
            }
            Keyword::Apply(Applicator::Contains, _) => {
                return (!self.has_group(
                    inner,
                    node,
                    &[Applicator::Contains],
                    &[Count::MinContains, Count::MaxContains],
                ))
                .then(doubt);
            }
            Keyword::Apply(Applicator::Not | Applicator::PropertyNames, _)
            | Keyword::DependentRequired(_)
            | Keyword::DependentSchemas(_) => {
                return (!self.is_mirrored(keyword, inner)).then(doubt);
            }
            // Types, unions, properties and items are compared as wholes.
            _ => true,
        };
        if is_met {
            return None;
        }
        let own = inner.each_keyword().find(|own| own.name() == keyword.name());
        let gap = Gap::new(
            backticked(keyword.name()),
            own.map_or_else(|| "none".to_owned(), setting),
            setting(keyword),
        );
        Some(Gap { is_certain: !matches!(own, Some(Keyword::Pattern(_) | Keyword::Format(_))), ..gap })
    }

    /// Whether one of `inner`'s schemas agrees with `outer` on a whole group of keywords that only have
    /// meaning together, such as `if`, `then` and `else`.
    fn has_group(
        &self,
        inner: &Merged<'m>,
        outer: &Node,
        applicators: &[Applicator],
        counts: &[Count],
    ) -> bool {
        inner.nodes().any(|own| {
            let is_alike =
                |applicator: &Applicator| match (own.applied(*applicator), outer.applied(*applicator)) {
                    (Some(own), Some(other)) => self.sameness.holds(own, other),
                    (own, other) => own == other,
                };
            applicators.iter().all(is_alike)
                && counts.iter().all(|count| own.count(*count) == outer.count(*count))
        })
    }
}

fn unmet_limit<'k>(limit: Limit, inner: impl Iterator<Item = &'k Keyword>, is_integer: bool) -> Option<Gap> {
    let own = inner.filter_map(|keyword| match keyword {
        Keyword::Bound(bound, number) if is_lower(*bound) == is_lower(limit.0) => {
            Some(Limit(*bound, *number))
        }
        _ => None,
    });
    let own: Vec<_> = own.collect();
    let in_words = |limit: &Limit| format!("{} {}", limit.0.in_words(), limit.1);
    let is_met = own.iter().any(|own| own.implies(limit) || is_integer && own.for_integers().implies(limit));
    (!is_met).then(|| {
        Gap::new("the limit", own.first().map_or_else(|| "none".to_owned(), in_words), in_words(&limit))
    })
}

/// What a keyword is set to.
fn setting(keyword: &Keyword) -> String {
    match keyword.on_numbers() {
        Keyword::Count(_, limit) => limit.to_string(),
        Keyword::MultipleOf(step) => step.to_string(),
        Keyword::Pattern(pattern) => backticked(&pattern.source),
        Keyword::Format(format) => backticked(format),
        _ => keyword.values().map_or_else(
            || "true".to_owned(),
            |values| listed(values.iter().map(|value| shown(value.json()))),
        ),
    }
}

//! How two versions of a schema differ, in both directions.

use aicf_codegen::__private::schema::{Model, NodeId};
use aicf_core::text::backticked;

use super::inclusion::{Gap, Inclusion, PRESENCE, Purpose};

/// One way in which the new schema admits more or less than the old one.
pub struct Difference {
    /// The place in the value, such as `.lines[].amount`.
    pub path: String,
    subject: String,
    /// What changed, and from what to what.
    pub what: String,
    pub is_widening: bool,
    /// Whether it is known to go in that direction.
    pub is_certain: bool,
}

impl Difference {
    fn new(gap: Gap, is_widening: bool) -> Self {
        let Gap { path, subject, inner, outer, is_certain } = gap;
        let (old, new) = if is_widening { (outer, inner) } else { (inner, outer) };
        let what =
            if old == new { format!("{subject} changed") } else { format!("{subject}: {old} → {new}") };
        Self { path, subject, what, is_widening, is_certain }
    }

    pub fn is_about(&self, keyword: &str) -> bool {
        self.subject == backticked(keyword)
    }

    pub fn is_of_presence(&self) -> bool {
        self.subject == PRESENCE
    }

    /// Whether this is a property that only the new schema declares.
    pub fn is_new_property(&self) -> bool {
        let is_named = !self.path.ends_with(['*', ']', '/']);
        self.is_widening && self.is_of_presence() && is_named && self.what.contains(": not ")
    }

    /// The path with tuple positions erased, so `.pair[0]` becomes `.pair[]`. What an expression reads of a
    /// list is tracked for all items alike.
    pub fn path_of_any_item(&self) -> String {
        let segments = self.path.split_inclusive('[');
        let without_position = |segment| match str::split_once(segment, ']') {
            Some((position, _)) if position.parse::<usize>().is_ok() => &segment[position.len()..],
            _ => segment,
        };
        segments.map(without_position).collect()
    }

    pub fn message(&self) -> String {
        let direction = match (self.is_certain, self.is_widening) {
            (false, _) => "cannot be classified",
            (true, true) => "widened",
            (true, false) => "narrowed",
        };
        format!("{direction}: {}", self.what)
    }
}

/// Whether `path` is `place`, or lies inside it.
pub fn is_within(path: &str, place: &str) -> bool {
    path.strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

pub fn differences(old: (&Model, NodeId), new: (&Model, NodeId), purpose: Purpose) -> Vec<Difference> {
    let narrowed = Inclusion::gaps(old, new, purpose).into_iter().map(|gap| Difference::new(gap, false));
    let widened = Inclusion::gaps(new, old, purpose).into_iter().map(|gap| Difference::new(gap, true));
    narrowed.chain(widened).collect()
}

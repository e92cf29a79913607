//! "Did you mean": the known name that an unknown one is probably a slip for.

use std::cell::Cell;

use super::wording::{VALUE_LENGTH, backticked, listed};

/// A limit on the work spent on suggestions. Each suggestion compares a name with all the known ones, and one
/// response can hold thousands of wrong names.
pub struct Suggestions {
    /// How many more pairs of characters may be compared.
    comparisons: Cell<usize>,
}

impl Default for Suggestions {
    fn default() -> Self {
        Self { comparisons: Cell::new(2_000_000) }
    }
}

impl Suggestions {
    /// The closest of `known`, if one is close and the budget was not spent already.
    pub fn nearest<'a>(&self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        if self.comparisons.get() == 0 || name.len() > 2 * VALUE_LENGTH {
            return None;
        }
        let tolerance = (name.len() / 3).max(1);
        let name = name.to_lowercase();
        let mut cost = 0;
        let mut best = None;
        for candidate in known {
            cost += 1;
            if candidate.len().abs_diff(name.len()) > tolerance {
                continue;
            }
            cost += name.len() * candidate.len();
            let scored = (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate);
            if scored.0 <= tolerance && best.is_none_or(|best| scored < best) {
                best = Some(scored);
            }
        }
        self.comparisons.set(self.comparisons.get().saturating_sub(cost));
        best.map(|(_, candidate)| candidate)
    }
}

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Suggestions::default().nearest(name, known)
}

/// Advice on an unknown name: the nearest known one, or else all of them after `introduction`.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, introduction: &str) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", backticked(nearest)),
        None if known.is_empty() => format!("{introduction} none"),
        None => format!("{introduction} {}", listed(known.into_iter().map(backticked))),
    }
}

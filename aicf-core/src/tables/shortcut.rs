//! A quick test for scalars, which sums up a schema's checks as one range of numbers, one range of lengths
//! and one pattern.
//!
//! Most values are scalars whose schema has no other checks than these. A shortcut can only accept a value. A
//! value that it does not accept goes through the schema's full checks, which may still accept it.

use super::{Bound, Check, Id, Pattern, Schema};
use crate::json::{Json, Number, Types};

const MAX_EXACT: f64 = Number::MAX_EXACT as f64;
const MAX_BYTES_PER_CHARACTER: usize = 4;

#[derive(Debug)]
pub(super) struct Shortcut {
    /// The schema's types. If the schema has a check that a shortcut cannot express, such as `format`, this
    /// is empty, so that the shortcut accepts nothing.
    types: Types,
    least: f64,
    greatest: f64,
    min_characters: u32,
    max_characters: u32,
    pattern: Option<Id>,
}

impl Shortcut {
    pub fn of(row: &Schema) -> Self {
        let mut shortcut = Self {
            types: row.types,
            least: f64::NEG_INFINITY,
            greatest: f64::INFINITY,
            min_characters: 0,
            max_characters: u32::MAX,
            pattern: None,
        };
        for check in row.checks.iter() {
            match *check {
                Check::Bound(bound, limit) if limit.as_f64().abs() < MAX_EXACT => {
                    shortcut.narrow(bound, limit.as_f64())
                }
                Check::Length { min, max } => {
                    shortcut.min_characters = shortcut.min_characters.max(min);
                    shortcut.max_characters = shortcut.max_characters.min(max);
                }
                Check::Pattern(pattern) if shortcut.pattern.is_none() => shortcut.pattern = Some(pattern),
                _ => shortcut.types = Types::NONE,
            }
        }
        shortcut
    }

    fn narrow(&mut self, bound: Bound, limit: f64) {
        match bound {
            Bound::AtLeast => self.least = self.least.max(limit),
            Bound::Above => self.least = self.least.max(limit.next_up()),
            Bound::AtMost => self.greatest = self.greatest.min(limit),
            Bound::Below => self.greatest = self.greatest.min(limit.next_down()),
        }
    }

    #[inline(always)]
    pub fn admits(&self, value: Json<'_>, patterns: &[Pattern]) -> bool {
        if !self.types.overlaps(value.types()) {
            return false;
        }
        if let Some(text) = value.as_bytes() {
            let has_length = text.len() <= self.max_characters as usize
                && text.len().div_ceil(MAX_BYTES_PER_CHARACTER) >= self.min_characters as usize;
            return match self.pattern {
                Some(pattern) => has_length && patterns[pattern as usize].matcher.matches_by_table(text),
                None => has_length,
            };
        }
        value.as_number().is_none_or(|number| (self.least..=self.greatest).contains(&number.as_f64()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::{Document, parse_json};

    #[test]
    fn it_never_admits_a_number_that_the_exact_comparison_refuses() {
        let texts = [
            "0",
            "-0.0",
            "1e-320",
            "0.1",
            "0.10000000000000002",
            "-1",
            "1",
            "9007199254740991",
            "9007199254740992",
            "9007199254740993",
            "-9007199254740993",
            "18446744073709551615",
            "1e300",
        ];
        let documents = texts.map(|text| parse_json(text).unwrap());
        let number = |document: &Document<'_>| -> Number { document.root().as_number().unwrap() };
        for bound in [Bound::AtLeast, Bound::Above, Bound::AtMost, Bound::Below] {
            for limit in documents.iter().map(number) {
                let shortcut = Shortcut::of(&Schema {
                    types: Types::NUMBER,
                    checks: vec![Check::Bound(bound, limit)].into(),
                });
                for value in &documents {
                    let passes = bound.admits(number(value).cmp(&limit));
                    let is_summed_up = limit.as_f64().abs() < MAX_EXACT;
                    assert_eq!(
                        shortcut.admits(value.root(), &[]),
                        passes && is_summed_up,
                        "{value:?} {bound:?} {limit}"
                    );
                }
            }
        }
    }
}

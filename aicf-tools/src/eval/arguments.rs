//! Comparing expected calls with the calls that were made.

use std::collections::VecDeque;

use aicf_core::json::Number;
use serde_json::{Map, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    /// Objects may have more members, and arrays more items at their end.
    Subset,
    Exact,
}

impl Likeness {
    pub fn holds(self, expected: &Map<String, Value>, actual: &Map<String, Value>) -> bool {
        self.fits(expected.len(), actual.len())
            && expected
                .iter()
                .all(|(key, value)| actual.get(key).is_some_and(|other| self.holds_for(value, other)))
    }

    fn holds_for(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Object(expected), Value::Object(actual)) => self.holds(expected, actual),
            (Value::Array(expected), Value::Array(actual)) => {
                self.fits(expected.len(), actual.len())
                    && expected.iter().zip(actual).all(|(item, other)| self.holds_for(item, other))
            }
            (Value::Number(expected), Value::Number(actual)) => by_value(expected) == by_value(actual),
            _ => expected == actual,
        }
    }

    fn fits(self, expected: usize, actual: usize) -> bool {
        expected == actual || self == Self::Subset && expected < actual
    }
}

fn by_value(number: &serde_json::Number) -> Option<Number> {
    number.as_i128().and_then(Number::from_integer).or_else(|| number.as_f64().map(Number::from_f64))
}

/// The expectations that are left over when as many as possible have a call of their own.
///
/// Taking the first call that fits is not enough: a loose expectation could take the only call that
/// fits a strict one.
pub fn unmatched(expectations: usize, calls: usize, fits: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let mut owners = vec![None; calls];
    (0..expectations).filter(|expectation| !assign(*expectation, &mut owners, &fits)).collect()
}

/// Finds `newcomer` a call, moving other expectations to other calls where that makes room.
fn assign(newcomer: usize, owners: &mut [Option<usize>], fits: impl Fn(usize, usize) -> bool) -> bool {
    // A breadth-first search. For each call that it reaches: the expectation that wants the call, and the
    // call that this expectation holds now and would give up.
    let mut claims: Vec<Option<(usize, Option<usize>)>> = vec![None; owners.len()];
    let mut seekers = VecDeque::from([(newcomer, None)]);
    while let Some((seeker, held)) = seekers.pop_front() {
        for call in 0..owners.len() {
            if claims[call].is_some() || !fits(seeker, call) {
                continue;
            }
            claims[call] = Some((seeker, held));
            if let Some(owner) = owners[call] {
                seekers.push_back((owner, Some(call)));
                continue;
            }
            let mut vacant = Some(call);
            while let Some(call) = vacant
                && let Some((claimant, given_up)) = claims[call]
            {
                (owners[call], vacant) = (Some(claimant), given_up);
            }
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::unmatched;

    #[test]
    fn earlier_expectations_move_over_to_make_room() {
        let fitting = [&[0, 1][..], &[1, 2], &[0], &[0]];
        assert_eq!(unmatched(4, 3, |expectation, call| fitting[expectation].contains(&call)), [3]);
    }
}

//! Comparisons, arithmetic and functions.

use std::cmp::Ordering;

use super::evaluator::{Evaluated, Evaluator};
use super::said::stands_whole_in;
use super::value::{Undecided, Value};
use crate::json::{Json, Number, same_bytes};
use crate::tables::{Arithmetic, Comparison, Function, Id, TextTest};
use crate::time::Timestamp;

/// Comparing strings no longer than this is part of the node's own step.
const SHORT_TEXT: usize = 64;

impl<'a> Evaluator<'a> {
    #[inline]
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        left: Value<'a>,
        right: Value<'a>,
    ) -> Result<bool, Undecided> {
        match comparison {
            Comparison::Equal => self.equals(left, right),
            Comparison::NotEqual => self.equals(left, right).map(|is_equal| !is_equal),
            Comparison::Order(bound) => match (left, right) {
                (Value::Int(left), Value::Int(right)) => Ok(bound.admits(left.cmp(&right))),
                _ => self.order(left, right).map(|order| bound.admits(order)),
            },
        }
    }

    #[inline]
    pub(super) fn equals(&mut self, left: Value<'a>, right: Value<'a>) -> Result<bool, Undecided> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(left == right),
            (Value::Text(left), Value::Text(right)) if left.len() <= SHORT_TEXT => {
                Ok(same_bytes(left.as_bytes(), right.as_bytes()))
            }
            _ => self.equals_in_general(left, right),
        }
    }

    #[inline(never)]
    fn equals_in_general(&mut self, left: Value<'a>, right: Value<'a>) -> Result<bool, Undecided> {
        match (left, right) {
            (Value::Null, Value::Null) => Ok(true),
            (Value::Null, _) | (_, Value::Null) => Ok(false),
            (Value::Object(left), Value::Object(right)) => self.maps_are_equal(left, right),
            _ if left.list_length().is_some() => self.lists_are_equal(left, right),
            _ => self.order(left, right).map(Ordering::is_eq),
        }
    }

    /// A null member is absent here too.
    fn maps_are_equal(&mut self, left: Json<'a>, right: Json<'a>) -> Result<bool, Undecided> {
        self.charge(left.count() + right.count())?;
        let [left, right] = [left, right].map(|map| {
            let mut members = map.sorted_members();
            members.retain(|(_, member)| !member.is_null());
            members
        });
        if !left.iter().map(|(name, _)| name).eq(right.iter().map(|(name, _)| name)) {
            return Ok(false);
        }
        let mut causes = Undecided::NONE;
        for ((_, left), (_, right)) in left.into_iter().zip(right) {
            match self.equals(Value::of_json(left), Value::of_json(right)) {
                Ok(true) => {}
                Ok(false) => return Ok(false),
                Err(cause) => causes = causes | cause,
            }
        }
        causes.or_else(true)
    }

    #[inline(never)]
    fn order(&mut self, left: Value<'a>, right: Value<'a>) -> Result<Ordering, Undecided> {
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return Ok(left.cmp(&right));
        }
        match (left, right) {
            (Value::Bool(left), Value::Bool(right)) => Ok(left.cmp(&right)),
            (Value::Timestamp(left), Value::Timestamp(right)) => Ok(left.cmp(&right)),
            (Value::Duration(left), Value::Duration(right)) => Ok(left.cmp(&right)),
            _ => {
                let (left, right) = self.two_texts(left, right)?;
                let order = left.cmp(right);
                let scanned = left.len().min(right.len());
                self.charge(scanned).map(|()| order)
            }
        }
    }

    #[inline]
    fn two_texts(&self, left: Value<'a>, right: Value<'a>) -> Result<(&str, &str), Undecided> {
        self.text_of(left).zip(self.text_of(right)).ok_or(Undecided::ERROR)
    }

    /// The text of `value`, once reading all of it is paid for.
    #[inline]
    fn scanned_text(&mut self, value: Value<'a>) -> Result<&str, Undecided> {
        self.charge(self.text_of(value).map_or(0, str::len))?;
        self.text_of(value).ok_or(Undecided::ERROR)
    }

    #[inline]
    pub(super) fn test_text(
        &mut self,
        test: TextTest,
        text: Value<'a>,
        part: Value<'a>,
    ) -> Result<bool, Undecided> {
        let (text, part) = self.two_texts(text, part)?;
        let (bytes, wanted) = (text.as_bytes(), part.as_bytes());
        let (holds, scanned) = match test {
            TextTest::StartsWith => {
                (bytes.get(..wanted.len()).is_some_and(|start| same_bytes(start, wanted)), part.len())
            }
            TextTest::EndsWith => {
                let start = bytes.len().checked_sub(wanted.len());
                (start.is_some_and(|start| same_bytes(&bytes[start..], wanted)), part.len())
            }
            TextTest::Contains => (text.contains(part), text.len()),
        };
        self.charge(scanned).map(|()| holds)
    }

    pub(super) fn matches(&mut self, text: Value<'a>, pattern: Id) -> Result<bool, Undecided> {
        let schemas = &self.tables.schemas;
        let verdict = schemas.is_match(pattern, self.scanned_text(text)?);
        if verdict.is_none() {
            // A search that was cut off took far more than its length. Using up the steps leaves the rule
            // undecided, and keeps another from trying again.
            self.charge(usize::MAX)?;
        }
        Ok(verdict == Some(true))
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        left: Value<'a>,
        right: Value<'a>,
    ) -> Evaluated<'a> {
        if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
            return calculate(operator, left, right).ok_or(Undecided::ERROR);
        }
        let shifted = |time: Timestamp, nanos: i128| {
            Timestamp::from_nanos(time.as_nanos() + nanos).map(Value::Timestamp)
        };
        let result = match (operator, left, right) {
            (Arithmetic::Add, Value::Timestamp(time), Value::Duration(by))
            | (Arithmetic::Add, Value::Duration(by), Value::Timestamp(time)) => shifted(time, by.into()),
            (Arithmetic::Subtract, Value::Timestamp(time), Value::Duration(by)) => {
                shifted(time, -i128::from(by))
            }
            (Arithmetic::Subtract, Value::Timestamp(left), Value::Timestamp(right)) => {
                i64::try_from(left.as_nanos() - right.as_nanos()).ok().map(Value::Duration)
            }
            (Arithmetic::Add, Value::Duration(left), Value::Duration(right)) => {
                left.checked_add(right).map(Value::Duration)
            }
            (Arithmetic::Subtract, Value::Duration(left), Value::Duration(right)) => {
                left.checked_sub(right).map(Value::Duration)
            }
            (Arithmetic::Add, Value::Text(_) | Value::BuiltText(..), _) => {
                return self.build_text(&[left, right]);
            }
            (Arithmetic::Add, ..) => return self.join_lists(left, right),
            _ => None,
        };
        result.ok_or(Undecided::ERROR)
    }

    /// A new string of `parts`, at the end of the evaluator's text.
    fn build_text(&mut self, parts: &[Value<'a>]) -> Evaluated<'a> {
        let start = self.text.len();
        for part in parts {
            self.scanned_text(*part)?;
            match *part {
                Value::BuiltText(from, to) => self.text.extend_from_within(from as usize..to as usize),
                Value::Text(text) => self.text.push_str(text),
                _ => {}
            }
        }
        Ok(Value::BuiltText(start as u32, self.text.len() as u32))
    }

    pub(super) fn call(&mut self, function: Function, operand: Value<'a>) -> Evaluated<'a> {
        let result = match (function, operand) {
            (Function::Size, Value::Text(_) | Value::BuiltText(..)) => {
                Some(Value::Int(self.scanned_text(operand)?.chars().count() as i64))
            }
            (Function::Size, _) => Some(Value::Int(self.count(operand)? as i64)),
            (Function::Sum, _) => return self.sum(operand, Value::Int(0)),
            (Function::SumOfDoubles, _) => return self.sum(operand, Value::Double(0.0)),
            (Function::Negate, Value::Double(value)) => Some(Value::Double(-value)),
            (Function::Negate, Value::Duration(nanos)) => nanos.checked_neg().map(Value::Duration),
            (Function::Negate, _) => return self.arithmetic(Arithmetic::Subtract, Value::Int(0), operand),
            (Function::LowerAscii, _) => return self.lower_ascii(operand),
            (Function::Int, Value::Int(_)) | (Function::Timestamp, Value::Timestamp(_)) => Some(operand),
            (Function::Int, Value::Double(value)) => {
                (value > i64::MIN as f64 && value < i64::MAX as f64).then_some(Value::Int(value as i64))
            }
            (Function::Int, _) => self.scanned_text(operand)?.parse().ok().map(Value::Int),
            (Function::Double, _) => match operand.as_number() {
                Some(number) => Some(Value::Double(number.as_f64())),
                None => self.scanned_text(operand)?.parse().ok().and_then(finite),
            },
            (Function::Timestamp, _) => Timestamp::parse(self.scanned_text(operand)?).map(Value::Timestamp),
            (Function::Said, _) => Some(Value::Bool(self.was_said(operand)?)),
        };
        result.ok_or(Undecided::ERROR)
    }

    fn lower_ascii(&mut self, text: Value<'a>) -> Evaluated<'a> {
        let start = self.text.len();
        let copy = self.build_text(&[text])?;
        self.text[start..].make_ascii_lowercase();
        Ok(copy)
    }

    fn was_said(&mut self, text: Value<'a>) -> Result<bool, Undecided> {
        let messages = self.inputs.context.lower_case_messages();
        // The search reuses the evaluator's text, so that it allocates once at most.
        let start = self.text.len();
        let has_capitals = self.scanned_text(text)?.bytes().any(|byte| byte.is_ascii_uppercase());
        let wanted = if has_capitals { self.lower_ascii(text)? } else { text };
        let mut is_found = false;
        for message in messages {
            let mut scanned = 0;
            is_found = stands_whole_in(self.text_of(wanted).unwrap_or_default(), message, &mut scanned);
            self.charge(scanned)?;
            if is_found {
                break;
            }
        }
        self.text.truncate(start);
        Ok(is_found)
    }
}

fn finite<'a>(value: f64) -> Option<Value<'a>> {
    value.is_finite().then_some(Value::Double(value))
}

#[inline]
fn calculate<'a>(operator: Arithmetic, left: Number, right: Number) -> Option<Value<'a>> {
    let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) else {
        let (left, right) = (left.as_f64(), right.as_f64());
        return finite(match operator {
            Arithmetic::Add => left + right,
            Arithmetic::Subtract => left - right,
            Arithmetic::Multiply => left * right,
            Arithmetic::Divide => left / right,
            Arithmetic::Remainder => return None,
        });
    };
    let result = match operator {
        Arithmetic::Add => left.checked_add(right),
        Arithmetic::Subtract => left.checked_sub(right),
        Arithmetic::Multiply => left.checked_mul(right),
        Arithmetic::Divide => left.checked_div(right),
        // As in CEL, the remainder overflows where the quotient would.
        Arithmetic::Remainder if (left, right) == (i64::MIN.into(), -1) => None,
        Arithmetic::Remainder => left.checked_rem(right),
    };
    i64::try_from(result?).ok().map(Value::Int)
}

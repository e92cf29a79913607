//! `+`, `-`, `*`, `/`, `%` and `sum()`.

use aicf_core::json::Number;
use aicf_core::tables::Arithmetic;
use aicf_core::time::Timestamp;

use super::value::{Evaluated, Undecided, Value};
use super::workspace::Workspace;

pub(super) fn arithmetic<'a>(
    workspace: &mut Workspace<'a>,
    operator: Arithmetic,
    left: Value<'a>,
    right: Value<'a>,
) -> Evaluated<'a> {
    if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
        return calculate(operator, left, right).ok_or(Undecided::ERROR);
    }
    let shifted =
        |time: Timestamp, nanos: i128| Timestamp::from_nanos(time.as_nanos() + nanos).map(Value::Timestamp);
    let result = match (operator, left, right) {
        (Arithmetic::Add, Value::Timestamp(time), Value::Duration(by))
        | (Arithmetic::Add, Value::Duration(by), Value::Timestamp(time)) => shifted(time, by.into()),
        (Arithmetic::Subtract, Value::Timestamp(time), Value::Duration(by)) => shifted(time, -i128::from(by)),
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
            return workspace.build_text(&[left, right]);
        }
        (Arithmetic::Add, ..) => return join_lists(workspace, left, right),
        _ => None,
    };
    result.ok_or(Undecided::ERROR)
}

fn join_lists<'a>(workspace: &mut Workspace<'a>, left: Value<'a>, right: Value<'a>) -> Evaluated<'a> {
    let lengths = left.list_length().zip(right.list_length()).ok_or(Undecided::ERROR)?;
    workspace.charge(lengths.0 + lengths.1)?;
    let first = workspace.unfinished.len();
    for mut cursor in [workspace.cursor(left)?, workspace.cursor(right)?] {
        while let Some(item) = workspace.next_item(&mut cursor) {
            workspace.unfinished.push(item);
        }
    }
    Ok(workspace.finish_list(first))
}

pub(super) fn sum<'a>(workspace: &mut Workspace<'a>, list: Value<'a>, mut total: Value<'a>) -> Evaluated<'a> {
    workspace.charge(list.list_length().ok_or(Undecided::ERROR)?)?;
    let mut cursor = workspace.cursor(list)?;
    while let Some(item) = workspace.next_item(&mut cursor) {
        total = match (total, item) {
            (Value::Int(total), Value::Int(item)) => {
                Value::Int(total.checked_add(item).ok_or(Undecided::ERROR)?)
            }
            // A null item is an error and not an absence. Otherwise a rule with `missing_behavior: ignore`
            // would let `[900, null]` past a limit on the sum.
            _ if item.as_number().is_none() => return Err(Undecided::ERROR),
            _ => arithmetic(workspace, Arithmetic::Add, total, item)?,
        };
    }
    Ok(total)
}

pub(super) fn finite<'a>(value: f64) -> Option<Value<'a>> {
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

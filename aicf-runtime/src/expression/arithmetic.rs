//! `+`, `-`, `*`, `/`, `%` and `sum()`.

use aicf_core::format::Decimal;
use aicf_core::json::Number;
use aicf_core::tables::Arithmetic;
use aicf_core::time::Timestamp;

use super::meaning::money::{self, Unrounded};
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

/// The sum of a list of numbers. Integers stay integers unless `is_of_doubles`, and overflowing is undecided.
pub(super) fn sum<'a>(workspace: &mut Workspace<'a>, list: Value<'a>, is_of_doubles: bool) -> Evaluated<'a> {
    workspace.charge(list.list_length().ok_or(Undecided::ERROR)?)?;
    let mut cursor = workspace.cursor(list)?;
    let mut whole = 0i128;
    let mut is_whole = !is_of_doubles;
    while is_whole && let Some(item) = workspace.next_item(&mut cursor) {
        match item.as_number().and_then(Number::as_integer) {
            Some(integer) => whole += integer,
            None => is_whole = false,
        }
    }
    if is_whole {
        return i64::try_from(whole).map(Value::Int).map_err(|_| Undecided::ERROR);
    }

    let mut cursor = workspace.cursor(list)?;
    let mut exact = Some(Unrounded::default());
    let mut approximate = 0.0;
    while let Some(item) = workspace.next_item(&mut cursor) {
        // A null among the numbers must not excuse the others from a limit on their sum.
        let double = item.as_number().ok_or(Undecided::ERROR)?.as_f64();
        exact = exact.zip(Decimal::exactly(Number::Float(double))).map(|(total, item)| total.plus(item));
        approximate += double;
    }
    finite(money::exact_double(exact.and_then(Unrounded::round)).unwrap_or(approximate))
        .ok_or(Undecided::ERROR)
}

pub(super) fn sum_of_decimals<'a>(workspace: &mut Workspace<'a>, list: Value<'a>) -> Evaluated<'a> {
    workspace.charge(list.list_length().ok_or(Undecided::ERROR)?)?;
    let mut cursor = workspace.cursor(list)?;
    let mut total = Unrounded::default();
    while let Some(item) = workspace.next_item(&mut cursor) {
        total = total.plus(workspace.decimal_of(item)?);
    }
    total.round().map(|(total, _)| Value::Decimal(total)).ok_or(Undecided::ERROR)
}

pub(super) fn decimal_arithmetic<'a>(
    workspace: &Workspace<'a>,
    operator: Arithmetic,
    left: Value<'a>,
    right: Value<'a>,
) -> Evaluated<'a> {
    let result = money::calculate(operator, workspace.decimal_of(left)?, workspace.decimal_of(right)?);
    result.map(|(result, _)| Value::Decimal(result)).ok_or(Undecided::ERROR)
}

pub(super) fn finite<'a>(value: f64) -> Option<Value<'a>> {
    value.is_finite().then_some(Value::Double(value))
}

#[inline]
fn calculate<'a>(operator: Arithmetic, left: Number, right: Number) -> Option<Value<'a>> {
    let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) else {
        let (left, right) = (left.as_f64(), right.as_f64());
        let decimals = Decimal::exactly(Number::Float(left)).zip(Decimal::exactly(Number::Float(right)));
        if let Some((left, right)) = decimals.filter(|_| operator != Arithmetic::Divide)
            && let Some(exact) = money::exact_double(money::calculate(operator, left, right))
        {
            return finite(exact);
        }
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

//! `==`, `!=` and ordering.

use std::cmp::Ordering;

use aicf_core::json::Json;
use aicf_core::tables::Comparison;

use super::value::{Undecided, Value};
use super::workspace::Workspace;

/// Testing strings of up to this many bytes for equality takes no extra steps from the budget.
const SHORT_TEXT: usize = 64;

#[inline]
pub(super) fn compare<'a>(
    workspace: &mut Workspace<'a>,
    comparison: Comparison,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, Undecided> {
    match comparison {
        Comparison::Equal => equals(workspace, left, right),
        Comparison::NotEqual => equals(workspace, left, right).map(|is_equal| !is_equal),
        Comparison::Order(bound) => match (left, right) {
            (Value::Int(left), Value::Int(right)) => Ok(bound.admits(left.cmp(&right))),
            (Value::Double(left), Value::Double(right)) => {
                left.partial_cmp(&right).map(|order| bound.admits(order)).ok_or(Undecided::ERROR)
            }
            _ => order(workspace, left, right).map(|order| bound.admits(order)),
        },
    }
}

#[inline]
pub(super) fn equals<'a>(
    workspace: &mut Workspace<'a>,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, Undecided> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Ok(left == right),
        (Value::Text(left), Value::Text(right)) if left.len() <= SHORT_TEXT => Ok(left == right),
        _ => equals_in_general(workspace, left, right),
    }
}

#[inline(never)]
fn equals_in_general<'a>(
    workspace: &mut Workspace<'a>,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, Undecided> {
    match (left, right) {
        (Value::Null, Value::Null) => Ok(true),
        (Value::Null, _) | (_, Value::Null) => Ok(false),
        (Value::Object(left), Value::Object(right)) => maps_are_equal(workspace, left, right),
        _ if left.list_length().is_some() => workspace.all_pairs(left, right, equals),
        _ => order(workspace, left, right).map(Ordering::is_eq),
    }
}

/// A null member counts as absent, as everywhere in conditions, so `{"a": 1, "b": null}` equals `{"a": 1}`.
fn maps_are_equal<'a>(
    workspace: &mut Workspace<'a>,
    left: Json<'a>,
    right: Json<'a>,
) -> Result<bool, Undecided> {
    workspace.charge(left.count() + right.count())?;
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
        match equals(workspace, Value::of_json(left), Value::of_json(right)) {
            Ok(true) => {}
            Ok(false) => return Ok(false),
            Err(cause) => causes = causes | cause,
        }
    }
    causes.or_else(true)
}

#[inline(never)]
fn order<'a>(
    workspace: &mut Workspace<'a>,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<Ordering, Undecided> {
    if let (Some(left), Some(right)) = (left.as_number(), right.as_number()) {
        return Ok(left.cmp(&right));
    }
    match (left, right) {
        (Value::Bool(left), Value::Bool(right)) => Ok(left.cmp(&right)),
        (Value::Timestamp(left), Value::Timestamp(right)) => Ok(left.cmp(&right)),
        (Value::Duration(left), Value::Duration(right)) => Ok(left.cmp(&right)),
        _ => {
            let (left, right) = two_texts(workspace, left, right)?;
            let order = left.cmp(right);
            let scanned = left.len().min(right.len());
            workspace.charge(scanned).map(|()| order)
        }
    }
}

#[inline]
pub(super) fn two_texts<'w, 'a>(
    workspace: &'w Workspace<'a>,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<(&'w str, &'w str), Undecided> {
    workspace.text_of(left).zip(workspace.text_of(right)).ok_or(Undecided::ERROR)
}

//! The functions and methods that a condition can call.

use std::borrow::Cow;
use std::net::IpAddr;

use aicf_core::format::{Unreadable, read};
use aicf_core::tables::{Arithmetic, Function, Id, Meaning, TextTest};
use aicf_core::time::Timestamp;

use super::arithmetic::{arithmetic, finite, sum, sum_of_decimals};
use super::collections::{count, index};
use super::comparison::two_texts;
use super::meaning::places;
use super::meaning::public_address::is_public;
use super::said::stands_whole_in;
use super::value::{Evaluated, Undecided, Value};
use super::workspace::Workspace;

pub(super) fn call<'a>(
    workspace: &mut Workspace<'a>,
    function: Function,
    operand: Value<'a>,
) -> Evaluated<'a> {
    let result = match (function, operand) {
        (Function::Size, Value::Text(_) | Value::BuiltText(..)) => {
            Some(Value::Int(workspace.scanned_text(operand)?.chars().count() as i64))
        }
        (Function::Size, _) => Some(Value::Int(count(workspace, operand)? as i64)),
        (Function::Sum, _) => return sum(workspace, operand, false),
        (Function::SumOfDoubles, _) => return sum(workspace, operand, true),
        (Function::SumOfDecimals, _) => return sum_of_decimals(workspace, operand),
        (Function::Last, _) => {
            let length = operand.list_length().ok_or(Undecided::ERROR)?;
            return index(workspace, operand, Value::Int(length as i64 - 1));
        }
        (Function::Read(Meaning::Decimal), _) => Some(Value::Decimal(workspace.decimal_of(operand)?)),
        (Function::Read(meaning), _) => {
            (read(meaning, workspace.scanned_text(operand)?) != Err(Unreadable::Malformed)).then_some(operand)
        }
        (Function::DecimalText, Value::Decimal(decimal)) => Some(workspace.keep_text(&decimal.to_string())),
        (Function::DecimalText, _) => Some(operand),
        (Function::IsIp, _) => Some(Value::Bool(workspace.scanned_text(operand)?.parse::<IpAddr>().is_ok())),
        (Function::IsPublic, _) => {
            workspace.scanned_text(operand)?.parse().ok().map(is_public).map(Value::Bool)
        }
        (
            Function::Scheme
            | Function::Hostname
            | Function::EscapedPath
            | Function::Domain
            | Function::FileName,
            _,
        ) => {
            let part = places::get(function, workspace.scanned_text(operand)?).map(Cow::into_owned);
            part.map(|part| workspace.keep_text(&part))
        }
        (Function::Int, Value::Timestamp(time)) => Some(Value::Int(time.parts().0)),
        (Function::Int, Value::Decimal(decimal)) => {
            (decimal.mantissa / 10i128.pow(decimal.scale)).try_into().ok().map(Value::Int)
        }
        (Function::Double, Value::Decimal(decimal)) => Some(Value::Double(decimal.to_f64())),
        (Function::Negate, Value::Double(value)) => Some(Value::Double(-value)),
        (Function::Negate, Value::Duration(nanos)) => nanos.checked_neg().map(Value::Duration),
        (Function::Negate, _) => return arithmetic(workspace, Arithmetic::Subtract, Value::Int(0), operand),
        (Function::LowerAscii, _) => return lower_ascii(workspace, operand),
        (Function::Int, Value::Int(_)) | (Function::Timestamp, Value::Timestamp(_)) => Some(operand),
        (Function::Int, Value::Double(value)) => {
            (value > i64::MIN as f64 && value < i64::MAX as f64).then_some(Value::Int(value as i64))
        }
        (Function::Int, _) => workspace.scanned_text(operand)?.parse().ok().map(Value::Int),
        (Function::Double, _) => match operand.as_number() {
            Some(number) => Some(Value::Double(number.as_f64())),
            None => workspace.scanned_text(operand)?.parse().ok().and_then(finite),
        },
        (Function::Timestamp, _) => Timestamp::parse(workspace.scanned_text(operand)?).map(Value::Timestamp),
        (Function::Said, _) => Some(Value::Bool(was_said(workspace, operand)?)),
    };
    result.ok_or(Undecided::ERROR)
}

#[inline]
pub(super) fn test_text<'a>(
    workspace: &mut Workspace<'a>,
    test: TextTest,
    text: Value<'a>,
    part: Value<'a>,
) -> Result<bool, Undecided> {
    let (text, part) = two_texts(workspace, text, part)?;
    let (bytes, wanted) = (text.as_bytes(), part.as_bytes());
    let (holds, scanned) = match test {
        TextTest::StartsWith => (bytes.get(..wanted.len()).is_some_and(|start| start == wanted), part.len()),
        TextTest::EndsWith => {
            let start = bytes.len().checked_sub(wanted.len());
            (start.is_some_and(|start| &bytes[start..] == wanted), part.len())
        }
        TextTest::Contains => (text.contains(part), text.len()),
    };
    workspace.charge(scanned).map(|()| holds)
}

pub(super) fn matches<'a>(
    workspace: &mut Workspace<'a>,
    text: Value<'a>,
    pattern: Id,
) -> Result<bool, Undecided> {
    let schemas = &workspace.tables.schemas;
    let verdict = schemas.is_match(pattern, workspace.scanned_text(text)?);
    if verdict.is_none() {
        // A search that hit the regex step limit cost far more than the text's length, which is all that was
        // charged. Spending the whole budget leaves this rule undecided, and keeps later rules from repeating
        // the search.
        workspace.charge(usize::MAX)?;
    }
    Ok(verdict == Some(true))
}

fn lower_ascii<'a>(workspace: &mut Workspace<'a>, text: Value<'a>) -> Evaluated<'a> {
    let start = workspace.text.len();
    let copy = workspace.build_text(&[text])?;
    workspace.text[start..].make_ascii_lowercase();
    Ok(copy)
}

fn was_said<'a>(workspace: &mut Workspace<'a>, text: Value<'a>) -> Result<bool, Undecided> {
    let messages = workspace.inputs.context.lower_case_messages();
    // A lower-case copy of `text` goes at the end of `workspace.text`, and is removed after the search, so
    // that the buffer is reused.
    let start = workspace.text.len();
    let has_capitals = workspace.scanned_text(text)?.bytes().any(|byte| byte.is_ascii_uppercase());
    let wanted = if has_capitals { lower_ascii(workspace, text)? } else { text };
    let mut is_found = false;
    for message in messages {
        let mut scanned = 0;
        is_found = stands_whole_in(workspace.text_of(wanted).unwrap_or_default(), message, &mut scanned);
        workspace.charge(scanned)?;
        if is_found {
            break;
        }
    }
    workspace.text.truncate(start);
    Ok(is_found)
}

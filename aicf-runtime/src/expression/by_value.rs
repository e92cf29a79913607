//! Comparing strings by what they stand for, so that `19.9` equals `19.90`.

use std::cmp::Ordering;

use aicf_core::format::{Host, Normal, Place, Unreadable, read};
use aicf_core::tables::{Comparison, Meaning, Reading, TextTest};

use super::meaning::places::Located;
use super::value::{Undecided, Value};
use super::workspace::Workspace;

/// Reading this many bytes of a string costs one step.
const BYTES_PER_STEP: usize = 64;

/// `==`, `!=` or an ordering, of two strings, two lists of them, or a decimal and a number.
#[inline]
pub(super) fn compare_as<'a>(
    workspace: &mut Workspace<'a>,
    reading: Reading,
    comparison: Comparison,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, Undecided> {
    match comparison {
        Comparison::Equal => equals_as(workspace, reading, left, right),
        Comparison::NotEqual => equals_as(workspace, reading, left, right).map(|is_equal| !is_equal),
        Comparison::Order(bound) => order_as(workspace, reading, left, right)?
            .map(|order| bound.admits(order))
            .ok_or(Undecided::ERROR),
    }
}

pub(super) fn equals_as<'a>(
    workspace: &mut Workspace<'a>,
    reading: Reading,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<bool, Undecided> {
    if matches!(left, Value::Null) || matches!(right, Value::Null) {
        return Ok(matches!((left, right), (Value::Null, Value::Null)));
    }
    if left.list_length().is_some() {
        return workspace
            .all_pairs(left, right, |workspace, left, right| equals_as(workspace, reading, left, right));
    }
    let texts = workspace.text_of(left).zip(workspace.text_of(right));
    let is_identical = texts.is_some_and(|(left, right)| left == right);
    let length = texts.map_or(0, |(left, right)| left.len() + right.len());
    workspace.charge(length / BYTES_PER_STEP)?;
    // The same text means the same to any library, however doubtful it is.
    Ok(is_identical || order_as(workspace, reading, left, right)? == Some(Ordering::Equal))
}

/// The order of the two values. It is `None` if a plain string is not of the format, and so equals nothing.
#[inline]
fn order_as<'a>(
    workspace: &Workspace<'a>,
    reading: Reading,
    left: Value<'a>,
    right: Value<'a>,
) -> Result<Option<Ordering>, Undecided> {
    let normal = |value, is_plain: bool| match (
        value,
        workspace.text_of(value).map(|text| read(reading.meaning, text)),
    ) {
        (Value::Decimal(decimal), _) => Ok(Some(Normal::Decimal(decimal))),
        (Value::Timestamp(time), _) => Ok(Some(Normal::Time(time.as_nanos()))),
        (_, Some(Ok(normal))) => Ok(Some(normal)),
        (_, Some(Err(Unreadable::Malformed))) if is_plain => Ok(None),
        _ => Err(Undecided::ERROR),
    };
    let with_number = |value, is_plain, number| match normal(value, is_plain)? {
        Some(Normal::Decimal(decimal)) => Ok(Some(decimal.compare_with(number))),
        other => other.map_or(Ok(None), |_| Err(Undecided::ERROR)),
    };
    match (left.as_number(), right.as_number()) {
        (_, Some(number)) => with_number(left, reading.is_plain.0, number),
        (Some(number), _) => Ok(with_number(right, reading.is_plain.1, number)?.map(Ordering::reverse)),
        _ => match normal(left, reading.is_plain.0)?.zip(normal(right, reading.is_plain.1)?) {
            // A doubtful path matters only on the same site.
            Some((Normal::Uri(site, rest), Normal::Uri(other_site, other_rest)))
                if site == other_site && (rest.is_none() || other_rest.is_none()) =>
            {
                Err(Undecided::ERROR)
            }
            both => Ok(both.map(|(left, right)| left.cmp(&right))),
        },
    }
}

/// `startsWith`, `endsWith` and `contains` on an email address, a hostname or a uuid, which ignore letter case.
pub(super) fn test_text_as<'a>(
    workspace: &mut Workspace<'a>,
    meaning: Meaning,
    test: TextTest,
    text: Value<'a>,
    part: Value<'a>,
) -> Result<bool, Undecided> {
    let part = workspace.scanned_text(part)?.to_ascii_lowercase();
    let text = workspace.scanned_text(text)?;
    let (text, ending) = match read(meaning, text) {
        _ if meaning == Meaning::Uuid => (text.to_ascii_lowercase().into(), &*part),
        Ok(Normal::Text(text) | Normal::Host(Host::Name(text))) => {
            (text, part.strip_suffix('.').unwrap_or(&part))
        }
        _ => return Err(Undecided::ERROR),
    };
    Ok(match test {
        TextTest::StartsWith => text.starts_with(&part),
        TextTest::EndsWith => text.ends_with(ending),
        TextTest::Contains => text.contains(&part),
    })
}

/// `value.isWithin(places)`. With a list of places, one that matches settles it, whichever others are undecided.
pub(super) fn is_within<'a>(
    workspace: &mut Workspace<'a>,
    meaning: Meaning,
    value: Value<'a>,
    places: Value<'a>,
) -> Result<bool, Undecided> {
    let mut steps = workspace.scanned_text(value)?.len() / BYTES_PER_STEP + 1;
    let located =
        workspace.text_of(value).and_then(|text| Located::parse(meaning, text)).ok_or(Undecided::ERROR)?;
    let steps_per_place = steps;
    let mut cursor = places.list_length().map(|_| workspace.cursor(places)).transpose()?;
    let mut only = cursor.is_none().then_some(places);
    let mut verdict = Some(false);
    while verdict != Some(true)
        && let Some(place) = only.take().or_else(|| workspace.next_item(cursor.as_mut()?))
    {
        let text = workspace.text_of(place);
        steps += steps_per_place + text.map_or(0, str::len) / BYTES_PER_STEP;
        match text.and_then(|text| located.is_within(&Place::parse(meaning, text)?)) {
            Some(false) => {}
            settled_or_undecided => verdict = settled_or_undecided,
        }
    }
    workspace.charge(steps)?;
    verdict.ok_or(Undecided::ERROR)
}

//! Checking a value against a capability's schema and Rust type.

use super::Refusal;
use super::reading::{DEFAULT_MAX_BYTES, flaw_in, read_text};
use crate::diagnostic::Diagnostic;
use crate::json::{Document, Json, Scratch};
use crate::schema::{MAX_VIOLATIONS, Violation, declared_if_valid, violations};
use crate::tables::{Schemas, Shape};
use crate::text::Suggestions;
use crate::typed::{Mismatch, needs_no_normalizing, normalize};

/// Normalizing can move a value to another variant of a union, which may have more to normalize.
const MAX_ROUNDS: usize = 8;

/// Why a value does not fit. It may be empty, so a refusal never rests on the explanation finding something.
pub type Unfit = Vec<Diagnostic>;

/// Makes the one value from `document`: valid, normal, valid still, and the same when read again.
/// It gives `None` if `document` is that value already.
#[inline]
pub fn check_input(
    tables: &Schemas,
    shape: &Shape,
    document: &Document<'_>,
    suggestions: &Suggestions,
) -> Result<Option<Box<Document<'static>>>, Unfit> {
    let declared = validate(tables, shape, document.root(), suggestions)?;
    if needs_no_normalizing(shape, document, declared) {
        return Ok(None);
    }
    settle(tables, shape, document.root(), suggestions)
}

#[inline(never)]
fn settle(
    tables: &Schemas,
    shape: &Shape,
    written: Json<'_>,
    suggestions: &Suggestions,
) -> Result<Option<Box<Document<'static>>>, Unfit> {
    let mut latest: Option<Box<Document<'static>>> = None;
    for _ in 0..MAX_ROUNDS {
        let value = latest.as_ref().map_or(written, |document| document.root());
        let normalized = normalize(tables, shape.layout, value, suggestions);
        if !normalized.violations.is_empty() {
            return Err(diagnostics(normalized.violations));
        }
        let Some(changed) = normalized.changed else { return Ok(latest) };
        if shape.stays_valid && !normalized.is_rounded && changed.root().flaw().is_none() {
            return Ok(Some(Box::new(changed)));
        }
        validate(tables, shape, changed.root(), suggestions).map_err(after_normalizing)?;
        latest = Some(Box::new(changed));
    }
    let message = "filling in defaults changes which of the allowed forms the value has".to_owned();
    Err(diagnostics(vec![Violation::new(written, message, Some("state every property".to_owned()))]))
}

#[cold]
fn after_normalizing(mut diagnostics: Unfit) -> Unfit {
    for diagnostic in &mut diagnostics {
        diagnostic.message.push_str(" (with defaults filled in, and numbers as 64-bit values)");
    }
    diagnostics
}

/// Like [`check_input`], for a fact. The host gave it, so members that no rule can name do no harm.
pub(crate) fn check_fact(
    tables: &Schemas,
    shape: &Shape,
    document: &Document<'_>,
) -> Result<Option<Document<'static>>, Unfit> {
    let suggestions = Suggestions::default();
    let declared = validate(tables, shape, document.root(), &suggestions)?;
    if needs_no_normalizing(shape, document, declared) {
        return Ok(None);
    }
    Ok(normalize(tables, shape.layout, document.root(), &suggestions).changed)
}

/// Checks what a handler returned. It came from its Rust type, so it only has to be valid.
pub fn check_output(tables: &Schemas, shape: &Shape, document: &Document<'_>) -> Result<(), Unfit> {
    validate(tables, shape, document.root(), &Suggestions::default()).map(drop)
}

/// Gives what [`declared_if_valid`] counts.
#[inline]
fn validate(
    tables: &Schemas,
    shape: &Shape,
    value: Json<'_>,
    suggestions: &Suggestions,
) -> Result<usize, Unfit> {
    if value.flaw().is_some() {
        Err(diagnostics(flaw_in(value).into_iter().collect()))
    } else if let Some(declared) = declared_if_valid(tables, shape.schema, value) {
        Ok(declared)
    } else {
        Err(diagnostics(violations(tables, shape.schema, value, MAX_VIOLATIONS, suggestions)))
    }
}

#[cold]
fn diagnostics(violations: Vec<Violation>) -> Unfit {
    violations.into_iter().map(Diagnostic::of_violation).collect()
}

/// Reads `text`, makes the one value of it, and decodes that.
#[inline]
pub(crate) fn parse_with<T>(
    tables: &Schemas,
    shape: &Shape,
    text: &str,
    decode: impl FnOnce(Json<'_>) -> Result<T, Mismatch>,
) -> Result<T, Refusal> {
    let mut scratch = Scratch::new();
    let normalized = read_and_check(tables, shape, text, &mut scratch)?;
    let value = normalized.as_ref().map_or_else(|| scratch.0.document.root(), |document| document.root());
    decode(value).map_err(|mismatch| Refusal::of_mismatch(mismatch, value))
}

fn read_and_check<'s>(
    tables: &Schemas,
    shape: &Shape,
    text: &'s str,
    scratch: &mut Scratch<'s>,
) -> Result<Option<Box<Document<'static>>>, Refusal> {
    read_text(&mut scratch.0, text, DEFAULT_MAX_BYTES)?;
    check_input(tables, shape, &scratch.0.document, &Suggestions::default()).map_err(Refusal::invalid)
}

//! Checking a value against a capability's schema and Rust type.
//!
//! An `Err` may hold no violation at all: a refusal never depends on finding an explanation for it.

use super::normalize::{needs_no_normalizing, normalize};
use crate::json::{Document, Json};
use crate::schema::{MAX_VIOLATIONS, Violation, declared_if_valid, violations};
use crate::tables::{Schemas, Shape};
use crate::text::Suggestions;

/// How many times a value is normalized at most. Normalizing, such as filling in a default, can make the
/// value fit another variant of a union, which may have defaults of its own.
const MAX_ROUNDS: usize = 8;

/// Validates arguments and normalizes them, until the result is valid and needs no further change.
/// Gives `None` if `document` needed no change at all.
#[inline]
pub fn check_input(
    tables: &Schemas,
    shape: &Shape,
    document: &Document<'_>,
    suggestions: &Suggestions,
) -> Result<Option<Box<Document<'static>>>, Vec<Violation>> {
    let declared = validate(tables, shape, document.root(), suggestions, false)?;
    if needs_no_normalizing(shape, document, declared) {
        return Ok(None);
    }
    normalize_until_stable(tables, shape, document.root(), suggestions)
}

#[inline(never)]
fn normalize_until_stable(
    tables: &Schemas,
    shape: &Shape,
    written: Json<'_>,
    suggestions: &Suggestions,
) -> Result<Option<Box<Document<'static>>>, Vec<Violation>> {
    let mut latest: Option<Box<Document<'static>>> = None;
    for _ in 0..MAX_ROUNDS {
        let value = latest.as_ref().map_or(written, |document| document.root());
        let normalized = normalize(tables, shape.layout, value, suggestions);
        if !normalized.violations.is_empty() {
            return Err(normalized.violations);
        }
        let Some(changed) = normalized.changed else { return Ok(latest) };
        if shape.stays_valid && !normalized.is_rounded && changed.root().flaw().is_none() {
            return Ok(Some(Box::new(changed)));
        }
        validate(tables, shape, changed.root(), suggestions, false).map_err(after_normalizing)?;
        latest = Some(Box::new(changed));
    }
    let message = "filling in defaults changes which of the allowed forms the value has".to_owned();
    Err(vec![Violation::new(written, message, Some("state every property".to_owned()))])
}

#[cold]
fn after_normalizing(mut violations: Vec<Violation>) -> Vec<Violation> {
    for violation in &mut violations {
        let last_part = violation.help.as_mut().unwrap_or(&mut violation.message);
        last_part.push_str(" (with defaults filled in, and numbers as 64-bit values)");
    }
    violations
}

/// Like [`check_input`], for a fact. The host gave the fact, so undeclared members are no error.
pub fn check_fact(
    tables: &Schemas,
    shape: &Shape,
    document: &Document<'_>,
) -> Result<Option<Document<'static>>, Vec<Violation>> {
    let suggestions = Suggestions::default();
    let declared = validate(tables, shape, document.root(), &suggestions, true)?;
    if needs_no_normalizing(shape, document, declared) {
        return Ok(None);
    }
    Ok(normalize(tables, shape.layout, document.root(), &suggestions).changed)
}

/// Checks what a handler returned. That came from its Rust type, so it needs no normalizing.
pub fn check_output(tables: &Schemas, shape: &Shape, document: &Document<'_>) -> Result<(), Vec<Violation>> {
    validate(tables, shape, document.root(), &Suggestions::default(), true).map(drop)
}

/// For a valid value, gives the number of its members that a schema declares by name.
#[inline]
fn validate(
    tables: &Schemas,
    shape: &Shape,
    value: Json<'_>,
    suggestions: &Suggestions,
    is_hosts_value: bool,
) -> Result<usize, Vec<Violation>> {
    if value.flaw().is_some() {
        return Err(flaw_in(value).into_iter().collect());
    }
    declared_if_valid(tables, shape.schema, value, is_hosts_value)
        .ok_or_else(|| violations(tables, shape.schema, value, MAX_VIOLATIONS, suggestions))
}

/// The first [`Flaw`](crate::json::Flaw) in `root`, such as a duplicate key, as a violation.
#[cold]
pub fn flaw_in(root: Json<'_>) -> Option<Violation> {
    let (flaw, at) = root.flaw()?;
    Some(Violation::new(at, flaw.describe(at.text()), None).placed_in(root))
}

//! Parts of a condition that can never be true.

use std::collections::BTreeSet;

use aicf_core::tables::{Bound, Calendar, Comparison, Expr, Function, Id, Macro, Name};
use aicf_core::text::backticked;

use super::finding::Finding;
use crate::code::Code;
use crate::expression::Typed;
use crate::resolve::Resolved;
use crate::spelling::is_one_edit_from;

/// Every permission that the bundle names outside its conditions.
pub(super) fn named_permissions(bundle: &Resolved) -> BTreeSet<&str> {
    let annotations = bundle.schemas.nodes.iter().filter_map(|node| node.annotation("x-permission"));
    let mut named: BTreeSet<_> = annotations.map(|permission| permission.json().text()).collect();
    for capability in &bundle.capabilities {
        named.extend(capability.authorization.permissions.iter().map(String::as_str));
        let reviewers = capability
            .whole_policy
            .all_rules()
            .map(|rule| &rule.reviewers)
            .chain([&capability.policy.reviewers]);
        named.extend(reviewers.flatten().filter_map(|reviewers| reviewers.permission.as_deref()));
    }
    named
}

pub(super) fn findings(typed: &Typed, permissions: &BTreeSet<&str>) -> Vec<Finding> {
    let literals = |id: &Id| typed.literals(*id).into_iter().map(|(text, _)| text).collect::<Vec<_>>();
    let finding = |(id, expr): (Id, &Expr)| {
        let sought_in = |value: &Id, literals: Vec<&str>| {
            capitals(typed, *value, &literals)
                .or_else(|| misspelt_permission(typed, *value, &literals, permissions))
        };
        let (message, help) = match expr {
            Expr::Compare(Comparison::Equal | Comparison::NotEqual, left, right) | Expr::In(left, right) => {
                let of_side = |value: &Id, other: &Id| {
                    sought_in(value, literals(other))
                        .or_else(|| off_the_calendar(typed, *value, typed.literal_number(*other)?))
                };
                of_side(left, right).or_else(|| of_side(right, left))?
            }
            Expr::InTexts(value, texts) => sought_in(value, texts.iter().map(|text| &**text).collect())?,
            Expr::InNumbers(value, numbers) => {
                numbers.iter().find_map(|number| off_the_calendar(typed, *value, number.as_f64()))?
            }
            Expr::Compare(Comparison::Order(bound @ (Bound::Above | Bound::AtLeast)), value, limit) => {
                let least = typed.literal_number(*limit)? + f64::from(*bound == Bound::Above);
                off_the_calendar(typed, *value, least.max(1.0))?
            }
            Expr::TextTest(_, text, part) => capitals(typed, *text, &literals(part))?,
            Expr::Matches(text, pattern) => {
                dead_pattern(typed, *text, &typed.patterns[*pattern as usize].source)?
            }
            Expr::Index(_, index) if typed.literal_number(*index).is_some_and(|index| index < 0.0) => {
                ("a list has no negative index".to_owned(), "for the last item, write `.last()`".to_owned())
            }
            _ => return None,
        };
        Some(Finding::new(Code::DeadCondition, id, message, help))
    };
    (0..).zip(typed.exprs()).filter_map(finding).collect()
}

/// The message and the help.
type Objection = (String, String);

/// The expression that gives the value of the node `id`, or that gives its items.
fn origin(typed: &Typed, id: Id) -> &Expr {
    match (typed.expr(id), typed.nodes[id as usize].ranges_over) {
        (Expr::Macro(Macro::Map, _, inner) | Expr::Macro(Macro::Filter, inner, _), _) => {
            origin(typed, *inner)
        }
        (_, Some(list)) => origin(typed, list),
        (other, None) => other,
    }
}

fn is_lower_case(typed: &Typed, id: Id) -> bool {
    matches!(origin(typed, id), Expr::Call(Function::LowerAscii, _))
}

fn capitals(typed: &Typed, value: Id, literals: &[&str]) -> Option<Objection> {
    let literal = literals.iter().find(|text| text.bytes().any(|byte| byte.is_ascii_uppercase()))?;
    is_lower_case(typed, value).then(|| {
        (
            format!("`lowerAscii()` leaves no capitals, so {} never matches", backticked(literal)),
            format!("write {}", backticked(&literal.to_ascii_lowercase())),
        )
    })
}

fn misspelt_permission(
    typed: &Typed,
    value: Id,
    literals: &[&str],
    named: &BTreeSet<&str>,
) -> Option<Objection> {
    if *origin(typed, value) != Expr::Name(Name::Permissions) {
        return None;
    }
    literals.iter().filter(|literal| !named.contains(**literal)).find_map(|literal| {
        let meant = named.iter().find(|known| is_one_edit_from(literal, known))?;
        Some((
            format!("the bundle names no permission {}", backticked(literal)),
            format!("did you mean {}?", backticked(meant)),
        ))
    })
}

/// Objects if the node `value` is a part of a time that is never `number`, as a month is never 12.
fn off_the_calendar(typed: &Typed, value: Id, number: f64) -> Option<Objection> {
    let Expr::Calendar(accessor, _) = typed.expr(value) else { return None };
    let (first, last, note) = match accessor {
        Calendar::Month => (0, 11, "January is 0"),
        Calendar::Date => (1, 31, "the first of a month is 1"),
        Calendar::DayOfMonth => (0, 30, "the first of a month is 0; `getDate()` counts from 1"),
        Calendar::DayOfWeek => (0, 6, "Sunday is 0"),
        Calendar::DayOfYear => (0, 365, "the first of January is 0"),
        Calendar::Hours => (0, 23, "midnight is 0"),
        Calendar::Minutes | Calendar::Seconds => (0, 59, "they count from 0"),
        _ => return None,
    };
    let is_possible = (f64::from(first)..=f64::from(last)).contains(&number);
    (!is_possible).then(|| {
        (format!("`{accessor}()` is never {number}"), format!("it goes from {first} to {last}, and {note}"))
    })
}

fn dead_pattern(typed: &Typed, text: Id, pattern: &str) -> Option<Objection> {
    let (message, help) = if pattern.contains('\u{8}') {
        (
            r"in an ordinary string, `\b` is a backspace and no word boundary",
            r"write a raw string, as in `r'\bdrop\b'`",
        )
    } else if is_lower_case(typed, text) && has_capital_outside_escapes(pattern) {
        ("`lowerAscii()` leaves no capitals for this pattern to match", "write the pattern in lower case")
    } else {
        return None;
    };
    Some((message.to_owned(), help.to_owned()))
}

fn has_capital_outside_escapes(pattern: &str) -> bool {
    let mut characters = pattern.chars().peekable();
    while let Some(character) = characters.next() {
        if character.is_ascii_uppercase() {
            return !pattern.contains("(?i:");
        }
        let escape_length = match characters.next_if(|_| character == '\\') {
            Some('p' | 'P' | 'u') if characters.peek() == Some(&'{') => {
                characters.clone().position(|inside| inside == '}').unwrap_or(0)
            }
            Some('c') => 1,
            Some('x') => 2,
            Some('u') => 4,
            _ => 0,
        };
        characters.by_ref().take(escape_length).for_each(drop);
    }
    false
}

//! Conditions that let the wrong call run: text that is ordered, a prefix that stands for a place, and a quotient
//! that loses its fraction.

use aicf_core::json::Types;
use aicf_core::tables::{Arithmetic, Comparison, Expr, Function, Id, Meaning, TextTest};
use aicf_core::text::backticked;

use super::finding::Finding;
use crate::code::Code;
use crate::expression::{Type, Typed};
use crate::resolve::Reading;
use crate::schema::{Keyword, Merged};

pub(super) fn findings(reading: Reading<'_>) -> Vec<Finding> {
    let typed = reading.typed;
    let finding = |(id, expr): (Id, &Expr)| match expr {
        Expr::Compare(Comparison::Order(_), left, right) => {
            text_ordering(reading, id, [*left, *right]).or_else(|| integer_division(typed, id))
        }
        Expr::TextTest(test, text, part) | Expr::TextTestAs(_, test, text, part) => {
            unsafe_prefix(reading, id, *test, *text, *part)
        }
        Expr::InTexts(key, _) => key_with_spellings(typed, id, *key),
        _ => integer_division(typed, id),
    };
    (0..).zip(typed.exprs()).filter_map(finding).collect()
}

fn type_of(typed: &Typed, id: Id) -> &Type {
    &typed.nodes[id as usize].ty
}

fn text_ordering(reading: Reading<'_>, id: Id, sides: [Id; 2]) -> Option<Finding> {
    let typed = reading.typed;
    let may_be_either = |side: &Id| {
        let forms = reading.schemas.forms(&reading.places(*side));
        let types = forms.iter().fold(Types::NONE, |types, form| types | form.types);
        types.overlaps(Types::NUMBER) && types.overlaps(Types::STRING)
    };
    let has_text = sides.iter().any(|side| matches!(type_of(typed, *side), Type::Text { .. }));
    let (message, help) = if has_text && !sides.iter().all(|side| typed.is_literal(*side)) {
        (
            "this orders text, in which '1200' comes before '500'",
            "give the schema `format: decimal`, `date` or `date-time`, or convert with `decimal(..)`, `date(..)` or `timestamp(..)`",
        )
    } else if sides.iter().filter(|side| type_of(typed, **side).is_open()).any(may_be_either) {
        (
            "this orders a value that may be a number or a string",
            "write `decimal(..)` around it, which reads both",
        )
    } else {
        return None;
    };
    Some(Finding::new(Code::TextOrdering, id, message, help))
}

/// The keys of a table of constants are text, so `A@x.example` is not found under `a@x.example`.
fn key_with_spellings(typed: &Typed, id: Id, key: Id) -> Option<Finding> {
    let ty = type_of(typed, key);
    let has_spellings = matches!(ty, Type::Text { allowed: None, meaning: Some(meaning), .. } if !matches!(meaning, Meaning::Date | Meaning::Uuid));
    let help = "look for it in a list, which compares by value, or look for `lowerAscii()` or a getter such as `getDomain()`";
    has_spellings.then(|| {
        Finding::new(
            Code::TextOrdering,
            id,
            format!("keys are compared as text, and {ty} has several spellings"),
            help,
        )
    })
}

fn without_lower_ascii(typed: &Typed, id: Id) -> Id {
    if let Expr::Call(Function::LowerAscii, text) = typed.expr(id) {
        without_lower_ascii(typed, *text)
    } else {
        id
    }
}

/// The literals that the node `id` can be or start with: `'/srv/'` for `'/srv/' + caller.tenant_id`.
fn leading_literals(typed: &Typed, id: Id) -> Vec<&str> {
    let id = without_lower_ascii(typed, id);
    match typed.expr(id) {
        Expr::Arithmetic(Arithmetic::Add, first, _) => leading_literals(typed, *first),
        _ => typed.literals(id).into_iter().map(|(text, _)| text).collect(),
    }
}

fn unsafe_prefix(reading: Reading<'_>, id: Id, test: TextTest, text: Id, part: Id) -> Option<Finding> {
    let typed = reading.typed;
    let text = without_lower_ascii(typed, text);
    let meaning = type_of(typed, text).meaning();
    let is_free = |form: &Merged<'_>| {
        form.types == Types::STRING
            && form.values().is_none()
            && !form.each_keyword().any(|keyword| matches!(keyword, Keyword::Pattern(_)))
    };
    let is_free_argument =
        || reading.is_argument(text) && reading.schemas.forms(&reading.places(text)).iter().any(is_free);
    let names_a_place = |literal: &str| literal.contains('/') && literal != "/" && !literal.ends_with("://");
    let is_whole_site = |literal: &str| {
        literal
            .split_once("://")
            .is_some_and(|(_, rest)| rest.find('/').is_some_and(|slash| slash + 1 == rest.len()))
    };
    let names_a_domain = |literal: &str| {
        let host = literal.rsplit(['@', '/']).find(|part| !part.is_empty()).unwrap_or_default();
        host.trim_matches('.').contains('.')
    };
    let is_unsafe = |literal: &&str| match (test, meaning) {
        (TextTest::StartsWith, Some(Meaning::Uri | Meaning::Path)) => names_a_place(literal),
        (TextTest::StartsWith, None) => {
            names_a_place(literal) && !is_whole_site(literal) && is_free_argument()
        }
        (TextTest::EndsWith, Some(Meaning::Hostname | Meaning::Email)) => {
            !literal.starts_with('.') && !literal.contains('@')
        }
        (TextTest::EndsWith, None) => literal.contains('@') && is_free_argument(),
        (TextTest::Contains, Some(Meaning::Hostname | Meaning::Email | Meaning::Uri)) => {
            names_a_domain(literal)
        }
        (TextTest::EndsWith, Some(Meaning::Uri)) => {
            names_a_domain(literal.trim_start_matches('.')) && !literal.contains('/')
        }
        (TextTest::Contains, Some(Meaning::Path)) => literal.trim_matches('/').contains('/'),
        (_, Some(Meaning::DateTime)) => {
            literal.bytes().any(|byte| byte.is_ascii_digit()) && test != TextTest::EndsWith
        }
        _ => false,
    };
    let literal = leading_literals(typed, part).into_iter().find(is_unsafe)?;
    if meaning == Some(Meaning::DateTime) {
        let message =
            "this reads the text, and another offset spells the same instant on another day or hour";
        return Some(Finding::new(
            Code::UnsafePrefix,
            id,
            message,
            "compare `date(..)`, or an accessor such as `getHours()`",
        ));
    }
    let (danger, format) = match test {
        TextTest::Contains => {
            ("hold this text and lead elsewhere, or lead there and spell it another way", "path")
        }
        TextTest::StartsWith if literal.contains("://") => {
            ("start like this and lead elsewhere, by `..`, `@` or a longer host", "uri")
        }
        TextTest::StartsWith => ("start like this and lead elsewhere, by `..` or a longer name", "path"),
        _ => ("end like this and go elsewhere, by a longer domain or a second address", "email"),
    };
    let schema =
        if meaning.is_none() { format!("give the argument `format: {format}`, and ") } else { String::new() };
    let help = format!(
        "{schema}write {}",
        backticked(&format!("isWithin('{}')", literal.rsplit('@').next().unwrap_or(literal)))
    );
    Some(Finding::new(Code::UnsafePrefix, id, format!("a value can {danger}"), help))
}

/// The quotient of integers that the node `id` is, or that it adds up from.
fn quotient_in(typed: &Typed, id: Id) -> Option<Id> {
    match typed.expr(id) {
        _ if *type_of(typed, id) != Type::Int => None,
        Expr::Arithmetic(Arithmetic::Divide, ..) => Some(id),
        Expr::Arithmetic(Arithmetic::Add | Arithmetic::Subtract, left, right)
        | Expr::Choice(_, left, right) => quotient_in(typed, *left).or_else(|| quotient_in(typed, *right)),
        Expr::Call(Function::Negate, operand) => quotient_in(typed, *operand),
        _ => None,
    }
}

/// Whether the node `id` counts on a fraction that one of its operands has lost.
fn integer_division(typed: &Typed, id: Id) -> Option<Finding> {
    let operands = typed.operands(id);
    let has_fraction = |id: &Id| *type_of(typed, *id) == Type::Double || type_of(typed, *id).is_decimal();
    let wants_fraction = match typed.expr(id) {
        Expr::Arithmetic(Arithmetic::Multiply, ..) => true,
        Expr::Compare(..) | Expr::CompareAs(..) => operands.iter().any(has_fraction),
        Expr::Arithmetic(..) | Expr::DecimalArithmetic(..) | Expr::Call(..) => has_fraction(&id),
        _ => false,
    };
    let quotient =
        operands.into_iter().filter(|_| wants_fraction).find_map(|operand| quotient_in(typed, operand))?;
    let help = "convert before dividing, as in `decimal(a) / b`, or multiply first, as in `a * 100 / b`";
    Some(Finding::new(
        Code::IntegerDivision,
        quotient,
        "dividing integers drops the fraction, so 99 / 100 is 0",
        help,
    ))
}

//! Formulas for strings that stand for values. All spellings of one value are one case, so changing
//! `'500'` to `'500.00'` in a rule changes nothing.

use aicf_codegen::__private::expression::Type;
use aicf_core::format::{Decimal, Normal, Place, read};
use aicf_core::json::Number;
use aicf_core::tables::{Comparison, Expr, Function, Id, Meaning};

use super::formula::{Case, Formula, Kind, Range, Source, Test, Truth, among};
use super::terms::Terms;
use super::unknowns::{Unknowns, range_of};

/// Between two decimals of up to 15 digits there is always a double, which can stand for all that lies between.
const MAX_MANTISSA: u128 = 1_000_000_000_000_000;
const NANOS_PER_SECOND: i128 = 1_000_000_000;
const SECONDS_PER_DAY: i64 = 86_400;

/// A string that stands for a value, as one side of a comparison.
pub struct Subject {
    pub meaning: Meaning,
    pub key: String,
    pub source: Source,
    /// False if the string is there, and undecided if it is absent or fails.
    pub is_there: Formula,
}

/// Compares `subject` with `texts` by value. `NotEqual` holds if none is equal.
pub fn compare(
    unknowns: &mut Unknowns<'_>,
    subject: Subject,
    comparison: Comparison,
    texts: &[String],
) -> Formula {
    if comparison == Comparison::NotEqual {
        return compare(unknowns, subject, Comparison::Equal, texts).negated();
    }
    let meaning = subject.meaning;
    let cases: Option<Vec<_>> = texts.iter().map(|text| case_of(meaning, text)).collect();
    let test = match (comparison, cases.as_deref()) {
        (Comparison::Order(bound), Some([Case::Number(limit)])) => {
            Test::Compare { bound, limit: *limit, otherwise: Truth::Error }
        }
        // A URI with a doubtful path is undecided beside one literal and unequal to the next.
        (Comparison::Equal, Some(cases)) if meaning != Meaning::Uri => among(cases.to_vec()),
        _ => return any_of(unknowns, Some(comparison), subject, texts),
    };
    let source = match subject.source {
        Source::Argument(path) => Source::ValueOf(meaning, path),
        _ => Source::Other,
    };
    let is_always_sound =
        source != Source::Other && !matches!(meaning, Meaning::Email | Meaning::Hostname | Meaning::Path);
    let range = Range { kind: kind_of_cases(meaning), can_fail: !is_always_sound, ..Range::default() };
    let variable = unknowns.variable(format!("{meaning} of {}", subject.key), source, range);
    Formula::if_there(subject.is_there, unknowns.test(variable, test))
}

/// Whether `subject` meets `comparison` with one of `texts`, or with no comparison, is within one of them. All
/// that the diff knows here is that a longer list matches more. Each text has two variables: whether it holds, and whether it is undecided.
pub fn any_of(
    unknowns: &mut Unknowns<'_>,
    comparison: Option<Comparison>,
    subject: Subject,
    texts: &[String],
) -> Formula {
    let Subject { meaning, key, is_there, .. } = subject;
    let [holds, is_undecided] = ["holds", "is undecided"].map(|answer| {
        let for_text = |text: &String| {
            let normal = match comparison {
                None if meaning != Meaning::Path => {
                    Place::parse(meaning, text).map(|place| format!("{place:?}"))
                }
                // The normal form of a URI leaves out a doubtful path.
                _ => read(meaning, text)
                    .ok()
                    .filter(|normal| !matches!(normal, Normal::Uri(_, None)))
                    .map(|normal| format!("{normal:?}")),
            };
            let key =
                format!("{meaning} of {key} {comparison:?} {} {answer}", normal.as_ref().unwrap_or(text));
            Formula::is_true(unknowns.variable(key, Source::Other, range_of(&Type::Bool, false)))
        };
        Formula::Or(texts.iter().map(for_text).collect())
    });
    let otherwise =
        Formula::choice(is_undecided, Formula::Constant(Truth::Error), Formula::Constant(Truth::False));
    Formula::if_there(is_there, Formula::choice(holds, Formula::Constant(Truth::True), otherwise))
}

/// Decimals are numbers, a date is a count of days, and a time is a count of seconds.
fn kind_of_cases(meaning: Meaning) -> Kind {
    match meaning {
        Meaning::Decimal | Meaning::DateTime => Kind::Double,
        Meaning::Date => Kind::Int,
        _ => Kind::Text,
    }
}

/// The case of a literal. `None` if it is doubtful, or too fine for a double.
fn case_of(meaning: Meaning, text: &str) -> Option<Case> {
    Some(match read(meaning, text).ok()? {
        Normal::Decimal(decimal) => {
            let shortest = Decimal::parse(&decimal.to_string())?;
            let is_short = { shortest.mantissa }.unsigned_abs() < MAX_MANTISSA;
            Case::Number(is_short.then(|| Number::from_f64(shortest.to_f64()))?)
        }
        Normal::Time(days) if meaning == Meaning::Date => Case::Number(Number::from_integer(days)?),
        Normal::Time(nanos) if nanos % NANOS_PER_SECOND == 0 => {
            Case::Number(Number::from_integer(nanos / NANOS_PER_SECOND)?)
        }
        Normal::Time(_) => return None,
        normal => Case::Text(format!("{normal:?}")),
    })
}

/// The text of the node `id`, if it is a literal such as `'19.90'`, `19.9` or `decimal('19.90')`.
pub fn literal_text(terms: Terms<'_>, id: Id) -> Option<String> {
    match terms.expr(id) {
        Expr::Text(text) => Some(text.to_string()),
        Expr::Int(whole) => Some(whole.to_string()),
        Expr::Decimal(mantissa, scale) => {
            Some(Decimal { mantissa: (*mantissa).into(), scale: *scale }.to_string())
        }
        Expr::Call(Function::Read(_) | Function::Timestamp, operand)
            if !terms.ty(*operand).is_number() || terms.ty(id).is_decimal() =>
        {
            literal_text(terms, *operand)
        }
        _ => None,
    }
}

/// A string that is in the numbered `case`, for an example call.
pub fn spelling(meaning: Meaning, case: &Case) -> Option<String> {
    let Case::Number(number) = case else { return None };
    let seconds = number.as_f64() as i64;
    match meaning {
        Meaning::Decimal => Decimal::exactly(*number).map(|decimal| decimal.to_string()),
        Meaning::Date => Some(
            jiff::Timestamp::from_second(seconds.checked_mul(SECONDS_PER_DAY)?)
                .ok()?
                .strftime("%F")
                .to_string(),
        ),
        _ => Some(jiff::Timestamp::from_second(seconds).ok()?.to_string()),
    }
}

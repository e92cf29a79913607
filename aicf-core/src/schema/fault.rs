//! Putting a failed check into words that let a model or a person correct the value.

use super::Violation;
use crate::json::{Json, Types, quoted, shown};
use crate::tables::{Check, Id, Properties, Property, Schema, Schemas, Text};
use crate::text::{Suggestions, backticked, listed, shorten};

/// A failed check, before it is put into words. The words are built only if the fault is reported.
pub(super) enum Fault<'a> {
    Type(&'a Schema),
    Types(Types),
    Check(&'a Check),
    Missing(&'a str, Option<Id>),
    Unknown { key: Json<'a>, declared: &'a [Property], meant: Option<&'a str> },
    Unevaluated(Json<'a>),
    Name { key: Json<'a>, cause: Option<Violation> },
    Repeated,
    Tag { tag: &'a str, cases: &'a [(Text, Id)], object: Json<'a> },
    NoBranch { causes: Vec<Violation>, branches: usize },
    Ambiguous(Id, Id),
    Limit(&'static str),
}

impl Fault<'_> {
    /// A "did you mean" hint with the allowed string that `value` may be a misspelling of.
    #[cold]
    pub fn suggestion(&self, value: Json<'_>, budget: &Suggestions) -> Option<String> {
        let text = value.as_str()?;
        let meant = match self {
            Self::Check(Check::Strings(allowed)) => budget.nearest(text, allowed.iter().map(|name| &**name)),
            Self::Tag { cases, .. } => budget.nearest(text, cases.iter().map(|(name, _)| &**name)),
            _ => None,
        };
        meant.map(|name| format!("did you mean {}?", backticked(&quoted(name))))
    }

    #[cold]
    pub fn at(self, value: Json<'_>, tables: &Schemas) -> Violation {
        let key = match self {
            Self::Unknown { key, .. } | Self::Unevaluated(key) | Self::Name { key, .. } => Some(key.index()),
            _ => None,
        };
        let (message, help) = self.describe(value, tables);
        Violation { index: key.unwrap_or(value.index()), ..Violation::new(value, message, help) }
    }

    fn describe(self, value: Json<'_>, tables: &Schemas) -> (String, Option<String>) {
        match self {
            Self::Type(schema) => {
                match schema.checks.iter().find(|check| matches!(check, Check::Strings(_) | Check::Values(_)))
                {
                    Some(allowed) => describe_check(allowed, value, tables),
                    None => Self::Types(schema.types).describe(value, tables),
                }
            }
            Self::Types(Types::NONE) => {
                (format!("no value is allowed here, found {}", shown(value)), Some("leave it out".to_owned()))
            }
            Self::Types(types) => (expected(&types.describe(), value), None),
            Self::Check(check) => describe_check(check, value, tables),
            Self::Missing(name, schema) => {
                let kind = schema.and_then(|schema| summarize(&tables.schemas[schema as usize]));
                (
                    format!("missing required property {}", backticked(name)),
                    kind.map(|kind| format!("add it as {kind}")),
                )
            }
            Self::Unknown { key, declared, meant } => {
                let names = declared.iter().map(|property| &*property.name);
                unknown_property(key, meant, names)
            }
            Self::Unevaluated(key) => {
                Self::Unknown { key, declared: &[], meant: None }.describe(value, tables)
            }
            Self::Name { key, cause } => (
                format!("the property name {} is not allowed", backticked(key.text())),
                cause.map(|cause| cause.to_string()),
            ),
            Self::Repeated => (
                format!("{} is in the array more than once", shown(value)),
                Some("remove the repetition".to_owned()),
            ),
            Self::Tag { tag, cases, object } => {
                let names: Vec<Text> = cases.iter().map(|(name, _)| name.clone()).collect();
                match object.get(tag) {
                    Some(_) => describe_strings(&names, value),
                    None => (
                        format!("missing required property {}", backticked(tag)),
                        Some(format!("add it as {}", one_of(&names))),
                    ),
                }
            }
            Self::NoBranch { causes, branches } => describe_no_branch(&causes, branches, value),
            Self::Ambiguous(first, second) => describe_ambiguity([first, second], value, tables),
            Self::Limit(cause) => (
                format!("{} cannot be checked: {cause}", shown(value)),
                Some("send a shorter or simpler value".to_owned()),
            ),
        }
    }
}

fn describe_no_branch(causes: &[Violation], branches: usize, value: Json<'_>) -> (String, Option<String>) {
    let causes: Vec<_> =
        causes.iter().map(|cause| format!("({})", shorten(&cause.to_string(), 200))).collect();
    let help = (!causes.is_empty()).then(|| format!("correct one of these: {}", causes.join(" or ")));
    (format!("{} fits none of the {branches} allowed forms", shown(value)), help)
}

fn describe_ambiguity(branches: [Id; 2], value: Json<'_>, tables: &Schemas) -> (String, Option<String>) {
    let help = match branches.map(|id| required_names(&tables.schemas[id as usize])) {
        [Some(first), Some(second)] if first != second => {
            Some(format!("give either {first} or {second}, not both"))
        }
        _ => None,
    };
    (format!("{} fits more than one of the allowed forms, but must fit exactly one", shown(value)), help)
}

/// The message and the help for a member that its object does not admit.
pub fn unknown_property<'n>(
    key: Json<'_>,
    meant: Option<&str>,
    declared: impl ExactSizeIterator<Item = &'n str>,
) -> (String, Option<String>) {
    let help = match meant {
        Some(name) => format!("did you mean {}?", backticked(name)),
        None if declared.len() == 0 => "remove it".to_owned(),
        None => format!("the properties are {}", listed(declared.map(backticked))),
    };
    (format!("unknown property {}", backticked(key.text())), Some(help))
}

fn describe_check(check: &Check, value: Json<'_>, tables: &Schemas) -> (String, Option<String>) {
    let count = |found: usize, min: u32, max: u32, unit: &str| {
        format!("expected {} {unit}, found {found}", range(min, max))
    };
    let message = match check {
        Check::Strings(allowed) => return describe_strings(allowed, value),
        Check::Values(allowed) => match allowed[..] {
            [] => return Fault::Types(Types::NONE).describe(value, tables),
            [only] => expected(&shown(tables.constant(only)), value),
            _ => expected(
                &format!("one of {}", listed(allowed.iter().map(|id| shown(tables.constant(*id))))),
                value,
            ),
        },
        Check::Bound(bound, limit) | Check::DecimalBound(bound, limit) => {
            expected(&format!("{} {limit}", bound.in_words()), value)
        }
        Check::MultipleOf(divisor) | Check::DecimalMultipleOf(divisor) => {
            expected(&format!("a multiple of {divisor}"), value)
        }
        Check::Length { min, max } => {
            format!("{} in {}", count(value.text().chars().count(), *min, *max, "character(s)"), shown(value))
        }
        Check::Pattern(id) => expected(
            &format!("a string that matches {}", backticked(&tables.patterns[*id as usize].source)),
            value,
        ),
        Check::Format(format) => {
            return (
                expected(&format!("the format `{format}`"), value),
                Some(format!("for example `{}`", format.example())),
            );
        }
        Check::ItemCount { min, max } => count(value.count(), *min, *max, "item(s)"),
        Check::PropertyCount { min, max } => count(value.count(), *min, *max, "propert(ies)"),
        Check::Contains { schema, min, max } => {
            let kind = summarize(&tables.schemas[*schema as usize])
                .map_or_else(String::new, |kind| format!(" ({kind})"));
            expected(&format!("{} item(s) of the required form{kind}", range(*min, *max)), value)
        }
        Check::Not(schema) => {
            let help =
                required_names(&tables.schemas[*schema as usize]).map(|names| format!("do not give {names}"));
            return (format!("{} is of a form that is not allowed", shown(value)), help);
        }
        _ => format!("{} is not allowed", shown(value)),
    };
    (message, None)
}

fn describe_strings(allowed: &[Text], value: Json<'_>) -> (String, Option<String>) {
    let spelt_alike =
        value.as_number().and_then(|number| allowed.iter().find(|name| name.parse() == Ok(number.as_f64())));
    let help = spelt_alike.map(|name| format!("write it in quotes: {}", backticked(&quoted(name))));
    (expected(&one_of(allowed), value), help)
}

fn expected(what: &str, found: Json<'_>) -> String {
    format!("expected {what}, found {}", shown(found))
}

fn one_of(allowed: &[Text]) -> String {
    let list = listed(allowed.iter().map(|name| backticked(&quoted(name))));
    if allowed.len() == 1 { list } else { format!("one of {list}") }
}

fn range(min: u32, max: u32) -> String {
    match (min, max) {
        (_, u32::MAX) => format!("at least {min}"),
        _ if min == max => format!("exactly {min}"),
        (0, _) => format!("at most {max}"),
        _ => format!("{min} to {max}"),
    }
}

/// The kind of value that `schema` asks for, such as "an integer", or `None` if it allows every type or none.
fn summarize(schema: &Schema) -> Option<String> {
    match schema.checks.first() {
        Some(Check::Strings(allowed)) => Some(one_of(allowed)),
        _ => (schema.types != Types::ALL && schema.types != Types::NONE).then(|| schema.types.describe()),
    }
}

fn required_names(schema: &Schema) -> Option<String> {
    let mut names = Vec::new();
    for check in schema.checks.iter() {
        match check {
            Check::Required(required) => names.extend(required.iter().map(|name| backticked(name))),
            Check::Properties(Properties { declared, .. }) => names.extend(
                declared
                    .iter()
                    .filter(|property| property.required)
                    .map(|property| backticked(&property.name)),
            ),
            _ => {}
        }
    }
    (!names.is_empty()).then(|| shorten(&names.join(" with "), 200).into_owned())
}

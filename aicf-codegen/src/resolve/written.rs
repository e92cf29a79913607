//! The rules and records of one file, parsed once however many capabilities they apply to.

use aicf_core::text::backticked;

use super::Manifest;
use super::named_values::{read_names, source_of};
use super::objection::{Objection, object};
use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::{NamedValues, Parsed};
use crate::manifest::policy::{Operator, Rule};
use crate::source::Spot;

pub(super) struct Written {
    pub deny_if: Vec<WrittenRule>,
    pub approval_required_if: Vec<WrittenRule>,
    pub records: Vec<WrittenRecord>,
    /// The names of all the file's records, including those whose expressions do not parse.
    pub record_names: Vec<String>,
}

pub(super) struct WrittenRule {
    pub manifest: Manifest<Rule>,
    pub condition: WrittenCondition,
}

pub(super) enum WrittenCondition {
    Flag,
    Field(String, Operator),
    When(Expression),
}

pub(super) struct Expression {
    pub parsed: Parsed,
    pub spot: Spot,
}

pub(super) struct WrittenRecord {
    pub name: String,
    pub is_after: bool,
    /// The record's expressions. A mapping such as `{ cents: args.cents }` has one for each key. Any other
    /// record has a single expression, with no key.
    pub members: Vec<(Option<String>, Expression)>,
    pub spot: Spot,
}

impl Written {
    /// `rules_path` is the prefix of the path to `deny_if` and `approval_required_if`: `"policy."` in a
    /// capability manifest, and `""` in a shared policy.
    pub fn read(file: &Spot, rules_path: &str, outer: &NamedValues<'_>, problems: &mut Problems) -> Self {
        let names = &read_names(file, Some(outer), problems);
        let deny_if = read_rules(file.items_at(&format!("{rules_path}deny_if")), names, problems);
        let approval_required_if =
            read_rules(file.items_at(&format!("{rules_path}approval_required_if")), names, problems);
        let mut written =
            Self { deny_if, approval_required_if, records: Vec::new(), record_names: Vec::new() };
        for (path, is_after) in [("records.before", false), ("records.after", true)] {
            for (name, spot) in file.members_at(path) {
                written.record_names.push(name.clone());
                match members_of(&spot, names) {
                    Ok(members) => written.records.push(WrittenRecord { name, is_after, members, spot }),
                    Err(fault) => fault.report(Code::InvalidRecord, &record_subject(&name), problems),
                }
            }
        }
        written
    }
}

pub(super) fn rule_subject(name: &str) -> String {
    format!("the rule {} could never work", backticked(name))
}

pub(super) fn record_subject(name: &str) -> String {
    format!("the record {} could never be written", backticked(name))
}

fn read_rules(spots: Vec<Spot>, names: &NamedValues<'_>, problems: &mut Problems) -> Vec<WrittenRule> {
    let mut rules = Vec::new();
    for spot in spots {
        let Some(manifest) = Manifest::<Rule>::of_part(spot, problems) else { continue };
        match condition_of(&manifest, names) {
            Ok(condition) => rules.push(WrittenRule { manifest, condition }),
            Err(fault) => fault.report(Code::InvalidPolicyRule, &rule_subject(&manifest.rule), problems),
        }
    }
    rules
}

fn condition_of(rule: &Manifest<Rule>, names: &NamedValues<'_>) -> Result<WrittenCondition, Objection> {
    if let Some(when) = rule.spot.get("when") {
        return match ["field", "operator", "value"].into_iter().find(|key| rule.spot.get(key).is_some()) {
            Some(key) => object(
                &when,
                format!("it has both `when` and `{key}`"),
                "put the whole condition under `when`",
            ),
            None => expression(when, names).map(WrittenCondition::When),
        };
    }
    match (&rule.field, rule.operator) {
        (Some(field), Some(operator)) => Ok(WrittenCondition::Field(field.clone(), operator)),
        (None, None) => Ok(WrittenCondition::Flag),
        (Some(_), None) => {
            let help = format!("add one of {}", Operator::NAMES.join(", "));
            object(&rule.spot.nearest("field"), "it has a `field` but no `operator`", help)
        }
        (None, Some(_)) => object(
            &rule.spot.nearest("operator"),
            "it has an `operator` but no `field`",
            "add the `field` to compare",
        ),
    }
}

fn members_of(
    record: &Spot,
    names: &NamedValues<'_>,
) -> Result<Vec<(Option<String>, Expression)>, Objection> {
    if record.json().is_object() {
        record.members().map(|(key, value)| Ok((Some(key.to_owned()), expression(value, names)?))).collect()
    } else {
        Ok(vec![(None, expression(record.clone(), names)?)])
    }
}

fn expression(spot: Spot, names: &NamedValues<'_>) -> Result<Expression, Objection> {
    match names.parse(&source_of(&spot)) {
        Ok(parsed) => Ok(Expression { parsed, spot }),
        Err(mistake) => Err(Objection::in_expression(&spot, mistake)),
    }
}

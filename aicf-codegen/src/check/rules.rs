//! Whether each policy rule and key field can work, and what it comes to in the tables.

use aicf_runtime::__private::{Bound, Condition, Id, MissingBehavior, Rule, Test, Types, shown, ticked};
use aicf_runtime::RiskTier;

use super::Checked;
use super::fields::{self, Field};
use crate::diagnostic::{Code, Problems};
use crate::load::Spot;
use crate::manifest::capability::{self, Operator};
use crate::schema::{Model, NodeId};
use crate::tables::Tables;

/// Where a rule is wrong, how, and the fix.
type Mistake = (Spot, String, String);

pub(super) fn resolve(capability: &mut Checked, model: &Model, tables: &mut Tables, problems: &mut Problems) {
    let manifest = &capability.manifest;
    let mut resolver = Resolver { model, tables, input: capability.input };
    let mut resolve_list =
        |key: &str, rules: &[capability::Rule], default: &dyn Fn(&capability::Rule) -> MissingBehavior| {
            let mut resolved = Vec::new();
            for (rule, spot) in rules.iter().zip(manifest.spot.at(key).items()) {
                match resolver.condition(rule, &spot) {
                    Ok(condition) => resolved.push(Rule {
                        name: rule.rule.clone().into(),
                        reason: rule.reason.clone().into(),
                        condition,
                        missing: rule.missing_behavior.unwrap_or_else(|| default(rule)),
                    }),
                    Err((at, message, help)) => {
                        problems
                            .add(
                                Code::InvalidPolicyRule,
                                &at,
                                format!("the rule {} could never work: {message}", ticked(&rule.rule)),
                            )
                            .help(help);
                    }
                }
            }
            resolved
        };
    capability.deny_if = resolve_list("policy.deny_if", &manifest.policy.deny_if, &|_| MissingBehavior::Deny);
    capability.approval_required_if =
        resolve_list("policy.approval_required_if", &manifest.policy.approval_required_if, &|rule| {
            // Leaving a field out must not be a way around "anything but this value".
            let is_cautious = manifest.risk_tier >= RiskTier::Medium
                || matches!(rule.operator, None | Some(Operator::Neq | Operator::NotIn));
            if is_cautious { MissingBehavior::ApprovalRequired } else { MissingBehavior::Ignore }
        });

    for (name, spot) in manifest.key_fields().iter().zip(manifest.spot.at("idempotency.key_fields").items()) {
        match fields::resolve(model, capability.input, name) {
            Ok(field) => capability.key_paths.push(field.path),
            Err((message, help)) => drop(problems.add(Code::InvalidKeyField, &spot, message).help(help)),
        }
    }
}

struct Resolver<'r> {
    model: &'r Model,
    tables: &'r mut Tables,
    input: NodeId,
}

fn mistake<T>(at: &Spot, message: impl Into<String>, help: impl Into<String>) -> Result<T, Mistake> {
    Err((at.clone(), message.into(), help.into()))
}

impl Resolver<'_> {
    fn condition(&mut self, rule: &capability::Rule, spot: &Spot) -> Result<Option<Condition>, Mistake> {
        let (name, operator) = match (&rule.field, rule.operator) {
            (Some(name), Some(operator)) => (name, operator),
            (None, None) => return Ok(None),
            (Some(_), None) => {
                return mistake(
                    &spot.at("field"),
                    "it has a `field` but no `operator`",
                    format!("add one of {}", Operator::NAMES.join(", ")),
                );
            }
            (None, Some(_)) => {
                return mistake(
                    &spot.at("operator"),
                    "it has an `operator` but no `field`",
                    "add the `field` to compare",
                );
            }
        };
        let field = fields::resolve(self.model, self.input, name)
            .or_else(|(message, help)| mistake(&spot.at("field"), message, help))?;
        let test = match (operator, spot.get("value")) {
            (Operator::Exists, Some(value)) if value.json().as_bool() != Some(true) => {
                return mistake(
                    &value,
                    format!("`exists` takes no `value` but `true`, found {}", shown(value.json())),
                    "remove `value`; to act on an absent field, use another operator with `missing_behavior`",
                );
            }
            (Operator::Exists, _) => Test::Exists,
            (_, None) => {
                return mistake(spot, format!("`{operator}` has no `value` to compare with"), "add `value`");
            }
            (Operator::Gt, Some(value)) => self.comparison(Bound::Above, &field, spot, &value)?,
            (Operator::Gte, Some(value)) => self.comparison(Bound::AtLeast, &field, spot, &value)?,
            (Operator::Lt, Some(value)) => self.comparison(Bound::Below, &field, spot, &value)?,
            (Operator::Lte, Some(value)) => self.comparison(Bound::AtMost, &field, spot, &value)?,
            (Operator::Eq, Some(value)) => Test::In(vec![self.constant(&field, &value)?].into()),
            (Operator::Neq, Some(value)) => Test::NotIn(vec![self.constant(&field, &value)?].into()),
            (Operator::In | Operator::NotIn, Some(value)) if value.items().next().is_none() => {
                return mistake(
                    &value,
                    format!("`{operator}` takes a list of one or more values, found {}", shown(value.json())),
                    "write the values in brackets",
                );
            }
            (Operator::In, Some(list)) => {
                Test::In(list.items().map(|value| self.constant(&field, &value)).collect::<Result<_, _>>()?)
            }
            (Operator::NotIn, Some(list)) => Test::NotIn(
                list.items().map(|value| self.constant(&field, &value)).collect::<Result<_, _>>()?,
            ),
        };
        let default = field.default(self.model).map(|value| self.tables.constant(value.json()));
        Ok(Some(Condition { path: field.path, test, default }))
    }

    fn comparison(&self, bound: Bound, field: &Field, rule: &Spot, value: &Spot) -> Result<Test, Mistake> {
        let Some(limit) = value.json().as_number() else {
            return mistake(
                value,
                format!("{} is not a number", shown(value.json())),
                "write a plain number, with no quotes or separators",
            );
        };
        if !field.places.iter().any(|place| self.model.merge(place).types.overlaps(Types::NUMBER)) {
            return mistake(
                &rule.at("field"),
                format!("{} is never a number", ticked(&field.path.join("."))),
                "compare a numeric field, or use `eq` or `in`",
            );
        }
        Ok(Test::Compare(bound, limit))
    }

    fn constant(&mut self, field: &Field, value: &Spot) -> Result<Id, Mistake> {
        if value.json().is_null() {
            return mistake(
                value,
                "a null field counts as missing, so it equals nothing",
                "use `missing_behavior` for a field that is null or absent",
            );
        }
        let violations = field
            .places
            .iter()
            .map(|place| place.iter().find_map(|schema| self.tables.violation(*schema, value.json())));
        match violations.collect::<Option<Vec<_>>>().and_then(|violations| violations.into_iter().next()) {
            Some(violation) => mistake(
                value,
                format!("{} is never {}", ticked(&field.path.join(".")), shown(value.json())),
                violation.to_string(),
            ),
            None => Ok(self.tables.constant(value.json())),
        }
    }
}

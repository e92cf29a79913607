//! One written rule or record, as it applies to one capability.

use aicf_core::tables::{Effect, MissingBehavior, RiskTier};
use aicf_core::text::{backticked, suggestion};

use super::field_paths::{self, next_segment};
use super::field_rules::FieldRule;
use super::objection::{Objection, object};
use super::resolved::qualified;
use super::schemas::CapabilitySchemas;
use super::written::{Expression, WrittenCondition, WrittenRecord, WrittenRule};
use super::{Condition, Record, RecordValue, Rule};
use crate::expression::{Environment, Slots, Type, Typed, check};
use crate::manifest::policy::Operator;
use crate::schema::Model;
use crate::source::Spot;
use crate::tables::TableBuilder;

/// One capability, and the file whose rules are being applied to it.
pub(super) struct Target<'t> {
    pub capability: &'t CapabilitySchemas,
    /// The id of the shared policy, or `None` for the capability's own file.
    pub owner: Option<&'t str>,
    pub environment: Environment<'t>,
    pub tables: &'t TableBuilder,
    pub has_journal: bool,
}

impl Target<'_> {
    pub fn rule(&self, written: &WrittenRule, effect: Effect, slots: &mut Slots) -> Result<Rule, Objection> {
        let WrittenRule { manifest: rule, condition: stated } = written;
        let is_declared_fact = self.environment.facts.iter().any(|fact| fact.name == rule.rule);
        let condition = match stated {
            WrittenCondition::Flag if is_declared_fact => {
                let help = format!("give the rule a condition, such as `when: facts.{}`", rule.rule);
                return object(
                    &rule.spot.nearest("rule"),
                    "a declared fact has the name of its boolean fact",
                    help,
                );
            }
            WrittenCondition::Flag => Condition::Flag,
            WrittenCondition::Field(name, operator) => {
                let Environment { schemas, input, .. } = self.environment;
                Condition::Field(
                    FieldRule { schemas, tables: self.tables, input, spot: &rule.spot }
                        .resolve(name, *operator)?,
                )
            }
            WrittenCondition::When(when) => Condition::When(typed(when, true, self.environment, slots)?),
        };
        let can_hold =
            effect == Effect::Hold || rule.missing_behavior == Some(MissingBehavior::ApprovalRequired);
        if let Some(reviewers) = rule.spot.get("reviewers") {
            if !can_hold {
                return object(
                    &reviewers.key(),
                    "nobody can approve a denial",
                    "remove `reviewers`, or move the rule under `approval_required_if`",
                );
            }
            check_reviewers(self.environment.schemas, self.capability, &reviewers, self.has_journal)?;
        }
        let inherits = can_hold && self.owner.is_none();
        let inherited = if inherits { &self.capability.manifest.policy.reviewers } else { &None };
        Ok(Rule {
            name: qualified(self.owner, &rule.rule),
            reason: rule.reason.clone(),
            owner: self.owner.map(str::to_owned),
            condition,
            reads_flag: !is_declared_fact,
            missing: rule.missing_behavior.unwrap_or_else(|| self.default_missing(stated, effect)),
            states_missing: rule.missing_behavior.is_some(),
            reviewers: rule.reviewers.clone().or_else(|| inherited.clone()),
            spot: rule.spot.clone(),
        })
    }

    fn default_missing(&self, stated: &WrittenCondition, effect: Effect) -> MissingBehavior {
        match (effect, stated) {
            (Effect::Deny, _) => MissingBehavior::Deny,
            // A model must not escape a `neq` or `not_in` rule by leaving the field out.
            (_, WrittenCondition::Field(_, Operator::Neq | Operator::NotIn)) => {
                MissingBehavior::ApprovalRequired
            }
            (_, WrittenCondition::Field(..)) if self.capability.manifest.risk_tier < RiskTier::Medium => {
                MissingBehavior::Ignore
            }
            _ => MissingBehavior::ApprovalRequired,
        }
    }

    /// The record, and the type of its entries.
    pub fn record(&self, written: &WrittenRecord, slots: &mut Slots) -> Result<(Record, Type), Objection> {
        let environment =
            Environment { output: written.is_after.then_some(self.capability.output), ..self.environment };
        let (value, entry) = if let [(None, only)] = &written.members[..] {
            let value = typed(only, false, environment, slots)?;
            let item = if let Type::List(item) = value.ty() { &item.ty } else { value.ty() };
            let entry =
                scalar(item, value.ty(), only, "give a string, a number, a boolean, or a list of those")?;
            (RecordValue::Scalars(value), entry)
        } else {
            let mut members = Vec::new();
            let mut types = Vec::new();
            for (key, member) in &written.members {
                let key = key.clone().unwrap_or_default();
                let value = typed(member, false, environment, slots)?;
                types.push((
                    key.clone(),
                    scalar(value.ty(), value.ty(), member, "give a string, a number or a boolean")?,
                ));
                members.push((key, value));
            }
            (RecordValue::Mapping(members), Type::Entry(types.into()))
        };
        let owner = self.owner.map(str::to_owned);
        Ok((
            Record {
                name: written.name.clone(),
                owner,
                value,
                lists: Vec::new(),
                spot: written.spot.clone(),
            },
            entry,
        ))
    }
}

fn typed(
    expression: &Expression,
    is_condition: bool,
    environment: Environment<'_>,
    slots: &mut Slots,
) -> Result<Typed, Objection> {
    check(&expression.parsed, is_condition, environment, slots)
        .map_err(|mistake| Objection::in_expression(&expression.spot, mistake))
}

/// The type that a value of `ty` has as a history entry. A string loses its `enum`, because stored entries
/// may have been written under an older schema. Anything but a string, a number or a boolean is refused, with
/// a message that names `whole`, the type of the whole expression.
fn scalar(ty: &Type, whole: &Type, expression: &Expression, help: &str) -> Result<Type, Objection> {
    match ty {
        Type::Text { is_uuid, meaning, .. } => {
            Ok(Type::Text { allowed: None, is_uuid: *is_uuid, meaning: *meaning })
        }
        Type::Bool | Type::Int | Type::Double | Type::Dynamic | Type::Nothing => Ok(ty.clone()),
        _ => object(&expression.spot, format!("an entry cannot hold {whole}"), help),
    }
}

/// Checks that the keys of `reviewers` agree, and that each path under `amend` leads to a declared argument.
pub(super) fn check_reviewers(
    schemas: &Model,
    capability: &CapabilitySchemas,
    reviewers: &Spot,
    has_journal: bool,
) -> Result<(), Objection> {
    if let Some(remember) = reviewers.get("remember") {
        check_remember(schemas, capability, reviewers, &remember, has_journal)?;
    }
    if reviewers.get("requester").is_some_and(|requester| requester.json().text() == "only")
        && let Some(key) = ["count", "permission"].into_iter().find(|key| reviewers.get(key).is_some())
    {
        let help = format!("remove `{key}`, or write a second rule for the other reviewers");
        return object(&reviewers.nearest(key).key(), format!("`requester: only` takes no `{key}`"), help);
    }
    for path in reviewers.items_at("amend") {
        let mut places = vec![vec![capability.input]];
        let mut rest = Some(path.json().text());
        let mut is_root = true;
        while let Some(remaining) = rest {
            let segment = next_segment(remaining, &schemas.declared_names(&places));
            let step = schemas.property(&places, segment, is_root);
            if !schemas.items(&places).is_empty() {
                return object(&path, "a path under `amend` cannot enter a list", "name the whole list");
            }
            if !step.is_declared && !step.is_in_map {
                let help = suggestion(segment, schemas.declared_names(&places), "the arguments there are");
                return object(&path, format!("there is no argument {} to amend", backticked(segment)), help);
            }
            (places, rest, is_root) = (step.places, remaining[segment.len()..].strip_prefix('.'), false);
        }
    }
    Ok(())
}

fn check_remember(
    schemas: &Model,
    capability: &CapabilitySchemas,
    reviewers: &Spot,
    remember: &Spot,
    has_journal: bool,
) -> Result<(), Objection> {
    if !has_journal {
        return object(
            &remember.key(),
            "only the journal can remember an approval",
            "add `journal: true` to `aicf.yaml`",
        );
    }
    if let Some(count) = reviewers.get("count").filter(|count| count.json().to_value() != 1) {
        return object(
            &count,
            "one reviewer's grant cannot stand for several",
            "remove `count` or `remember`",
        );
    }
    for name in remember.items_at("by") {
        let text = name.json().text();
        let field = field_paths::resolve(schemas, capability.input, text)
            .or_else(|wrong| object(&name, wrong.message, wrong.help))?;
        if field.steps.iter().any(|step| step.is_optional) {
            let message = format!(
                "{} is optional, so a grant made without it would cover any call without it",
                backticked(text)
            );
            return object(&name, message, "list it under `required`, or give it a `default`");
        }
        if !field.path.iter().map(|segment| &**segment).eq(text.split('.')) {
            return object(
                &name,
                "`by` takes plain dotted paths",
                "leave `args.` out, or name the object that holds it",
            );
        }
    }
    Ok(())
}

//! Compiling a capability's policy, with the shared policies that apply to it, into rows of the runtime's
//! tables.

use std::collections::{BTreeSet, HashMap};

use aicf_core::json::{Document, Json};
use aicf_core::tables::{self as rows, Expr, Expression, Id, List, Name, Schemas, Text, Trigger};
use aicf_core::text::{Suggestions, sha256};
use aicf_core::value::normalize;
use serde_json::json;

use super::history_forms::with_forms;
use super::shown_facts::parts_named_by;
use crate::expression::Typed;
use crate::manifest::policy::{Requester, Reviewers, nanos_in};
use crate::resolve::{Capability, Condition, FieldCondition, FieldTest, Record, RecordValue, Rule};
use crate::schema::Model;
use crate::source::Spot;
use crate::tables::{TableBuilder, layouts_at, push};

/// Equal expressions are stored once, so a shared policy's are not repeated for each capability.
#[derive(Default)]
pub(super) struct Expressions {
    pub rows: Vec<Expression>,
    ids: HashMap<Expression, Id>,
}

pub(super) struct PolicyLowering<'l> {
    pub capability: &'l Capability,
    pub schemas: &'l Model,
    pub tables: &'l mut TableBuilder,
    pub expressions: &'l mut Expressions,
    /// The schema and layout tables, for normalizing a rule's constants as the runtime normalizes arguments.
    /// `input_layout` is the row of the capability's input in them.
    pub runnable: &'l Schemas,
    pub input_layout: Id,
}

impl PolicyLowering<'_> {
    pub fn policy(&mut self, facts: List<rows::DeclaredFact>) -> rows::PolicyRow {
        let capability = self.capability;
        let policy = &capability.whole_policy;
        let effects: Vec<_> = capability.side_effects().map(|effect| effect.as_str()).collect();
        let terms = format!("{} {} {}", capability.operation(), capability.risk_tier, effects.join(" "));
        let is_written = |record: &&Record| !record.lists.is_empty();
        rows::PolicyRow {
            deny_if: policy.deny_if.iter().map(|rule| self.rule(rule, "deny")).collect(),
            approval_required_if: policy
                .approval_required_if
                .iter()
                .map(|rule| self.rule(rule, "hold"))
                .collect(),
            shadow: policy
                .shadow
                .iter()
                .map(|(effect, rule)| {
                    let holds = *effect == rows::Effect::Hold;
                    (holds, self.rule(rule, if holds { "hold" } else { "deny" }))
                })
                .collect(),
            window: nanos_in(capability.window()),
            lease: nanos_in(capability.lease()),
            digest: Text::default(),
            blanket: review("always".to_owned(), capability.policy.reviewers.as_ref(), List::default()),
            expires_after: capability.expires_after(),
            terms: digest(&terms),
            facts,
            lists: policy.lists.clone().into(),
            before: policy.before.iter().filter(is_written).map(|record| self.record(record)).collect(),
            after: policy.after.iter().filter(is_written).map(|record| self.record(record)).collect(),
            reads_now: policy.exprs().any(|expr| *expr == Expr::Name(Name::Now)),
        }
    }

    fn rule(&mut self, rule: &Rule, kind: &str) -> rows::RuleRow {
        let (trigger, condition) = match &rule.condition {
            Condition::Flag => (Trigger::Flag, format!("fact {}", rule.name)),
            Condition::Field(field) => (Trigger::Field(self.field(field)), format!("field {}", field.text)),
            Condition::When(typed) => {
                (Trigger::When(self.expression(typed)), format!("when {}", typed.spelling))
            }
        };
        // The digest includes the policy that the rule comes from, because the same condition in two files
        // can refer to each file's own facts.
        let owner = rule.owner.as_deref().unwrap_or_default();
        let facts = rule.when().map(|when| parts_named_by(when, &self.capability.whole_policy, self.schemas));
        let is_identity = |expr: &Expr| matches!(expr, Expr::Name(Name::UserId | Name::TenantId));
        rows::RuleRow {
            is_shared: rule.owner.is_some(),
            reads_identity: rule.when().is_some_and(|when| when.exprs().any(is_identity)),
            name: rule.name.clone().into(),
            reason: rule.reason.clone().into(),
            trigger,
            reads_flag: rule.reads_flag,
            missing: rule.missing,
            states_missing: rule.states_missing,
            review: review(
                format!("{kind} {owner} {} {condition}", rule.missing),
                rule.reviewers.as_ref(),
                facts.unwrap_or_default(),
            ),
        }
    }

    fn record(&mut self, record: &Record) -> rows::Record {
        let value = match &record.value {
            RecordValue::Scalars(typed) => rows::RecordValue::Scalars(self.expression(typed)),
            RecordValue::Mapping(members) => rows::RecordValue::Mapping(
                members.iter().map(|(name, typed)| (name.clone().into(), self.expression(typed))).collect(),
            ),
        };
        let reads_output = record
            .expressions()
            .into_iter()
            .flat_map(Typed::exprs)
            .any(|expr| *expr == Expr::Name(Name::Output));
        rows::Record { value, lists: record.lists.clone().into(), reads_output }
    }

    fn expression(&mut self, typed: &Typed) -> Id {
        let node = |expr| match expr {
            Expr::Matches(text, pattern) => {
                Expr::Matches(text, self.tables.pattern(&typed.patterns[pattern as usize]))
            }
            _ => expr,
        };
        let nodes = with_forms(typed).into_iter().map(node).collect();
        self.intern(nodes)
    }

    fn field(&mut self, FieldCondition { path, test, .. }: &FieldCondition) -> Id {
        let test = match test {
            FieldTest::Exists => rows::FieldTest::Exists,
            FieldTest::Compare(bound, limit) => rows::FieldTest::Compare(*bound, *limit),
            FieldTest::In(values) => rows::FieldTest::In {
                constants: self.constants(path, values),
                matches_containers: values
                    .iter()
                    .all(|value| !value.json().is_array() && !value.json().is_object()),
            },
            FieldTest::ByValue(meaning, comparison, values) => {
                let constants = values.iter().map(|value| self.tables.constant(value.json())).collect();
                rows::FieldTest::ByValue(*meaning, *comparison, constants)
            }
            FieldTest::NotIn(values) => rows::FieldTest::NotIn(self.constants(path, values)),
        };
        self.intern(vec![Expr::Field(path.clone(), test)].into())
    }

    /// The `values` that a rule compares the argument at `path` with, both as written and normalized as that
    /// argument will be. A uuid in upper case is also stored in lower case, for example.
    fn constants(&mut self, path: &[Text], values: &[Spot]) -> List<Id> {
        let layouts = layouts_at(self.runnable, self.input_layout, path);
        let normalized = |value: Json<'_>| -> Vec<Document<'static>> {
            layouts
                .iter()
                .filter_map(|layout| {
                    normalize(self.runnable, *layout, value, &Suggestions::default()).changed
                })
                .collect()
        };
        let changed: Vec<_> = values.iter().flat_map(|value| normalized(value.json())).collect();
        self.tables
            .constant_set(values.iter().map(Spot::json).chain(changed.iter().map(Document::root)).collect())
    }

    fn intern(&mut self, nodes: Expression) -> Id {
        let Expressions { rows, ids } = &mut *self.expressions;
        *ids.entry(nodes).or_insert_with_key(|nodes| push(rows, nodes.clone()))
    }
}

/// Who must review a call, and a digest of those reviewers and of `condition`. Calls that a host has stored
/// hold these digests, so changing what is hashed changes the stored format.
fn review(condition: String, reviewers: Option<&Reviewers>, facts: List<rows::FactPart>) -> rows::Review {
    let reviewers =
        reviewers.map(|Reviewers { count, permission, requester, amend, remember }| rows::ReviewerRule {
            count: *count,
            permission: permission.clone().map(Text::Owned),
            requester: *requester != Requester::Barred,
            requester_only: *requester == Requester::Only,
            amend: sorted(amend),
            remember: remember.as_ref().map(|remember| (sorted(&remember.by), remember.nanos())),
        });
    let who = reviewers.as_ref().map(|rule| {
        let requester = if rule.requester_only { json!("only") } else { json!(rule.requester) };
        (rule.count, &rule.permission, requester, &rule.amend)
    });
    let hashed = match reviewers.as_ref().and_then(|rule| rule.remember.as_ref()) {
        Some(remember) => json!([condition, who, remember]),
        None => json!([condition, who]),
    };
    rows::Review { condition: digest(&hashed.to_string()), reviewers, facts }
}

fn sorted(names: &[String]) -> List<Text> {
    names.iter().cloned().map(Text::Owned).collect::<BTreeSet<_>>().into_iter().collect()
}

pub(super) fn digest(text: &str) -> Text {
    sha256(text)[..32].to_owned().into()
}

//! Rules and records as a reviewer reads them.

use aicf_codegen::__private::resolve::{self, Capability, Condition, FieldTest};
use aicf_codegen::__private::{Spot, reads_whole_list};
use aicf_core::tables::Comparison;
use aicf_core::text::backticked;
use aicf_runtime::AutonomyTier;
use serde::Serialize;

/// One capability's whole policy: its own rules and records, then those of its shared policies.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PolicyView<'b> {
    /// The capability.
    pub capability_id: &'b str,
    /// Whether every commit or invocation needs approval.
    pub approval_required: bool,
    /// Who may give the approval that `approval_required` asks for. `None` if anyone may.
    pub reviewers: Option<String>,
    /// Its `policy.max_autonomy_tier`.
    pub max_autonomy_tier: Option<AutonomyTier>,
    /// The rules that deny a call.
    pub deny_if: Vec<RuleView<'b>>,
    /// The rules that hold a call for approval.
    pub approval_required_if: Vec<RuleView<'b>>,
    /// The rules with `mode: shadow`, which only say in events what they would have done.
    pub shadow: Vec<RuleView<'b>>,
    /// How long a call may wait for approval: a duration, or `never` for no deadline.
    pub expires_after: &'b str,
    /// The declared facts, by the names that a request gives them.
    pub facts: Vec<String>,
    /// What a call leaves in history.
    pub records: Vec<RecordView<'b>>,
}

/// One rule.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RuleView<'b> {
    /// Its name, with its shared policy's id in front if it has one.
    pub rule: &'b str,
    /// Why it exists.
    pub reason: &'b str,
    /// Its condition on one line.
    pub condition: String,
    /// Whether it reads every entry of a window of history, and so denies once that has over 100,000.
    pub reads_whole_list: bool,
    /// What happens to a call when the condition cannot be decided: the rule's `missing_behavior`, or its
    /// default.
    pub missing_behavior: &'static str,
    /// Who may approve a call that this rule holds. `None` if anyone may.
    pub reviewers: Option<String>,
    /// The shared policy that it comes from.
    pub policy: Option<&'b str>,
    /// The file that it comes from.
    pub file: &'b str,
}

/// One record.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RecordView<'b> {
    /// Its name.
    pub name: &'b str,
    /// `before` or `after`.
    pub moment: &'static str,
    /// Its value on one line.
    pub value: String,
    /// As for a rule.
    #[serde(rename = "readsWholeList")]
    pub reads_whole_list: bool,
    /// The scopes that it is written to.
    pub scopes: Vec<&'static str>,
    /// The shared policy that it comes from.
    pub policy: Option<&'b str>,
    /// The file that it comes from.
    pub file: &'b str,
}

impl<'b> PolicyView<'b> {
    pub(super) fn of(capability: &'b Capability) -> Self {
        let policy = &capability.whole_policy;
        let record = |moment, record: &'b resolve::Record| RecordView {
            name: &record.name,
            moment,
            value: record.value_text(),
            reads_whole_list: record.expressions().into_iter().any(reads_whole_list),
            scopes: record.lists.iter().map(|list| policy.lists[*list as usize].scope.as_str()).collect(),
            policy: record.owner.as_deref(),
            file: &record.spot.file.relative,
        };
        let before = policy.before.iter().map(|written| record("before", written));
        Self {
            capability_id: &capability.id,
            approval_required: capability.policy.approval_required,
            reviewers: capability.policy.reviewers.as_ref().map(ToString::to_string),
            max_autonomy_tier: capability.policy.max_autonomy_tier,
            deny_if: policy.deny_if.iter().map(RuleView::of).collect(),
            approval_required_if: policy.approval_required_if.iter().map(RuleView::of).collect(),
            shadow: policy.shadow.iter().map(|(_, rule)| RuleView::of(rule)).collect(),
            expires_after: capability.policy.expires_after.as_deref().unwrap_or("7d"),
            facts: policy
                .facts
                .iter()
                .filter(|fact| !fact.is_attribute)
                .map(resolve::Fact::full_name)
                .collect(),
            records: before.chain(policy.after.iter().map(|written| record("after", written))).collect(),
        }
    }
}

impl<'b> RuleView<'b> {
    pub(super) fn of(rule: &'b resolve::Rule) -> Self {
        Self {
            rule: &rule.name,
            reason: &rule.reason,
            condition: rule.condition_text(),
            reads_whole_list: rule.when().is_some_and(reads_whole_list),
            missing_behavior: rule.missing.as_str(),
            reviewers: rule.reviewers.as_ref().map(ToString::to_string),
            policy: rule.owner.as_deref(),
            file: &rule.spot.file.relative,
        }
    }
}

/// What sets `rule` off, as the words before a piece of code, the code, and the words after it.
pub(crate) fn trigger(rule: &resolve::Rule) -> [String; 3] {
    let field = match &rule.condition {
        Condition::Flag => return ["the host reports ".to_owned(), rule.name.clone(), String::new()],
        Condition::When(typed) => return [String::new(), typed.one_line(), String::new()],
        Condition::Field(field) => field,
    };
    // A reviewer needs every value, so none is left out for length.
    let listed =
        |values: &[Spot]| values.iter().map(|value| value.json().to_text()).collect::<Vec<_>>().join(", ");
    let test = match &field.test {
        FieldTest::Exists => "given".to_owned(),
        FieldTest::Compare(bound, limit) => format!("{} {limit}", bound.in_words()),
        FieldTest::ByValue(_, Comparison::Order(bound), values) => {
            format!("{} {}", bound.in_words(), listed(values))
        }
        FieldTest::In(values) | FieldTest::ByValue(_, Comparison::Equal, values) if values.len() == 1 => {
            listed(values)
        }
        FieldTest::In(values) | FieldTest::ByValue(_, Comparison::Equal, values) => {
            format!("one of {}", listed(values))
        }
        FieldTest::NotIn(values) | FieldTest::ByValue(_, Comparison::NotEqual, values)
            if values.len() == 1 =>
        {
            format!("not {}", listed(values))
        }
        FieldTest::NotIn(values) | FieldTest::ByValue(_, Comparison::NotEqual, values) => {
            format!("none of {}", listed(values))
        }
    };
    [String::new(), field.path.join("."), format!(" is {test}")]
}

/// The result of `trigger` as one line, such as "`amount` is more than 100".
pub(crate) fn trigger_line(rule: &resolve::Rule) -> String {
    let [before, code, after] = trigger(rule);
    if rule.when().is_some() { format!("`{code}`") } else { format!("{before}{}{after}", backticked(&code)) }
}

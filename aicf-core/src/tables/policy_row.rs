//! One capability's whole policy: its own rules and records, then those of its shared policies.

use super::{Id, List, Shape, Text};
use crate::text::named_enum;

#[derive(Clone, Debug)]
pub struct PolicyRow {
    pub deny_if: List<RuleRow>,
    pub approval_required_if: List<RuleRow>,
    /// For `approval_required: true`.
    pub blanket: Review,
    /// A digest of the operation, the risk and the side effects, which an approval is given under.
    pub terms: Text,
    pub facts: List<DeclaredFact>,
    /// Each list that its rules and records read or write.
    pub lists: List<HistoryList>,
    pub before: List<Record>,
    pub after: List<Record>,
    pub reads_now: bool,
}

named_enum! {
    /// What a rule comes to when it is undecided, from the strictest to the most lenient.
    pub enum MissingBehavior {
        Deny = "deny",
        ApprovalRequired = "approval_required",
        Ignore = "ignore",
    }
}

#[derive(Clone, Debug)]
pub struct RuleRow {
    pub name: Text,
    pub reason: Text,
    pub trigger: Trigger,
    /// Whether the rule looks at a boolean fact of its own name. It does unless `facts` declares that name.
    pub reads_flag: bool,
    /// With the default already worked out.
    pub missing: MissingBehavior,
    /// Whether the manifest says `missing_behavior`.
    pub states_missing: bool,
    pub review: Review,
}

/// What sets a rule off. The ids are rows of the expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The boolean fact of the rule's name.
    Flag,
    Field(Id),
    When(Id),
}

/// How a need for approval is met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// A digest of the condition and the reviewers, which tells the need from every other.
    pub condition: Text,
    pub reviewers: Option<ReviewerRule>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewerRule {
    pub count: u32,
    pub permission: Option<Text>,
    pub requester: bool,
    pub amend: List<Text>,
}

#[derive(Clone, Debug)]
pub struct DeclaredFact {
    /// With its shared policy's id in front, if it has one.
    pub name: Text,
    pub shape: Shape,
    /// Whether it is an attribute of the caller, and so comes with the context.
    pub is_attribute: bool,
}

named_enum! {
    /// Whose history a list is.
    pub enum Scope {
        Conversation = "conversation",
        User = "user",
        Tenant = "tenant",
    }
}

#[derive(Clone, Debug)]
pub struct HistoryList {
    pub scope: Scope,
    pub name: Text,
    /// How far back the rules and the `before` records read it.
    pub read_before: Option<Reach>,
    /// How far back the `after` records do.
    pub read_after: Option<Reach>,
    /// How long a new entry must be kept: as far as anything in the bundle reads.
    pub retention: Reach,
}

/// A span of the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nanos(i64),
    Forever,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub value: RecordValue,
    /// The positions in [`PolicyRow::lists`] that it is written to.
    pub lists: List<Id>,
    pub reads_output: bool,
}

/// The ids are rows of the expressions.
#[derive(Clone, Debug)]
pub enum RecordValue {
    /// A scalar gives one entry, and a list gives one for each item.
    Scalars(Id),
    Mapping(List<(Text, Id)>),
}

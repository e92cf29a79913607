//! One capability's whole policy: its own rules and records, then those of its shared policies.

use super::{Id, List, Shape, Text};
use crate::text::named_enum;

#[derive(Clone, Debug)]
pub struct PolicyRow {
    pub deny_if: List<RuleRow>,
    pub approval_required_if: List<RuleRow>,
    /// The rules with `mode: shadow`, each with whether it would hold a call rather than deny it.
    pub shadow: List<(bool, RuleRow)>,
    /// The review that every call needs if the manifest says `approval_required: true`.
    pub blanket: Review,
    /// How many nanoseconds a call may wait for approval. With `None`, it may wait for ever.
    pub expires_after: Option<i64>,
    /// A digest of the capability's operation, risk tier and side effects. An approval is bound to this
    /// digest, so it does not hold once they change.
    pub terms: Text,
    pub facts: List<DeclaredFact>,
    /// Each history list, such as `tenant.refunds`, that the rules and records read or write.
    pub lists: List<HistoryList>,
    pub before: List<Record>,
    pub after: List<Record>,
    pub reads_now: bool,
    /// `idempotency.window` and `idempotency.lease`, in nanoseconds.
    pub window: i64,
    pub lease: i64,
    /// A digest of all that decides the capability's calls, and of no wording.
    pub digest: Text,
}

named_enum! {
    /// What happens to a call when a rule's condition cannot be evaluated, for example because an argument is
    /// absent. The variants go from the strictest to the most lenient.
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
    /// Whether the rule reads a boolean fact that the host supplies under the rule's name. It is false if a
    /// fact declared under `facts` has that name.
    pub reads_flag: bool,
    /// The rule's `missing_behavior`, or the default for the rule if the manifest states none.
    pub missing: MissingBehavior,
    /// Whether the manifest says `missing_behavior`.
    pub states_missing: bool,
    pub review: Review,
    /// Whether it comes from a shared policy.
    pub is_shared: bool,
    /// Whether it reads `caller.user_id` or `caller.tenant_id`.
    pub reads_identity: bool,
}

/// What makes a rule match a call. The ids are rows of `Tables::expressions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The rule has no condition, and matches if the host supplies `true` as the fact with the rule's name.
    Flag,
    Field(Id),
    When(Id),
}

/// One reason for which a call needs approval, and who may give that approval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// A digest of the condition and the reviewers, which identifies this reason among the others.
    pub condition: Text,
    pub reviewers: Option<ReviewerRule>,
    /// What the rule reads of the declared facts.
    pub facts: List<FactPart>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FactPart {
    /// As the rule writes it, such as `facts.order.total`.
    pub term: Text,
    /// A position in `PolicyRow::facts`.
    pub fact: Id,
    pub path: List<Text>,
    /// The paths below this part that may change without a new review. An empty path is the whole part.
    pub volatile: List<List<Text>>,
}

impl FactPart {
    /// In a volatile path, the step to each item of a list.
    pub const ANY_ITEM: &str = "[]";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewerRule {
    pub count: u32,
    pub permission: Option<Text>,
    pub requester: bool,
    pub requester_only: bool,
    pub amend: List<Text>,
    /// The arguments under `remember.by`, and `remember.for` in nanoseconds.
    pub remember: Option<(List<Text>, i64)>,
}

#[derive(Clone, Debug)]
pub struct DeclaredFact {
    /// The fact's name. If a shared policy declares the fact, that policy's id comes first.
    pub name: Text,
    pub shape: Shape,
    /// Whether it is an attribute of the caller, and so comes with the context.
    pub is_attribute: bool,
    /// The row of `Tables::masks` that says which parts of it an audit event shows.
    pub mask: Id,
    /// Whether shadow rules read it, and nothing else does.
    pub is_shadow: bool,
}

named_enum! {
    /// Whose history a list holds: `tenant.refunds` has the scope `Tenant`.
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
    /// How far back the rules and the `before` records read the list, or `None` if they do not read it.
    pub read_before: Option<Reach>,
    /// How far back the `after` records read the list, or `None` if they do not read it.
    pub read_after: Option<Reach>,
    /// How long a new entry must be kept: the furthest back that anything in the bundle reads the list.
    pub retention: Reach,
    /// Whether the capability uses it only for the sake of shadow rules.
    pub is_shadow: bool,
}

/// How far back from now a history list is read or kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Nanos(i64),
    Forever,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub value: RecordValue,
    /// The positions in [`PolicyRow::lists`] of the lists that the record is written to.
    pub lists: List<Id>,
    pub reads_output: bool,
}

/// What a record writes to history. The ids are rows of `Tables::expressions`.
#[derive(Clone, Debug)]
pub enum RecordValue {
    /// A scalar gives one entry, and a list gives one for each item.
    Scalars(Id),
    Mapping(List<(Text, Id)>),
}

impl PolicyRow {
    /// The rules that can hold a call. A `deny_if` rule does so when it is undecided, if its `missing_behavior` says so.
    pub fn holding_rules(&self) -> impl Iterator<Item = &RuleRow> {
        let holding = self.deny_if.iter().filter(|rule| rule.missing == MissingBehavior::ApprovalRequired);
        holding.chain(self.approval_required_if.iter())
    }
}

//! An approval, and what it covers.

use aicf_core::tables::PolicyRow;
use aicf_core::text::non_blank;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::amendment::Amender;
use super::need::Need;
use super::subject::{Subject, digest_of, keyed};
use super::version::deserialize_known;
use super::version_1;
use crate::policy::Reason;
use crate::serde_object::stored_fields;

/// The reviewers' consent to exactly one call. [`PendingCall::approve`](super::PendingCall::approve) returns
/// it once every rule that holds the call has enough reviewers.
///
/// It carries a digest of that call, not a signature: whoever can write to the host's store can
/// approve. It serializes, so that approving and resuming can happen in different processes.
///
/// ```
/// use aicf_runtime::{Context, PendingCall, ReviewError};
///
/// fn review(pending: &mut PendingCall, reviewer: &Context) -> Result<(), ReviewError> {
///     match pending.approve(reviewer)? {
///         Some(approval) => println!("approved by {}", approval.reviewers().join(" and ")),
///         None => println!("it needs another reviewer"),
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Approval(Box<StoredApproval>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct StoredApproval {
    format_version: u64,
    id: String,
    digest: String,
    /// The names of the rules that the reviewers were shown. `None` stands for `approval_required: true`.
    rules: Vec<Option<String>>,
    deadline: Option<u64>,
    /// The fields that format version 2 added. An approval stored by version 1 has `None`.
    review: Option<Reviewed>,
}

stored_fields!(StoredApproval { format_version, id, digest, rules, deadline, review; unless Option::is_none });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reviewed {
    /// A digest of the capability's operation, risk and side effects when the call became pending. It is
    /// `None` for a call that was stored in format version 1.
    pub terms: Option<String>,
    /// For each rule that the reviewers were shown, a digest of its condition and its `reviewers`.
    pub conditions: Vec<String>,
    pub reviewers: Vec<String>,
    pub amended: bool,
    pub conversation_id: Option<String>,
    /// For each of those rules, a digest of the facts that it held the call on. Version 3 added this and `amenders`.
    pub grounds: Vec<String>,
    pub amenders: Vec<Amender>,
}

stored_fields!(Reviewed { terms, conditions, reviewers, amended, conversation_id, grounds; unless Vec::is_empty => or Vec::new(), amenders; unless Vec::is_empty => or Vec::new() });

impl Approval {
    /// `format_version` is that of the pending call.
    pub(super) fn new(
        format_version: u64,
        id: &str,
        call: &Subject,
        needs: &[Need],
        deadline: Option<u64>,
        review: Reviewed,
    ) -> Self {
        let mut stored = StoredApproval {
            format_version,
            id: id.to_owned(),
            digest: String::new(),
            rules: needs.iter().map(|need| need.rule.clone()).collect(),
            deadline,
            review: Some(review),
        };
        stored.digest = stored.digest_for(call);
        Self(Box::new(stored))
    }

    /// The id that the [`Claim`](crate::Claim) marks as used. It is the pending call's id, except in an
    /// approval of format version 1, where the host chose it.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The SHA-256, in hex, of the call that it approves.
    pub fn digest(&self) -> &str {
        &self.0.digest
    }

    /// The users who approved. Version 1 did not keep them.
    pub fn reviewers(&self) -> &[String] {
        self.0.review.as_ref().map_or(&[], |review| &review.reviewers)
    }

    /// Whether a reviewer changed the arguments.
    pub fn is_amended(&self) -> bool {
        self.0.review.as_ref().is_some_and(|review| review.amended)
    }

    pub(crate) fn deadline(&self) -> Option<u64> {
        self.0.deadline
    }

    /// The review, unless the call dates from version 1, which knew no terms, conditions or conversation.
    fn full_review(&self) -> Option<&Reviewed> {
        self.0.review.as_ref().filter(|review| review.terms.is_some())
    }

    /// The conversation that the call was made in. `Some(None)` means that it had none, and `None` that the
    /// call is of format version 1, which did not store it.
    pub(crate) fn conversation(&self) -> Option<Option<&str>> {
        self.full_review().map(|review| review.conversation_id.as_deref())
    }

    /// Whether this approval can belong to the pending call `id`. In format version 1 the host chose an
    /// approval's id, so such an approval fits any `id`.
    pub(super) fn fits_id(&self, id: &str) -> bool {
        self.0.review.is_none() || self.id() == id
    }

    pub(crate) fn is_for(&self, call: &Subject) -> bool {
        non_blank(&self.0.id).is_some() && self.0.digest_for(call) == self.0.digest
    }

    /// Whether the capability's operation, risk and side effects, and every rule that the reviewers were
    /// shown, are unchanged in `policy`.
    pub(crate) fn was_given_under(&self, policy: &PolicyRow) -> bool {
        let Some(review) = self.full_review() else { return true };
        let rules = policy.deny_if.iter().chain(policy.approval_required_if.iter());
        let current = rules.map(|rule| &rule.review).chain([&policy.blanket]);
        review.terms.as_deref() == Some(&*policy.terms)
            && review.conditions.iter().all(|shown| current.clone().any(|review| review.condition == *shown))
    }

    pub(crate) fn amenders(&self) -> &[Amender] {
        self.0.review.as_ref().map_or(&[], |review| &review.amenders)
    }

    /// Whether the reviewers saw the facts that `need` has today. `secret` is the one that concealed the call.
    pub(crate) fn has_grounds_of(&self, need: &Need, secret: Option<&str>) -> bool {
        let shown = self.0.review.as_ref().map_or(&[][..], |review| &review.grounds);
        let today = need
            .grounds
            .iter()
            .flat_map(|plain| [Some(plain.clone()), secret.map(|secret| keyed(secret, self.id(), plain))]);
        shown.is_empty() || today.flatten().any(|grounds| shown.contains(&grounds))
    }

    /// Whether the reviewers were shown `need`.
    pub(crate) fn covers(&self, need: &Reason<'_>, policy: &PolicyRow) -> bool {
        let Some(review) = self.full_review() else { return version_1::covers(&self.0.rules, need, policy) };
        need.review()
            .is_some_and(|required| review.conditions.iter().any(|shown| *shown == required.condition))
    }
}

impl Serialize for Approval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Approval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_known(deserializer).map(Self)
    }
}

impl StoredApproval {
    fn digest_for(&self, call: &Subject) -> String {
        let of_call = call.digest(&self.rules, self.deadline);
        match &self.review {
            None => of_call,
            Some(Reviewed { terms, conditions, reviewers, amended, conversation_id, grounds, amenders }) => {
                let of_review =
                    digest_of(&(of_call, &self.id, terms, conditions, reviewers, amended, conversation_id));
                if self.format_version < 3 { of_review } else { digest_of(&(of_review, grounds, amenders)) }
            }
        }
    }
}

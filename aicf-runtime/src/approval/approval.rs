//! An approval, and what it covers.

use aicf_core::tables::PolicyRow;
use aicf_core::text::non_blank;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::need::Need;
use super::subject::{Subject, digest_of};
use super::version::{FORMAT_VERSION, deserialize_known};
use super::version_1;
use crate::policy::Reason;
use crate::serde_object::stored_fields;

/// The reviewers' yes to exactly one call, which [`PendingCall::approve`](super::PendingCall::approve)
/// gives once every need is met.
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
    /// The rules that were shown; `None` is the blanket `approval_required`.
    rules: Vec<Option<String>>,
    deadline: Option<u64>,
    /// All that version 2 added.
    review: Option<Reviewed>,
}

stored_fields!(StoredApproval { format_version, id, digest, rules, deadline, review; unless Option::is_none });

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reviewed {
    /// The capability's terms at the time, or `None` for a call that version 1 stored.
    pub terms: Option<String>,
    /// The condition of each need that was shown.
    pub conditions: Vec<String>,
    pub reviewers: Vec<String>,
    pub amended: bool,
    pub conversation_id: Option<String>,
}

stored_fields!(Reviewed { terms, conditions, reviewers, amended, conversation_id });

impl Approval {
    pub(super) fn new(
        id: &str,
        call: &Subject,
        needs: &[Need],
        deadline: Option<u64>,
        review: Reviewed,
    ) -> Self {
        let mut stored = StoredApproval {
            format_version: FORMAT_VERSION,
            id: id.to_owned(),
            digest: String::new(),
            rules: needs.iter().map(|need| need.rule.clone()).collect(),
            deadline,
            review: Some(review),
        };
        stored.digest = stored.digest_for(call);
        Self(Box::new(stored))
    }

    /// What the [`Claim`](crate::Claim) spends: the pending call's id, or in version 1 the host's own.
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

    /// The conversation that the call was made in, if that is known.
    pub(crate) fn conversation(&self) -> Option<Option<&str>> {
        self.full_review().map(|review| review.conversation_id.as_deref())
    }

    /// Whether it may be of the stored call `id`. Version 1's has an id of the host's own.
    pub(super) fn fits_id(&self, id: &str) -> bool {
        self.0.review.is_none() || self.id() == id
    }

    pub(crate) fn is_for(&self, call: &Subject) -> bool {
        non_blank(&self.0.id).is_some() && self.0.digest_for(call) == self.0.digest
    }

    /// Whether the capability's terms, and every rule that was shown, are still what they were.
    pub(crate) fn was_given_under(&self, policy: &PolicyRow) -> bool {
        let Some(review) = self.full_review() else { return true };
        let rules = policy.deny_if.iter().chain(policy.approval_required_if.iter());
        let current = rules.map(|rule| &rule.review).chain([&policy.blanket]);
        review.terms.as_deref() == Some(&*policy.terms)
            && review.conditions.iter().all(|shown| current.clone().any(|review| review.condition == *shown))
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
            Some(Reviewed { terms, conditions, reviewers, amended, conversation_id }) => {
                digest_of(&(of_call, &self.id, terms, conditions, reviewers, amended, conversation_id))
            }
        }
    }
}

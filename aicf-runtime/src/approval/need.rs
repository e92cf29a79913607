//! One reason why a call waits, and who can lift it.

use std::ops::Not;

use aicf_core::json::Json;

use super::review_error::Unqualified;
use super::shown_fact::{self, ShownFact};
use super::subject::digest_of;
use crate::context::Context;
use crate::debug_fields::debug_fields;
use crate::policy::Reason;
use crate::serde_object::stored_fields;

/// One reason why a call needs approval.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The rule's name, or `None` for the manifest's blanket `approval_required`.
    pub rule: Option<String>,
    /// The rule's `reason`.
    pub reason: String,
    /// The reason that the host's fact gave. It is for the reviewer, and never reaches a model.
    pub detail: Option<String>,
    /// Who may approve. With `None`, any one person who has the capability's permissions may, the requester too.
    pub reviewers: Option<Reviewers>,
    /// The users who have approved so far.
    pub approved_by: Vec<String>,
    /// The parts of facts that the rule names. If one has another value on resuming, the call pends again.
    pub facts: Vec<ShownFact>,
    /// Whether the rule holds the call because it could not be evaluated.
    pub undecided: bool,
    /// A digest of the condition, `facts` and `undecided`. Calls of format versions 1 and 2 have none.
    pub(super) grounds: Option<String>,
    /// A digest of the rule's condition and reviewers. Calls stored in format version 1 have none.
    pub(super) condition: Option<String>,
}

stored_fields!(Need { rule, reason, detail, reviewers, approved_by => or Vec::new(), facts; unless Vec::is_empty => or Vec::new(), undecided; unless Not::not => or false, grounds; unless Option::is_none, condition });

/// A manifest's `reviewers`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reviewers {
    /// How many different people must approve.
    pub count: u32,
    /// The permission that each reviewer must have. With `None`, they need all of the capability's.
    pub permission: Option<String>,
    /// Whether the user who made the call may be one of its reviewers.
    pub requester: bool,
    /// Whether nobody but that user may.
    pub requester_only: bool,
    /// The arguments that a reviewer may change, as dotted paths.
    pub amend: Vec<String>,
    /// Whether a reviewer may have the approval remembered.
    pub may_remember: bool,
}

stored_fields!(Reviewers { count, permission, requester, requester_only; unless Not::not => or false, amend, may_remember; unless Not::not => or false });

/// What a reviewer has to do with the call, as one need sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Requester,
    /// They amended the call before it had this need.
    Amender,
    Other,
}

impl Need {
    /// `facts` are the values of the call's declared facts.
    pub(crate) fn of(reason: &Reason<'_>, facts: &[Option<Json<'_>>]) -> Self {
        let review = reason.review();
        let condition = review.map(|review| review.condition.to_string());
        let parts = review.iter().flat_map(|review| review.facts.iter());
        let (facts, compared): (_, Vec<_>) = parts.map(|part| shown_fact::read(part, facts)).unzip();
        let reviewers = review.and_then(|review| review.reviewers.as_ref()).map(|rule| Reviewers {
            count: rule.count,
            permission: rule.permission.as_deref().map(str::to_owned),
            requester: rule.requester,
            requester_only: rule.requester_only,
            amend: rule.amend.iter().map(ToString::to_string).collect(),
            may_remember: rule.remember.is_some(),
        });
        Self {
            rule: reason.rule().map(str::to_owned),
            reason: reason.manifest_text().to_owned(),
            detail: reason.detail().map(str::to_owned),
            reviewers,
            approved_by: Vec::new(),
            facts,
            undecided: reason.is_undecided(),
            grounds: Some(digest_of(&(&condition, reason.is_undecided(), compared))),
            condition,
        }
    }

    #[doc(hidden)]
    pub fn condition(&self) -> Option<&str> {
        self.condition.as_deref()
    }

    /// Whether enough people have approved.
    pub fn is_met(&self) -> bool {
        self.approved_by.len() >= self.reviewers.as_ref().map_or(1, |reviewers| reviewers.count as usize)
    }

    /// Whether `reviewer` may approve this need. `permissions` are the capability's.
    pub(super) fn admits(
        &self,
        reviewer: &Context,
        role: Role,
        permissions: &[String],
    ) -> Result<(), Unqualified> {
        let rule = self.reviewers.as_ref();
        if role != Role::Requester && rule.is_some_and(|rule| rule.requester_only) {
            return Err(Unqualified::NotRequester);
        }
        if role != Role::Other && rule.is_some_and(|rule| !rule.requester) {
            return Err(Unqualified::Requester);
        }
        let required =
            rule.and_then(|rule| rule.permission.as_ref()).map_or(permissions, std::slice::from_ref);
        if required.iter().all(|permission| reviewer.has_permission(permission)) {
            Ok(())
        } else {
            Err(Unqualified::MissingPermission)
        }
    }
}

// `Debug` leaves out the fact's reason and the facts.
debug_fields!(Need, |need| { rule: need.rule, reviewers: need.reviewers, approved_by: need.approved_by });

//! One reason why a call waits, and who can lift it.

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
    /// Who may approve. With `None`, any one person may, the requester too.
    pub reviewers: Option<Reviewers>,
    /// The users who have approved so far.
    pub approved_by: Vec<String>,
    /// A digest of the rule's condition and reviewers. Calls stored in format version 1 have none.
    pub(super) condition: Option<String>,
}

stored_fields!(Need { rule, reason, detail, reviewers, approved_by => or Vec::new(), condition });

/// A manifest's `reviewers`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reviewers {
    /// How many different people must approve.
    pub count: u32,
    /// The permission that each reviewer must have.
    pub permission: Option<String>,
    /// Whether the user who made the call may be one of its reviewers.
    pub requester: bool,
    /// The top-level arguments that a reviewer may change.
    pub amend: Vec<String>,
}

stored_fields!(Reviewers { count, permission, requester, amend });

impl Need {
    pub(crate) fn of(reason: &Reason<'_>) -> Self {
        let review = reason.review();
        let reviewers = review.and_then(|review| review.reviewers.as_ref()).map(|rule| Reviewers {
            count: rule.count,
            permission: rule.permission.as_deref().map(str::to_owned),
            requester: rule.requester,
            amend: rule.amend.iter().map(ToString::to_string).collect(),
        });
        Self {
            rule: reason.rule().map(str::to_owned),
            reason: reason.manifest_text().to_owned(),
            detail: reason.detail().map(str::to_owned),
            reviewers,
            approved_by: Vec::new(),
            condition: review.map(|review| review.condition.to_string()),
        }
    }

    /// Whether enough people have approved.
    pub fn is_met(&self) -> bool {
        self.approved_by.len() >= self.reviewers.as_ref().map_or(1, |reviewers| reviewers.count as usize)
    }

    pub(super) fn is_for(&self, reviewer: &Context, is_requester: bool) -> bool {
        self.reviewers.as_ref().is_none_or(|rule| {
            let has_permission =
                rule.permission.as_ref().is_none_or(|permission| reviewer.has_permission(permission));
            has_permission && (rule.requester || !is_requester)
        })
    }
}

// `Debug` leaves out the fact's reason.
debug_fields!(Need, |need| { rule: need.rule, reviewers: need.reviewers, approved_by: need.approved_by });

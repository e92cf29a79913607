//! Why a review did not count.

use std::error::Error;
use std::fmt;

use aicf_core::text::backticked;

use crate::arguments::Refusal;
use crate::debug_fields::debug_fields;
use crate::handler_error::HandlerError;

/// The kind of a [`ReviewError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReviewErrorKind {
    /// The reviewer's context has no user.
    NoUser,
    /// The call has a tenant, and the reviewer is not in it.
    OtherTenant,
    /// This reviewer has approved the call before.
    AlreadyApproved,
    /// No need that is still open admits the reviewer. [`ReviewError::code`] says why.
    NotQualified,
    /// The amendment changes a property that `amend` does not list, or the host gave the idempotency key.
    NotAmendable,
    /// The amended arguments are not valid. [`ReviewError::refusal`] says why.
    InvalidArguments,
    /// The capability is gone, or has another version.
    CapabilityChanged,
    /// The [`Claim`](crate::Claim) failed, as it does for a call that has run or was rejected.
    NotClaimed,
}

/// Why a need does not admit a reviewer.
#[derive(Clone, Copy)]
pub(crate) enum Unqualified {
    Requester,
    NotRequester,
    MissingPermission,
}

/// A review that was refused. The call stays as it was.
pub struct ReviewError {
    kind: ReviewErrorKind,
    unqualified: Option<Unqualified>,
    /// The argument that an amendment may not change.
    property: Option<String>,
    refusal: Option<Refusal>,
    claim_error: Option<HandlerError>,
}

impl ReviewError {
    pub(crate) fn invalid(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal), ..ReviewErrorKind::InvalidArguments.into() }
    }

    pub(crate) fn not_claimed(error: HandlerError) -> Self {
        Self { claim_error: Some(error), ..ReviewErrorKind::NotClaimed.into() }
    }

    pub(crate) fn unqualified(cause: Unqualified) -> Self {
        Self { unqualified: Some(cause), ..ReviewErrorKind::NotQualified.into() }
    }

    pub(crate) fn not_amendable(property: String) -> Self {
        Self { property: Some(property), ..ReviewErrorKind::NotAmendable.into() }
    }

    /// The cause as a scenario's `reasons` name it, such as `missing_permission`.
    pub fn code(&self) -> &'static str {
        self.wording().0
    }

    /// The code, and a sentence.
    fn wording(&self) -> (&'static str, &'static str) {
        use ReviewErrorKind as Kind;
        match (self.kind, self.unqualified) {
            (Kind::NoUser, _) => ("no_user", "a reviewer needs a user"),
            (Kind::OtherTenant, _) => ("other_tenant", "the reviewer is not in the call's tenant"),
            (Kind::AlreadyApproved, _) => ("already_approved", "this reviewer has approved the call already"),
            (_, Some(Unqualified::Requester)) => {
                ("requester", "whoever made or amended the call may not approve it")
            }
            (_, Some(Unqualified::NotRequester)) => {
                ("not_requester", "only the user who made the call may review it")
            }
            (Kind::NotQualified, _) => {
                ("missing_permission", "the reviewer lacks a permission that the review needs")
            }
            (Kind::NotAmendable, _) => {
                ("not_amendable", "the amendment changes what a reviewer may not change")
            }
            (Kind::InvalidArguments, _) => ("invalid_arguments", "the amended arguments are not valid"),
            (Kind::CapabilityChanged, _) => {
                ("capability_changed", "the call's capability is gone, or has another version")
            }
            (Kind::NotClaimed, _) => {
                ("not_claimed", "the call could not be claimed; it may have run or been rejected")
            }
        }
    }

    /// What kind of refusal it is.
    pub fn kind(&self) -> ReviewErrorKind {
        self.kind
    }

    /// What is wrong with the amended arguments.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }
}

impl From<ReviewErrorKind> for ReviewError {
    fn from(kind: ReviewErrorKind) -> Self {
        Self { kind, unqualified: None, property: None, refusal: None, claim_error: None }
    }
}

impl fmt::Display for ReviewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.wording().1)?;
        self.property.iter().try_for_each(|property| write!(f, ": {}", backticked(property)))
    }
}

// `Debug` leaves out the refusal, which quotes arguments.
debug_fields!(ReviewError, |error| { kind: error.kind });

impl Error for ReviewError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.claim_error.as_ref()?.cause()?)
    }
}

//! Why a review did not count.

use std::error::Error;
use std::fmt;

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
    /// The reviewer lacks the permission, or is the requester, for every need that is still open.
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

/// A review that was refused. The call stays as it was.
pub struct ReviewError {
    kind: ReviewErrorKind,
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
        Self { kind, refusal: None, claim_error: None }
    }
}

impl fmt::Display for ReviewError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ReviewErrorKind::NoUser => "a reviewer needs a user",
            ReviewErrorKind::OtherTenant => "the reviewer is not in the call's tenant",
            ReviewErrorKind::AlreadyApproved => "this reviewer has approved the call already",
            ReviewErrorKind::NotQualified => "the call waits for nothing that this reviewer may approve",
            ReviewErrorKind::NotAmendable => "the amendment changes what a reviewer may not change",
            ReviewErrorKind::InvalidArguments => "the amended arguments are not valid",
            ReviewErrorKind::CapabilityChanged => "the call's capability is gone, or has another version",
            ReviewErrorKind::NotClaimed => "the call could not be claimed; it may have run or been rejected",
        })
    }
}

// `Debug` leaves out the refusal, which quotes arguments.
debug_fields!(ReviewError, |error| { kind: error.kind });

impl Error for ReviewError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.claim_error.as_ref()?.cause()?)
    }
}

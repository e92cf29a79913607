//! Why the inbox did not do what it was asked.

use std::error::Error;
use std::fmt;

use aicf_runtime::{HandlerError, ReviewError, ReviewErrorKind};

/// Why the inbox did not do what it was asked. The change that was asked for has not been made, except perhaps
/// after [`Self::Store`].
#[derive(Debug)]
#[non_exhaustive]
pub enum InboxError {
    /// This person may not give this review.
    Review(ReviewError),
    /// The journal has no call or grant with this id.
    NotFound,
    /// The call has started or ended already.
    NotWaiting,
    /// The call's deadline has passed.
    Expired,
    /// The call has come to wait for other reasons, or on other facts, since the reviewer was shown it.
    Outdated,
    /// No need that this approval counts for has `remember`.
    NotRememberable,
    /// With the amended arguments, the call would repeat another one.
    KeyConflict,
    /// Only a call whose outcome is unknown can be settled.
    NotUnknown,
    /// The call to adopt has run, or has been rejected or amended.
    Spent,
    /// The store failed. The change may have been made all the same, and asking again is safe.
    Store(HandlerError),
}

impl InboxError {
    /// The cause as a scenario's `reasons` name it, such as `expired`.
    pub fn code(&self) -> &'static str {
        self.wording().0
    }

    fn wording(&self) -> (&'static str, &'static str) {
        match self {
            Self::Review(error) => (error.code(), ""),
            Self::NotFound => ("not_found", "the journal has nothing with this id"),
            Self::NotWaiting => ("not_waiting", "the call has started or ended already"),
            Self::Expired => ("expired", "the call's deadline has passed"),
            Self::Outdated => ("outdated", "the call has changed since it was shown; look at it again"),
            Self::NotRememberable => ("not_rememberable", "this approval cannot be remembered"),
            Self::KeyConflict => ("key_conflict", "with these arguments the call would repeat another one"),
            Self::NotUnknown => ("not_unknown", "the call's outcome is not unknown"),
            Self::Spent => ("spent", "the call has run, or has been rejected or amended"),
            Self::Store(_) => ("journal_unavailable", "the journal's store failed"),
        }
    }
}

impl fmt::Display for InboxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Review(error) => error.fmt(f),
            _ => f.write_str(self.wording().1),
        }
    }
}

impl Error for InboxError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        let Self::Store(error) = self else { return None };
        Some(error.cause()?)
    }
}

impl From<HandlerError> for InboxError {
    fn from(error: HandlerError) -> Self {
        Self::Store(error)
    }
}

impl From<ReviewError> for InboxError {
    fn from(error: ReviewError) -> Self {
        Self::Review(error)
    }
}

impl From<ReviewErrorKind> for InboxError {
    fn from(kind: ReviewErrorKind) -> Self {
        Self::Review(kind.into())
    }
}

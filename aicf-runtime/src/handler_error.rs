//! Failures of the host's own code.

use std::error::Error;
use std::fmt;

/// A failure of the host's own code. `?` makes one of any error that is `Send` and `Sync`, an
/// `anyhow::Error` and a `Box<dyn Error + Send + Sync>` included.
///
/// The cause is for the host. The model learns only that the call failed, unless the error has text
/// that is marked as meant for it.
///
/// ```
/// use aicf_runtime::HandlerError;
///
/// let private = HandlerError::new("connection to db-3 refused");
/// assert_eq!(private.model_message(), None);
///
/// let public = HandlerError::for_model("There is no ticket TCK-9.").caused_by("0 rows");
/// assert_eq!(public.model_message(), Some("There is no ticket TCK-9."));
/// ```
#[derive(Debug)]
pub struct HandlerError {
    cause: Option<Box<dyn Error + Send + Sync>>,
    model_message: Option<String>,
    extent: Extent,
}

/// What an error says of how far the action got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Extent {
    Unstated,
    NoEffect,
    Done,
    Panicked,
}

impl HandlerError {
    /// An error that only the host sees.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { cause: Some(cause.into()), model_message: None, extent: Extent::Unstated }
    }

    /// An error whose text the model is told.
    pub fn for_model(message: impl Into<String>) -> Self {
        Self { cause: None, model_message: Some(message.into()), extent: Extent::Unstated }
    }

    /// Sets the cause, which only the host sees.
    #[must_use]
    pub fn caused_by(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    /// States that the handler certainly changed nothing, so that the call's `before` records are removed
    /// from history and count against no budget. Do not use it for a timeout, where the action may have
    /// happened.
    #[must_use]
    pub fn without_effect(self) -> Self {
        Self { extent: Extent::NoEffect, ..self }
    }

    /// Whether it was marked with [`Self::without_effect`].
    pub fn had_no_effect(&self) -> bool {
        self.extent == Extent::NoEffect
    }

    /// States that the action was carried out, and only its result could not be read. The outcome is then
    /// `InvalidOutput`: the model hears that the action ran, and a journal does not let the call be retried.
    #[must_use]
    pub fn after_effect(self) -> Self {
        Self { extent: Extent::Done, ..self }
    }

    pub(crate) fn is_after_effect(&self) -> bool {
        self.extent == Extent::Done
    }

    #[doc(hidden)]
    pub fn of_panic(message: &str) -> Self {
        Self { extent: Extent::Panicked, ..Self::new(format!("panicked: {message}")) }
    }

    /// Whether the host's code panicked, so that nothing says how far it got.
    pub fn is_panic(&self) -> bool {
        self.extent == Extent::Panicked
    }

    /// The underlying error.
    pub fn cause(&self) -> Option<&(dyn Error + Send + Sync + 'static)> {
        self.cause.as_deref()
    }

    /// The text that is meant for the model.
    pub fn model_message(&self) -> Option<&str> {
        self.model_message.as_deref()
    }
}

impl<E: Into<Box<dyn Error + Send + Sync>>> From<E> for HandlerError {
    fn from(cause: E) -> Self {
        Self::new(cause)
    }
}

/// For the host: the text for the model, and the cause.
impl fmt::Display for HandlerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.model_message(), self.cause()) {
            (Some(message), Some(cause)) => write!(f, "{message} ({cause})"),
            (None, Some(cause)) => write!(f, "{cause}"),
            (message, None) => f.write_str(message.unwrap_or_default()),
        }
    }
}

//! What a host implements, and what generated code implements to tie it to the tables.

use std::error::Error;
use std::fmt;

use super::{Allowed, Proposed, Run};
use crate::call::{Refusal, read_text};
use crate::catalog::{CapabilityInfo, Catalog};
use crate::json::{Builder, Scratch};
use crate::policy::{Fact, Options};
use crate::typed::{Decode, Encode};

/// A bundle of capabilities. Its generated `Input` enum stands for it.
pub trait Bundle: 'static {
    #[doc(hidden)]
    fn catalog() -> &'static Catalog;
}

/// A bundle all of whose handlers `H` implements. The generated `Handlers` trait implies it.
pub trait Route<H>: Bundle {
    /// How to run the capability at `position`. A disabled one has no handler.
    #[doc(hidden)]
    fn route(position: usize) -> Option<Run<H>>;
}

/// The generated marker type of one capability, which ties its types to its manifest.
pub trait Capability: Sized + 'static {
    /// The id in the manifest.
    const ID: &'static str;
    #[doc(hidden)]
    const POSITION: usize;

    /// The bundle that it belongs to.
    type Bundle: Bundle;
    /// Its arguments.
    type Input: Decode + Encode + Send + Sync + 'static;
    /// What its handler returns.
    type Output: Encode + Send + Sync + 'static;
    /// The facts that its rules read, or [`NoFacts`].
    type Facts: Send;

    /// What its manifest says.
    fn info() -> &'static CapabilityInfo {
        &Self::Bundle::catalog().capabilities()[Self::POSITION]
    }

    /// Validates and decodes arguments. It authorizes nothing.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, or breaks the input schema.
    #[inline]
    fn parse(arguments: &str) -> Result<Self::Input, Refusal> {
        Self::Bundle::catalog().parse_with(Self::POSITION, arguments, Self::Input::decode)
    }
}

impl Catalog {
    #[inline]
    pub(crate) fn parse_with<T>(
        &self,
        position: usize,
        text: &str,
        decode: crate::registry::Decoder<T>,
    ) -> Result<T, Refusal> {
        let mut scratch = Scratch::new();
        self.read_valid(position, text, &mut scratch.0)?;
        let arguments = scratch.0.document.root();
        decode(arguments).map_err(|mismatch| Refusal::of_mismatch(mismatch, arguments))
    }

    fn read_valid<'s>(&self, position: usize, text: &'s str, out: &mut Builder<'s>) -> Result<(), Refusal> {
        read_text(out, text, Options::DEFAULT_MAX_ARGUMENT_BYTES)?;
        self.check_arguments(&self.capabilities()[position], &out.document)
    }
}

/// Does the work of the capability `C`. It is called only after an allowed decision.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no handler for `{C}`",
    label = "a handler is missing",
    note = "write `impl Handler<{C}> for {Self}` with an `async fn handle`"
)]
pub trait Handler<C: Capability>: Sync {
    /// Runs one call. Write it as an `async fn`.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The model is told only what [`HandlerError::for_model`] marks for it.
    fn handle(&self, call: Allowed<C>) -> impl Future<Output = Result<C::Output, HandlerError>> + Send;
}

/// Looks up the facts that the rules of `C` read. It is called for each decision, and so again when a
/// pending call resumes.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not supply the facts that the rules of `{C}` read",
    label = "a fact source is missing",
    note = "write `impl FactSource<{C}> for {Self}` with an `async fn facts`"
)]
pub trait FactSource<C: Capability>: Sync {
    /// Looks up the facts for one call, which is valid but not yet authorized. Write it as an `async fn`.
    ///
    /// # Errors
    ///
    /// Whatever went wrong. The call is then denied.
    fn facts(&self, call: &Proposed<C>) -> impl Future<Output = Result<C::Facts, HandlerError>> + Send;
}

/// The facts of a capability whose rules read none. It needs no [`FactSource`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoFacts;

/// A generated `Facts` struct.
pub trait FactSet {
    /// Each fact under the name of its rule.
    fn into_facts(self) -> Vec<(&'static str, Fact)>;
}

/// A failure of the host's own code. Any error converts into one with `?`.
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
}

impl HandlerError {
    /// An error that only the host sees.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { cause: Some(cause.into()), model_message: None }
    }

    /// An error whose text the model is told.
    pub fn for_model(message: impl Into<String>) -> Self {
        Self { cause: None, model_message: Some(message.into()) }
    }

    /// Sets the cause, which only the host sees.
    #[must_use]
    pub fn caused_by(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self { cause: Some(cause.into()), ..self }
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

impl<E: Error + Send + Sync + 'static> From<E> for HandlerError {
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

//! A response that arrives as events.

use std::marker::PhantomData;

use aicf_core::json::JsonSource;

use super::offered::Offered;
use super::response::{self, explain};
use super::turn::Turn;
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;
use crate::wire::stream::{Fold, echo_without_repeats};

/// Collects the events of one streamed response into the [`Turn`] that the unstreamed response would give.
/// Calls are available only from [`Stream::finish`], and only if the stream had a stop signal.
///
/// ```
/// use aicf_runtime::{Diagnostic, Toolset, Turn};
///
/// fn read<'c, B>(toolset: &Toolset<'c, B>, events: &[String]) -> Result<Turn<'c, B>, Diagnostic> {
///     let mut stream = toolset.stream();
///     for event in events {
///         let shown = stream.text().len();
///         stream.push(event)?;
///         print!("{}", &stream.text()[shown..]);
///     }
///     stream.finish()
/// }
/// ```
#[must_use = "a stream gives nothing until it is finished"]
pub struct Stream<'t, 'c, B = ()> {
    offered: &'t Offered<'c>,
    fold: Option<Fold>,
    /// The first error. It is kept so that `finish` fails even if the host ignored the error from `push`.
    failure: Option<Diagnostic>,
    bundle: PhantomData<fn() -> B>,
}

impl<'t, 'c, B> Stream<'t, 'c, B> {
    pub(super) fn new(offered: &'t Offered<'c>) -> Self {
        Self { offered, fold: Fold::new(offered.audience.provider), failure: None, bundle: PhantomData }
    }

    /// Adds one event: the JSON of a `data:` line, or an SDK's value for it. Unknown events are ignored, and
    /// so is Chat's closing `[DONE]`.
    ///
    /// # Errors
    ///
    /// `incomplete_response` for an error event, and `invalid_tool_call` for one that cannot be read or
    /// that takes the stream past 256 MiB. Every later push and [`Stream::finish`] then fail too.
    pub fn push(&mut self, event: &(impl JsonSource + ?Sized)) -> Result<(), Diagnostic> {
        if self.failure.is_none() && event.as_text().is_none_or(|text| text.trim() != "[DONE]") {
            let provider = self.offered.audience.provider;
            let pushed = match (&mut self.fold, event.read()) {
                (None, _) => Err(self.no_streams()),
                (_, Err(error)) => Err(Diagnostic::invalid_call(format!("an event is not JSON: {error}"))),
                (Some(fold), Ok(event)) => fold.push(event.root()).map_err(|cause| explain(cause, provider)),
            };
            self.failure = pushed.err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// The visible text so far, without thinking. It only grows.
    pub fn text(&self) -> &str {
        self.fold.as_ref().map_or("", Fold::text)
    }

    /// The tools that the model has begun to call, by the names that it wrote. They are for showing progress:
    /// nothing about them has been checked.
    pub fn tool_names(&self) -> &[String] {
        self.fold.as_ref().map_or(&[], Fold::tool_names)
    }

    /// Ends the stream.
    ///
    /// # Errors
    ///
    /// Those of [`Stream::push`] and of [`Toolset::parse_turn`](super::Toolset::parse_turn). A stream that
    /// ends before its stop signal is `incomplete_response`.
    pub fn finish(mut self) -> Result<Turn<'c, B>, Diagnostic> {
        if let Some(failure) = self.failure {
            return Err(failure);
        }
        let fold = self.fold.take().ok_or_else(|| self.no_streams())?;
        let whole = fold
            .finish(|name| self.offered.has_name(name))
            .map_err(|cause| explain(cause, self.offered.audience.provider))?;
        let echo = echo_without_repeats(self.offered.audience.provider, whole.root());
        response::turn(self.offered, whole.root(), echo)
    }

    fn no_streams(&self) -> Diagnostic {
        let provider = self.offered.audience.provider;
        Diagnostic::invalid_call(format!("`{provider}` has no stream of its own; parse its finished message"))
    }
}

// `Debug` leaves out what was said.
debug_fields!([B] Stream<'_, '_, B>, |stream| { failure: stream.failure });

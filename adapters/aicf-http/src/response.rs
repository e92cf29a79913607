//! From a response to a tool's output.

use std::error::Error;
use std::fmt;

use aicf_core::json::{Document, build_json, empty_object, parse_json};
use aicf_core::text::{printable, shorten};
use aicf_runtime::__private::generated::Codec;
use aicf_runtime::{Capability, HandlerError};
use http::header::CONTENT_TYPE;
use http::{Response, StatusCode};

/// The most that [`forward`](crate::forward) reads of a response's body: 16 MiB.
pub const MAX_RESPONSE_BYTES: usize = 16 << 20;
const SHOWN_BODY_BYTES: usize = 1000;

/// The [cause](HandlerError::cause) of the error for a response that is no success.
///
/// The model is told only the status. An error's body can echo a credential, or a field that `x-permission` hides. To
/// pass some of it on, downcast the cause, and make an error [for the model](HandlerError::for_model).
#[derive(Debug)]
#[non_exhaustive]
pub struct StatusError {
    /// The response's status.
    pub status: StatusCode,
    /// Its body, with U+FFFD for what is not UTF-8.
    pub body: String,
}

/// The output of `C` that a 2xx response holds. An empty body gives `{}`, or null where the output is no object. Text
/// that is not JSON gives `{"text": ...}`.
///
/// # Errors
///
/// For any other status, with a [`StatusError`] as the cause. A 4xx is [without effect](HandlerError::without_effect),
/// except for 408 and 409, after which the action may have happened. If a 2xx does not fit the output's types, the
/// action has happened, so a call that is no read ends as an [invalid output](HandlerError::after_effect).
pub fn output<C: Capability>(response: &Response<impl AsRef<[u8]>>) -> Result<C::Output, HandlerError> {
    let (status, body) = (response.status(), response.body().as_ref());
    if !status.is_success() {
        let cause = StatusError { status, body: String::from_utf8_lossy(body).into_owned() };
        let error = HandlerError::for_model(format!("The API answered {status}.")).caused_by(cause);
        let was_refused = status.is_client_error() && !matches!(status.as_u16(), 408 | 409);
        return Err(if was_refused { error.without_effect() } else { error });
    }
    let text = str::from_utf8(body).map_err(unreadable::<C>)?.trim_start_matches('\u{feff}');
    let media_type = response.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let essence =
        media_type.and_then(|whole| whole.split(';').next()).unwrap_or_default().trim().to_ascii_lowercase();
    // JSON Lines, as in `application/x-ndjson`, is text.
    let is_json = essence.ends_with("/json") || essence.ends_with("+json");
    if matches!(text.trim(), "" | "null") {
        return decode::<C>(&empty_object()).or_else(|_| decode::<C>(&build_json(|out| out.null())));
    }
    // Many servers label their JSON as text, or not at all.
    match parse_json(text) {
        Ok(document) if is_json || text.trim_start().starts_with(['{', '[']) => decode::<C>(&document),
        Err(error) if is_json => Err(unreadable::<C>(format!("it is not JSON: {error}"))),
        _ if !C::info().compiled.hiding_permissions.is_empty() => {
            Err(unreadable::<C>("it is text, in which no field can be hidden"))
        }
        Ok(scalar) => decode::<C>(&as_text(text)).or_else(|_| decode::<C>(&scalar)),
        Err(_) => decode::<C>(&as_text(text)),
    }
}

fn as_text(text: &str) -> Document<'static> {
    build_json(|out| {
        out.object(|out| {
            out.key("text");
            out.string(text);
        });
    })
}

fn decode<C: Capability>(document: &Document<'_>) -> Result<C::Output, HandlerError> {
    if let Some((flaw, at)) = document.root().flaw() {
        return Err(unreadable::<C>(flaw.describe(at.text())));
    }
    C::OutputCodec::decode(document.root()).map_err(|mismatch| unreadable::<C>(mismatch.message))
}

/// The error for a successful response whose body cannot be used.
pub(crate) fn unreadable<C: Capability>(cause: impl fmt::Display) -> HandlerError {
    let error = HandlerError::new(format!("the API's answer cannot be read: {cause}"));
    if C::info().is_read_only() { error } else { error.after_effect() }
}

impl fmt::Display for StatusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.status, printable(&shorten(&self.body, SHOWN_BODY_BYTES)))
    }
}

impl Error for StatusError {}

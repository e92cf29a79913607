//! Calls an HTTP API for the tools that `aicf import` made of its OpenAPI file.
//!
//! [`request`] turns an allowed call into an [`http::Request`], as its manifest's `extensions.http` says. [`output`]
//! turns the response into the tool's output. [`forward`] does both around the host's own client, which adds the
//! credentials. This crate opens no socket.
//!
//! ```
//! use aicf_runtime::{Allowed, Capability, Handler, HandlerError};
//!
//! struct App;
//!
//! impl App {
//!     async fn send(&self, request: http::Request<Vec<u8>>) -> Result<http::Response<String>, HandlerError> {
//!         // With reqwest: `Ok(self.client.execute(request.try_into()?).await?.into())`
//!         Ok(http::Response::new(format!(r#"{{"path": "{}"}}"#, request.uri().path())))
//!     }
//! }
//!
//! // One handler serves every operation.
//! impl<C: Capability> Handler<C> for App {
//!     async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
//!         aicf_http::forward(&call, "https://api.example.com/v1", |request| self.send(request)).await
//!     }
//! }
//! ```
//!
//! Arguments stay data. None can add a path segment, a query parameter or a header, and a call that would is refused
//! before anything is sent.

mod operation;
mod request;
mod response;
mod styles;

use aicf_runtime::{Allowed, Capability, HandlerError};
pub use http;
use http_body_util::{BodyExt, Limited};
pub use request::request;
pub use response::{MAX_RESPONSE_BYTES, StatusError, output};

/// Makes the [`request`], has `send` send it, reads the response's body and gives its [`output`].
///
/// # Errors
///
/// Those of the two functions and of `send`. After an error of `send` the request may have arrived, so the call keeps
/// its history entries.
pub async fn forward<C, Body, Sent>(
    call: &Allowed<C>,
    base_url: &str,
    send: impl FnOnce(http::Request<Vec<u8>>) -> Sent,
) -> Result<C::Output, HandlerError>
where
    C: Capability,
    Body: http_body::Body<Error: Into<Box<dyn std::error::Error + Send + Sync>>>,
    Sent: Future<Output = Result<http::Response<Body>, HandlerError>>,
{
    let (head, body) = send(request(call, base_url)?).await?.into_parts();
    let body = match Limited::new(body, MAX_RESPONSE_BYTES).collect().await {
        Ok(body) => body.to_bytes(),
        Err(cause) if head.status.is_success() => return Err(response::unreadable::<C>(cause)),
        // The status says enough.
        Err(_) => Default::default(),
    };
    output::<C>(&http::Response::from_parts(head, body))
}

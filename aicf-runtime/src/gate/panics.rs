//! Turning a panic in the host's code into an error.

use std::any::Any;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;

use crate::HandlerError;

/// Awaits the host's own code, and makes an error of a panic in it, so that the call is still answered.
pub async fn catching_panics<T>(
    work: impl Future<Output = Result<T, HandlerError>>,
) -> Result<T, HandlerError> {
    let mut work = pin!(work);
    poll_fn(|context| {
        catch_unwind(AssertUnwindSafe(|| work.as_mut().poll(context)))
            .unwrap_or_else(|payload| Poll::Ready(Err(panic_error(&*payload))))
    })
    .await
}

#[cold]
fn panic_error(payload: &(dyn Any + Send)) -> HandlerError {
    let message =
        payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    HandlerError::of_panic(message.unwrap_or("with no message"))
}

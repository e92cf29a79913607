//! Bounding a wait, on whichever async runtime the host has.

use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use futures_timer::Delay;
use futures_util::FutureExt;

use crate::Error;

/// The server's own timeouts cannot end a wait on a network that has gone silent.
pub async fn within<T>(patience: Duration, work: impl Future<Output = T>) -> Result<T, Error> {
    let mut work = pin!(work);
    // Work that is ready at once needs no timer.
    let mut timer = None;
    std::future::poll_fn(|context| match work.poll_unpin(context) {
        Poll::Ready(done) => Poll::Ready(Ok(done)),
        Poll::Pending => timer
            .get_or_insert_with(|| Delay::new(patience))
            .poll_unpin(context)
            .map(|()| Err(Error::TimedOut)),
    })
    .await
}

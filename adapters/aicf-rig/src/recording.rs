//! An HTTP client that keeps the model's last response as it came.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aicf_runtime::{Diagnostic, Toolset, Turn};
use bytes::Bytes;
use futures_util::StreamExt;
use rig_core::http_client::framing::SseFramer;
use rig_core::http_client::{
    BoxedStream, HttpClientExt, LazyBody, MultipartForm, Request, Response, Result, StreamingResponse,
};

/// aicf's limit on the size of a response. A longer response is discarded, and none of its calls run.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(crate) struct Body {
    is_stream: bool,
    chunks: Vec<Bytes>,
    bytes: usize,
}

impl Body {
    fn push(&mut self, chunk: &Bytes) {
        self.bytes = self.bytes.saturating_add(chunk.len());
        if self.bytes <= MAX_BYTES {
            self.chunks.push(chunk.clone());
        } else {
            self.chunks.clear();
        }
    }

    pub fn turn<B>(
        &self,
        toolset: &Toolset<'static, B>,
    ) -> std::result::Result<Turn<'static, B>, Diagnostic> {
        if !self.is_stream {
            return toolset.parse_turn(&self.chunks.concat());
        }
        let mut framer = SseFramer::new();
        let mut stream = toolset.stream();
        for chunk in &self.chunks {
            framer
                .push(chunk)
                .filter(|event| !event.data.trim().is_empty())
                .try_for_each(|event| stream.push(&event.data))?;
        }
        stream.finish()
    }
}

/// The body of the latest response. Each request gets a new `Body`, so that an earlier response that is still
/// being read cannot append to a later one.
#[derive(Clone, Default)]
pub(crate) struct Recording(Arc<Mutex<Option<Arc<Mutex<Body>>>>>);

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Recording {
    fn start(&self, is_stream: bool) -> Arc<Mutex<Body>> {
        locked(&self.0).insert(Arc::new(Mutex::new(Body { is_stream, ..Body::default() }))).clone()
    }

    /// Removes and returns the latest response, so that it cannot be used for two turns.
    pub fn take(&self) -> Option<Body> {
        let body = locked(&self.0).take()?;
        Some(std::mem::take(&mut locked(&body)))
    }
}

/// The HTTP client that [`Guard::http`](crate::Guard::http) gives.
#[derive(Clone)]
pub struct Recorded<C> {
    pub(crate) inner: C,
    pub(crate) recording: Recording,
}

impl<C: HttpClientExt> HttpClientExt for Recorded<C> {
    fn send<T, U>(
        &self,
        request: Request<T>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static
    where
        T: Into<Bytes> + Send,
        U: From<Bytes> + Send + 'static,
    {
        let body = self.recording.start(false);
        let response = self.inner.send::<T, Bytes>(request);
        async move {
            Ok(response.await?.map(|bytes| -> LazyBody<U> {
                Box::pin(async move { bytes.await.inspect(|bytes| locked(&body).push(bytes)).map(U::from) })
            }))
        }
    }

    fn send_multipart<U>(
        &self,
        request: Request<MultipartForm>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static
    where
        U: From<Bytes> + Send + 'static,
    {
        self.inner.send_multipart(request)
    }

    async fn send_streaming<T>(&self, request: Request<T>) -> Result<StreamingResponse>
    where
        T: Into<Bytes> + Send,
    {
        let body = self.recording.start(true);
        let keep = move |chunk: &Result<Bytes>| chunk.iter().for_each(|chunk| locked(&body).push(chunk));
        Ok(self
            .inner
            .send_streaming(request)
            .await?
            .map(|chunks| -> BoxedStream { Box::pin(chunks.inspect(keep)) }))
    }
}

impl<C> std::fmt::Debug for Recorded<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Recorded").finish_non_exhaustive()
    }
}

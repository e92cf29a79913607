//! A model behind rig's HTTP layer, which makes some calls and then says that it is done.

use std::sync::{Arc, Mutex};

use aicf_runtime::Provider;
use bytes::Bytes;
use rig_core::http_client::{
    BoxedStream, HttpClientExt, LazyBody, MultipartForm, Request, Response, Result, StreamingResponse,
};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Scripted {
    pub provider: Provider,
    /// Each call's tool and the text of its arguments.
    pub calls: Vec<(&'static str, &'static str)>,
    /// The members that end the first response. With none, its stream just stops.
    pub ending: Value,
    pub requests: Arc<Mutex<Vec<Value>>>,
}

impl Scripted {
    pub fn new(provider: Provider, calls: &[(&'static str, &'static str)]) -> Self {
        let ending = json!({ "finish_reason": "tool_calls", "stop_reason": "tool_use", "status": "completed", "finishReason": "STOP" });
        Self { provider, calls: calls.to_vec(), ending, requests: Arc::default() }
    }

    pub fn last_request(&self) -> String {
        self.requests.lock().unwrap().last().unwrap().to_string()
    }

    fn next(&self, request: Bytes) -> Self {
        let mut requests = self.requests.lock().unwrap();
        requests.push(serde_json::from_slice(&request).unwrap());
        let ending = json!({ "finish_reason": "stop", "stop_reason": "end_turn", "status": "completed", "finishReason": "STOP" });
        if requests.len() == 1 { self.clone() } else { Self { calls: Vec::new(), ending, ..self.clone() } }
    }

    fn chat_choice(&self, key: &str) -> Value {
        let call = |(index, (name, arguments)): (usize, &(&str, &str))| json!({ "index": index, "id": format!("c{index}"), "type": "function", "function": { "name": name, "arguments": arguments } });
        let calls: Vec<_> = self.calls.iter().enumerate().map(call).collect();
        let mut choice = json!({ "index": 0, "finish_reason": self.ending["finish_reason"], "native_finish_reason": self.ending["native_finish_reason"] });
        choice[key] = json!({ "role": "assistant", "content": "Done.", "tool_calls": calls });
        let object = if key == "delta" { "chat.completion.chunk" } else { "chat.completion" };
        json!({ "id": "r", "object": object, "created": 0, "model": "m", "choices": [choice] })
    }

    fn items(&self) -> Vec<Value> {
        let text = json!({ "type": "output_text", "text": "Done.", "annotations": [] });
        let mut items = vec![
            json!({ "type": "message", "id": "m", "role": "assistant", "status": "completed", "content": [text] }),
        ];
        items.extend((0..).zip(&self.calls).map(|(index, (name, arguments))| {
            json!({ "type": "function_call", "id": format!("fc{index}"), "call_id": format!("c{index}"), "name": name, "arguments": arguments, "status": "completed" })
        }));
        items
    }

    fn responses_body(&self) -> Value {
        json!({ "id": "r", "object": "response", "created_at": 0, "model": "m", "status": self.ending["status"], "output": self.items() })
    }

    fn responses_events(&self) -> Vec<Value> {
        let mut events = Vec::new();
        for (index, item) in self.items().iter().enumerate() {
            for kind in ["response.output_item.added", "response.output_item.done"] {
                events.push(json!({ "type": kind, "sequence_number": events.len(), "output_index": index, "item": item }));
            }
        }
        if let Some(status) = self.ending["status"].as_str() {
            events.push(json!({ "type": format!("response.{status}"), "sequence_number": events.len(), "response": self.responses_body() }));
        }
        events
    }

    /// As text, since a `Value` cannot hold a duplicate key.
    fn gemini_body(&self) -> String {
        let calls = self
            .calls
            .iter()
            .map(|(name, args)| format!(r#",{{"functionCall": {{"name": "{name}", "args": {args}}}}}"#));
        let parts = format!(r#"[{{"text": "Done."}}{}]"#, calls.collect::<String>());
        let candidate = json!({ "content": { "role": "model", "parts": "PARTS" }, "finishReason": self.ending["finishReason"] });
        json!({ "responseId": "r", "candidates": [candidate] }).to_string().replace("\"PARTS\"", &parts)
    }

    fn whole(&self) -> String {
        match self.provider {
            Provider::OpenAiChat => self.chat_choice("message").to_string(),
            Provider::OpenAi => self.responses_body().to_string(),
            Provider::Gemini => self.gemini_body(),
            _ => self.anthropic_body(),
        }
    }

    fn anthropic_body(&self) -> String {
        // As text, since a `Value` cannot hold a duplicate key.
        let mut blocks = vec![r#"{"type": "text", "text": "Done."}"#.to_owned()];
        blocks.extend((0..).zip(&self.calls).map(|(index, (name, input))| {
            format!(r#"{{"type": "tool_use", "id": "c{index}", "name": "{name}", "input": {input}}}"#)
        }));
        self.message(json!("BLOCKS"), &self.ending["stop_reason"])
            .to_string()
            .replace("\"BLOCKS\"", &format!("[{}]", blocks.join(",")))
    }

    fn message(&self, content: Value, stop: &Value) -> Value {
        let usage = json!({ "input_tokens": 1, "output_tokens": 1 });
        json!({ "id": "m", "type": "message", "role": "assistant", "model": "m", "content": content, "stop_reason": stop, "usage": usage })
    }

    fn events(&self) -> String {
        let events = match self.provider {
            Provider::OpenAiChat => {
                return format!("data: {}\n\ndata: [DONE]\n\n", self.chat_choice("delta"));
            }
            Provider::Gemini => return format!("data: {}\n\n", self.gemini_body()),
            Provider::OpenAi => self.responses_events(),
            _ => self.anthropic_events(),
        };
        events
            .iter()
            .map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()))
            .collect()
    }

    fn anthropic_events(&self) -> Vec<Value> {
        let mut blocks =
            vec![(json!({ "type": "text", "text": "" }), json!({ "type": "text_delta", "text": "Done." }))];
        for (index, (name, input)) in self.calls.iter().enumerate() {
            let start = json!({ "type": "tool_use", "id": format!("c{index}"), "name": name, "input": {} });
            blocks.push((start, json!({ "type": "input_json_delta", "partial_json": input })));
        }
        let mut events =
            vec![json!({ "type": "message_start", "message": self.message(json!([]), &Value::Null) })];
        for (index, (start, delta)) in blocks.into_iter().enumerate() {
            events.push(json!({ "type": "content_block_start", "index": index, "content_block": start }));
            events.push(json!({ "type": "content_block_delta", "index": index, "delta": delta }));
            events.push(json!({ "type": "content_block_stop", "index": index }));
        }
        if let Some(stop) = self.ending.get("stop_reason") {
            events.push(json!({ "type": "message_delta", "delta": { "stop_reason": stop }, "usage": { "output_tokens": 1 } }));
            events.push(json!({ "type": "message_stop" }));
        }
        events
    }
}

impl HttpClientExt for Scripted {
    fn send<T, U>(
        &self,
        request: Request<T>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static
    where
        T: Into<Bytes> + Send,
        U: From<Bytes> + Send + 'static,
    {
        let text = self.next(request.into_body().into()).whole();
        let body: LazyBody<U> = Box::pin(async { Ok(Bytes::from(text).into()) });
        async { Ok(Response::builder().header("content-type", "application/json").body(body)?) }
    }

    fn send_multipart<U>(
        &self,
        _: Request<MultipartForm>,
    ) -> impl Future<Output = Result<Response<LazyBody<U>>>> + Send + 'static
    where
        U: From<Bytes> + Send + 'static,
    {
        std::future::ready(Err(rig_core::http_client::Error::StreamEnded))
    }

    async fn send_streaming<T: Into<Bytes> + Send>(&self, request: Request<T>) -> Result<StreamingResponse> {
        let text = self.next(request.into_body().into()).events();
        let chunks: Vec<_> =
            text.as_bytes().chunks(7).map(|chunk| Ok(Bytes::copy_from_slice(chunk))).collect();
        let body: BoxedStream = Box::pin(futures_util::stream::iter(chunks));
        Ok(Response::builder().header("content-type", "text/event-stream").body(body)?)
    }
}

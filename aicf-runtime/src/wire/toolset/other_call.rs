//! Calls to the tools that a host sends beside aicf's.

use aicf_core::json::{add_value, build_json};
use aicf_core::tables::Provider;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::CallId;
use crate::debug_fields::debug_fields;
use crate::serde_object::serialize_object;
use crate::wire::provider::{Answer, shapes_of};

/// A call to one of the host's own tools. aicf has not validated it or applied any policy to it. It
/// serializes as its name and its id.
#[derive(Clone)]
pub struct OtherCall {
    pub(super) name: String,
    pub(super) namespace: Option<String>,
    pub(super) call_id: Option<CallId>,
    pub(super) arguments: Value,
    pub(super) issuer: Option<Value>,
    pub(super) provider: Provider,
    pub(super) position: usize,
}

impl OtherCall {
    /// The name of the tool that was called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The call's namespace on OpenAI Responses, its toolset on Anthropic, or its plugin on Semantic Kernel. A call that has one is
    /// never a call to a tool of the bundle, even if the names are the same.
    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    /// The call's id as it appears in `Turn::messages`, where a blank or repeated id has been replaced.
    pub fn id(&self) -> Option<&CallId> {
        self.call_id.as_ref()
    }

    /// The arguments: an object if they are one, and else whatever the model wrote.
    pub fn arguments(&self) -> &Value {
        &self.arguments
    }

    /// The result of a function that gave `output`.
    pub fn result(&self, output: &Value) -> OtherResult {
        self.answer(output, false)
    }

    /// The result of a function that failed. The model reads `message`.
    pub fn error(&self, message: &str) -> OtherResult {
        self.answer(&json!({ "error": { "code": "handler_failed", "message": message } }), true)
    }

    /// A result that the host has put into the provider's form itself, as a custom tool's must be.
    pub fn native_result(&self, result: Value) -> OtherResult {
        OtherResult { position: self.position, result }
    }

    fn answer(&self, payload: &Value, is_error: bool) -> OtherResult {
        let payload = build_json(|out| add_value(out, payload));
        self.native_result((shapes_of(self.provider).result)(Answer {
            id: self.id(),
            name: &self.name,
            namespace: self.namespace(),
            issuer: self.issuer.as_ref(),
            payload: payload.root(),
            media_parts: Vec::new(),
            output: (!is_error).then(|| payload.root()),
            is_error,
            is_unknown_tool: false,
        }))
    }
}

impl Serialize for OtherCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_object!(serializer, "OtherCall", {
            "name" => self.name,
            "callId" => self.call_id; unless self.call_id.is_none(),
        })
    }
}

// `Debug` leaves out the arguments.
debug_fields!(OtherCall, |call| { name: call.name, id: call.call_id });

/// The answer to an [`OtherCall`], for [`Turn::reply_with`](crate::Turn::reply_with).
#[derive(Clone)]
pub struct OtherResult {
    pub(super) position: usize,
    pub(super) result: Value,
}

// `Debug` leaves out the output.
debug_fields!(OtherResult, |result| { position: result.position });

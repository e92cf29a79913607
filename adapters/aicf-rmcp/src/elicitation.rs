//! The MCP elicitation that asks the user who made a call (the requester) to approve it, and their answer.

use std::fmt::Write;

use aicf_core::text::printable;
use aicf_runtime::PendingCall;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use serde_json::{Value, json};

/// The key of the question in `inputRequests` and of its answer in `inputResponses`, from MCP revision
/// 2026-07-28 on.
pub const KEY: &str = "approval";

/// A client that declares elicitation and names no mode takes forms.
pub fn takes_forms(context: &RequestContext<RoleServer>) -> bool {
    let elicitation = context.client_capabilities().and_then(|capabilities| capabilities.elicitation);
    elicitation.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
}

/// Whether to ask by returning `input_required`, after which the client repeats the call with the answer.
/// With older MCP revisions, the call stays open while the server sends its own elicitation request.
pub fn asks_by_retry(context: &RequestContext<RoleServer>) -> bool {
    context.protocol_version().is_some_and(|version| version.as_str() >= "2026-07-28")
}

/// The arguments are shown whole, since the approval is of all of them.
pub fn question(pending: &PendingCall, capability_name: &str) -> Value {
    let mut message = format!("Approve this call to {}?\n", printable(capability_name));
    for need in pending.needs() {
        let _ = writeln!(message, "{}", printable(&need.reason));
    }
    message.push_str(&printable(pending.arguments()));
    let mut properties = json!({ "approve": { "type": "boolean", "title": "Approve" } });
    if may_be_remembered(pending) {
        properties["remember"] = json!({ "type": "boolean", "title": "Do not ask again for such calls" });
    }
    json!({
        "mode": "form",
        "message": message,
        "requestedSchema": { "type": "object", "properties": properties, "required": ["approve"] },
    })
}

fn may_be_remembered(pending: &PendingCall) -> bool {
    pending.needs().iter().any(|need| need.reviewers.as_ref().is_some_and(|reviewers| reviewers.may_remember))
}

/// What the requester did with the question.
#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Yes,
    YesAndRemember,
    No,
    /// They closed the form, the call was cancelled, or the time ran out.
    Silence,
}

impl Reply {
    pub fn of(answer: &Value, pending: &PendingCall) -> Self {
        let is_ticked = |name: &str| answer["action"] == "accept" && answer["content"][name] == true;
        match is_ticked("approve") {
            true if is_ticked("remember") && may_be_remembered(pending) => Self::YesAndRemember,
            true => Self::Yes,
            false if answer["action"] == "cancel" => Self::Silence,
            false => Self::No,
        }
    }
}

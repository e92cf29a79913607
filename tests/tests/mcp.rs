//! `aicf-rmcp` under a client that writes its own JSON-RPC: what the official ones never send, or never fail to.
#![cfg(test)]

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use aicf_rmcp::{Approvals, Tools};
use aicf_runtime::{Allowed, FactSource, Handler, HandlerError, Only, Options, PendingCall, Proposed, Store};
use aicf_tests::safe::tools::safe::door::open;
use aicf_tests::safe::{Safe, owner, tools};
use rmcp::model::{CallToolRequestParams, CallToolResponse};
use rmcp::service::{RequestContext, serve_directly};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};

#[derive(Default)]
struct App {
    safe: Safe,
    queue: Mutex<Vec<PendingCall>>,
}

impl Handler<open::Capability> for App {
    async fn handle(&self, call: Allowed<open::Capability>) -> Result<open::Output, HandlerError> {
        self.safe.handle(call).await
    }
}

impl FactSource<open::Capability> for App {
    async fn facts(&self, call: &Proposed<open::Capability>) -> Result<open::Facts, HandlerError> {
        self.safe.facts(call).await
    }
}

impl Approvals for App {
    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        self.safe.store.spend(id).await
    }

    async fn enqueue(&self, pending: &mut PendingCall) -> Result<(), HandlerError> {
        self.queue.lock().unwrap().push(pending.clone());
        Ok(())
    }
}

struct Server(Tools<Only<open::Capability>>, Arc<App>);

impl ServerHandler for Server {
    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.0.call_tool(&*self.1, &owner(), call, &request).await
    }
}

struct Client {
    line: BufReader<DuplexStream>,
    app: Arc<App>,
}

impl Client {
    fn connect(revision: &str, patience: Duration) -> Self {
        let (app, (ours, theirs)) = (Arc::<App>::default(), tokio::io::duplex(1 << 16));
        let tools = Tools::new(tools::REGISTRY.only(), Options::default()).unwrap().patience(patience);
        let hello = json!({ "protocolVersion": revision, "capabilities": { "elicitation": { "form": {} } }, "clientInfo": { "name": "test", "version": "1" } });
        let server =
            serve_directly(Server(tools, app.clone()), theirs, Some(serde_json::from_value(hello).unwrap()));
        tokio::spawn(server.waiting());
        Self { line: BufReader::new(ours), app }
    }

    /// Calls the tool, and passes over the server's own requests and notifications.
    async fn open(&mut self, mut params: Value) -> Value {
        params["name"] = "aicf_safe_door_open".into();
        params["arguments"] = json!({ "pin": "1234" });
        let request = json!({ "jsonrpc": "2.0", "id": "call", "method": "tools/call", "params": params });
        self.line.write_all(format!("{request}\n").as_bytes()).await.unwrap();
        loop {
            let mut line = String::new();
            self.line.read_line(&mut line).await.unwrap();
            let message: Value = serde_json::from_str(&line).unwrap();
            if message["id"] == "call" {
                return message;
            }
        }
    }

    /// Calls the tool, and gives what a client sends to approve that call.
    async fn approval(&mut self) -> Value {
        let asked = self.open(json!({})).await;
        assert!(asked["result"]["requestState"].is_string(), "{asked}");
        let yes = json!({ "action": "accept", "content": { "approve": true } });
        json!({ "requestState": asked["result"]["requestState"], "inputResponses": { "approval": yes } })
    }
}

#[tokio::test]
async fn silence_runs_nothing_and_is_nobodys_rejection() {
    let mut client = Client::connect("2025-11-25", Duration::from_millis(1));
    let answer = client.open(json!({})).await;
    assert!(answer["error"]["message"].as_str().unwrap().contains("no answer"), "{answer}");
    assert_eq!(client.app.safe.runs(), 0);
}

#[tokio::test]
async fn a_call_that_comes_to_need_a_guard_is_queued_once_and_without_the_requesters_deadline() {
    let mut client = Client::connect("2026-07-28", Duration::from_secs(600));
    let approval = client.approval().await;
    client.app.safe.alarm.store(true, SeqCst);
    assert_eq!(client.open(approval.clone()).await["result"]["isError"], true);
    assert_eq!(client.open(approval).await["error"]["code"], -32602);
    let deadlines: Vec<_> = client.app.queue.lock().unwrap().iter().map(PendingCall::deadline).collect();
    assert_eq!((deadlines, client.app.safe.runs()), (vec![None], 0));
}

#[tokio::test]
async fn an_answer_runs_the_call_only_while_patience_lasts() {
    for (patience, runs) in [(Duration::ZERO, 0), (Duration::from_secs(600), 1)] {
        let mut client = Client::connect("2026-07-28", patience);
        let approval = client.approval().await;
        client.open(approval).await;
        assert_eq!(client.app.safe.runs(), runs);
    }
}

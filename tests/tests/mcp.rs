//! `aicf-rmcp` under a client that writes its own JSON-RPC: what the official ones never send, or never fail to.
#![cfg(test)]

use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use aicf_rmcp::{Approvals, Tools};
use aicf_runtime::{
    Allowed, Clock, FactSource, Handler, HandlerError, Only, Options, Outcome, PendingCall, Proposed,
    Provider, Store,
};
use aicf_tests::safe::tools::safe::door::open;
use aicf_tests::safe::{Safe, owner, tools};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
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

impl Clock for App {
    fn now(&self) -> SystemTime {
        self.safe.now()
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
        let tools = Tools::new(tools::REGISTRY.only(), Options::default()).unwrap().patience(patience);
        Self::connect_to(revision, tools, Arc::default())
    }

    fn connect_to(revision: &str, tools: Tools<Only<open::Capability>>, app: Arc<App>) -> Self {
        let (ours, theirs) = tokio::io::duplex(1 << 16);
        let hello = json!({ "protocolVersion": revision, "capabilities": { "elicitation": { "form": {} } }, "clientInfo": { "name": "test", "version": "1" } });
        let server =
            serve_directly(Server(tools, app.clone()), theirs, Some(serde_json::from_value(hello).unwrap()));
        tokio::spawn(server.waiting());
        Self { line: BufReader::new(ours), app }
    }

    async fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.line.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    /// The next message that has `value` under `key`.
    async fn receive(&mut self, key: &str, value: &str) -> Value {
        loop {
            let mut line = String::new();
            self.line.read_line(&mut line).await.unwrap();
            let message: Value = serde_json::from_str(&line).unwrap();
            if message[key] == value {
                return message;
            }
        }
    }

    async fn start(&mut self, mut params: Value) {
        params["name"] = "aicf_safe_door_open".into();
        params["arguments"] = json!({ "pin": "1234" });
        self.send(json!({ "id": "call", "method": "tools/call", "params": params })).await;
    }

    /// Calls the tool, and passes over the server's own requests and notifications.
    async fn open(&mut self, params: Value) -> Value {
        self.start(params).await;
        self.receive("id", "call").await
    }

    /// Calls the tool, and gives what a client sends to approve that call.
    async fn approval(&mut self) -> Value {
        let asked = self.open(json!({})).await;
        assert!(asked["result"]["requestState"].is_string(), "{asked}");
        json!({ "requestState": asked["result"]["requestState"], "inputResponses": { "approval": yes() } })
    }
}

fn yes() -> Value {
    json!({ "action": "accept", "content": { "approve": true } })
}

#[tokio::test]
async fn silence_runs_nothing_and_is_nobodys_rejection() {
    let mut client = Client::connect("2025-11-25", Duration::from_millis(1));
    let answer = client.open(json!({})).await;
    assert!(answer["error"]["message"].as_str().unwrap().contains("no answer"), "{answer}");
    assert_eq!(client.app.safe.runs(), 0);
}

#[tokio::test]
async fn closing_the_form_is_no_answer_and_uses_up_the_question() {
    let mut client = Client::connect("2026-07-28", Duration::from_secs(600));
    let approval = client.approval().await;
    let closed = json!({ "requestState": approval["requestState"], "inputResponses": { "approval": { "action": "cancel" } } });
    assert!(client.open(closed).await["error"]["message"].as_str().unwrap().contains("no answer"));
    client.open(approval).await;
    assert_eq!(client.app.safe.runs(), 0);
}

#[tokio::test]
async fn a_call_that_comes_to_need_a_guard_is_queued_once_and_without_the_requesters_deadline() {
    let mut client = Client::connect("2026-07-28", Duration::from_secs(600));
    let approval = client.approval().await;
    client.app.safe.alarm.store(true, SeqCst);
    assert_eq!(client.open(approval.clone()).await["result"]["isError"], true);
    assert_eq!(client.open(approval).await["error"]["code"], -32602);
    let deadlines: Vec<_> = client
        .app
        .queue
        .lock()
        .unwrap()
        .iter()
        .map(|call| call.deadline().map(|deadline| deadline > SystemTime::now() + Duration::from_hours(167)))
        .collect();
    assert_eq!((deadlines, client.app.safe.runs()), (vec![Some(true)], 0));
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

#[tokio::test]
async fn an_answer_runs_the_call_once_and_not_after_it_was_cancelled() {
    for revision in ["2025-06-18", "2025-11-25"] {
        for (is_cancelled, runs) in [(false, 1), (true, 0)] {
            let mut client = Client::connect(revision, Duration::from_secs(600));
            client.start(json!({})).await;
            let question = client.receive("method", "elicitation/create").await;
            if is_cancelled {
                client
                    .send(json!({ "method": "notifications/cancelled", "params": { "requestId": "call" } }))
                    .await;
            }
            for _ in 0..2 {
                client.send(json!({ "id": question["id"], "result": yes() })).await;
            }
            // A cancelled call has no response to wait for. The runtime has one thread, and takes tasks in turn.
            for _ in 0..10 {
                client.send(json!({ "id": "ping", "method": "ping" })).await;
                client.receive("id", "ping").await;
            }
            assert_eq!(client.app.safe.runs(), runs, "{revision}");
        }
    }
}

#[tokio::test]
async fn a_state_without_an_answer_is_asked_about_again_or_anew() {
    for patience in [Duration::ZERO, Duration::from_secs(600)] {
        let mut client = Client::connect("2026-07-28", patience);
        let state = client.approval().await["requestState"].take();
        let again = client.open(json!({ "requestState": state })).await;
        assert!(again["result"]["inputRequests"]["approval"].is_object(), "{again}");
        assert_eq!(again["result"]["requestState"] == state, !patience.is_zero());
        let once_more = client.open(json!({ "requestState": state })).await;
        assert_eq!(once_more["error"]["code"] == -32602, patience.is_zero());
    }
}

#[tokio::test]
async fn servers_with_one_key_and_one_store_take_a_state_once() {
    let app = Arc::<App>::default();
    let [mut first, mut second, mut stranger] = [1, 1, 2].map(|byte| {
        let tools = Tools::with_key(tools::REGISTRY.only(), Options::default(), &[byte; 32]).unwrap();
        Client::connect_to("2026-07-28", tools, app.clone())
    });
    let approval = first.approval().await;
    assert_eq!(stranger.open(approval.clone()).await["error"]["code"], -32602);
    assert_eq!(second.open(approval.clone()).await["result"]["isError"], false);
    assert_eq!(first.open(approval).await["result"]["isError"], true);
    assert_eq!(app.safe.runs(), 1);
}

#[tokio::test]
async fn a_client_learns_nothing_of_a_fact_and_is_asked_again_when_it_changes() {
    let mut client = Client::connect("2026-07-28", Duration::from_secs(600));
    client.app.safe.gold.store(73_519_864_275, SeqCst);
    let asked = client.open(json!({})).await;
    let parts = asked["result"]["requestState"].as_str().unwrap().split('.');
    let state: String = parts
        .map(|part| {
            String::from_utf8_lossy(&BASE64_URL_SAFE_NO_PAD.decode(part).unwrap_or_default()).into_owned()
        })
        .collect();
    assert!(state.contains("safe.door.open"), "{state}");

    // With the digest that a stored call has, a client could try each amount until one fits.
    let toolset = tools::REGISTRY.only::<open::Capability>().toolset(Provider::Mcp, &owner());
    let outcome = toolset.call("aicf_safe_door_open", r#"{"pin": "1234"}"#).dispatch(&*client.app).await;
    let Outcome::Pending(pending) = &outcome else { panic!("{outcome:?}") };
    let need = json!(pending)["needs"][0].take();
    assert_eq!(need["facts"], json!([{ "term": "facts.gold", "value": "73519864275" }]));
    let readable = format!("{asked} {state} {} {outcome:?}", toolset.result(&outcome));
    assert!(
        !readable.contains("73519864275") && !readable.contains(need["grounds"].as_str().unwrap()),
        "{readable}"
    );

    let approval = client.approval().await;
    client.app.safe.gold.store(1, SeqCst);
    assert!(client.open(approval).await["result"]["requestState"].is_string());
    assert_eq!(client.app.safe.runs(), 0);
    let approval = client.approval().await;
    client.open(approval).await;
    assert_eq!(client.app.safe.runs(), 1);
}

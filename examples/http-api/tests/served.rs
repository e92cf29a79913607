//! The server and the mock as processes, with a client that writes its own JSON-RPC.
#![cfg(test)]

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use aicf_tools::authoring::ToolFile;
use serde_json::{Value, json};

struct Process(Child, BufReader<ChildStdout>);

impl Process {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn server(url: &str, folder: &Path) -> Self {
        let database = format!("sqlite:{}?mode=rwc", folder.join("courier.db").display());
        let variables =
            [("COURIER_URL", url), ("COURIER_KEY", "demo"), ("DATABASE_URL", &database), ("NO_PROXY", "*")];
        let mut server = Self::start(Command::new(env!("CARGO_BIN_EXE_http-api")).envs(variables));
        let hello = json!({ "protocolVersion": "2025-11-25", "capabilities": { "elicitation": {} }, "clientInfo": { "name": "test", "version": "1" } });
        server.exchange(json!({ "id": 0, "method": "initialize", "params": hello }));
        server.send(json!({ "method": "notifications/initialized" }));
        server
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        line.trim().to_owned()
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        writeln!(self.0.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn exchange(&mut self, message: Value) -> Value {
        self.send(message);
        serde_json::from_str(&self.line()).unwrap()
    }

    /// The text of the result. The user must be asked if `approves` has their answer, and only then.
    fn call(&mut self, name: &str, arguments: Value, approves: Option<bool>) -> String {
        let params = json!({ "name": name, "arguments": arguments });
        let mut answer = self.exchange(json!({ "id": 1, "method": "tools/call", "params": params }));
        assert_eq!(answer["method"] == "elicitation/create", approves.is_some(), "{answer}");
        if let Some(approves) = approves {
            let result = json!({ "action": "accept", "content": { "approve": approves } });
            answer = self.exchange(json!({ "id": answer["id"], "result": result }));
        }
        answer["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn the_api_is_served_with_a_budget_and_an_approval() {
    let (mut mock, folder) =
        (Process::start(&mut Command::new(env!("CARGO_BIN_EXE_mock"))), tempfile::tempdir().unwrap());
    let url = mock.line();
    let mut server = Process::server(&url, folder.path());
    let tools = server.exchange(json!({ "id": 1, "method": "tools/list" }));
    assert_eq!(tools["result"]["tools"].as_array().unwrap().len(), 5);

    let order = |town: &str, cents: u32| json!({ "body": { "town": town, "insured_cents": cents } });
    assert!(server.call("bookParcel", order("Oslo", 60_000), None).contains("P1"));
    assert!(server.call("bookParcel", order("Oslo", 60_000), None).contains("already"));
    // The budget outlasts the process.
    let mut server = Process::server(&url, folder.path());
    assert!(server.call("bookParcel", order("Bergen", 60_000), None).contains("budget"));
    assert!(server.call("bookParcel", order("Mo & Rana", 100), None).contains("P2"));
    let listed = server.call("listParcels", json!({ "town": "Mo & Rana" }), None);
    assert!(listed.contains("P2") && !listed.contains("P1"), "{listed}");

    assert!(
        server
            .call("redirectParcel", json!({ "id": "P1", "body": { "town": "Bodø" } }), Some(true))
            .contains("Bodø")
    );
    assert!(server.call("cancelParcel", json!({ "id": "P1" }), Some(false)).contains("denied"));
    assert!(server.call("getParcel", json!({ "id": "P1" }), None).contains("Bodø"));
    assert_eq!(server.call("cancelParcel", json!({ "id": "P1" }), Some(true)), "{}");
    assert!(server.call("getParcel", json!({ "id": "P1" }), None).contains("404"));
    assert!(server.call("getParcel", json!({ "id": "../account" }), None).contains("Nothing was sent"));
}

#[test]
fn the_bundle_still_matches_the_file() {
    let file = ToolFile::parse("courier.openapi.yaml", include_bytes!("../courier.openapi.yaml")).unwrap();
    let drift = file.check(None, "aicf").unwrap();
    assert_eq!((drift.compared, drift.tools), (5, Vec::new()));
}

#[test]
fn the_server_has_under_40_lines() {
    let lines =
        [include_str!("../src/main.rs"), include_str!("../build.rs")].into_iter().flat_map(str::lines);
    let count = lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count();
    assert!(count < 40, "{count}");
}

//! A temporary folder to run `aicf` in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use aicf_runtime::SideEffect;
use serde_json::{Map, Value, json};
use tempfile::TempDir;

pub struct Project(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }
}

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl ToString) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), contents.to_string()).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Writes a capability of `bundle`: a plain read, with `changes` merged into it.
    pub fn capability(&self, bundle: &str, id: &str, changes: &Value) {
        let effects: Map<_, _> =
            SideEffect::NAMES.iter().map(|name| ((*name).to_owned(), json!(false))).collect();
        let mut manifest = json!({
            "schema_version": "1.0", "id": id, "version": "1.0.0", "status": "active",
            "name": "Name", "summary": "Summary.", "model_description": "Description.",
            "capability_type": "compute", "autonomy_tier": "A2", "risk_tier": "medium",
            "input_schema": { "type": "object" }, "output_schema": { "type": "object" }, "side_effects": effects,
            "authorization": { "permissions": ["shop.use"], "tenant_scoped": true, "requires_user_context": true },
            "policy": { "approval_required": false },
            "lifecycle": { "prepare": false, "preview": false, "approve": false, "commit": false, "verify": false, "audit": true },
            "observability": { "log_inputs": "none", "log_outputs": "none" },
        });
        merge(&mut manifest, changes);
        self.write(&format!("{bundle}/capabilities/{id}.json"), manifest);
    }

    /// Writes a scenario of `steps` into the bundle `aicf`, for a caller who may use its capabilities.
    pub fn scenario(&self, steps: &Value) {
        let context = json!({ "autonomyTier": "A2", "userId": "u", "tenantId": "t", "conversationId": "c", "permissions": ["shop.use"] });
        self.write("context.json", &context);
        self.write(
            "aicf/scenarios/all.json",
            json!({ "scenarios": [{ "name": "all", "context": context, "steps": steps }] }),
        );
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aicf"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    pub fn aicf(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }
}

fn merge(target: &mut Value, changes: &Value) {
    match (target, changes) {
        (Value::Object(target), Value::Object(changes)) => {
            changes.iter().for_each(|(key, value)| merge(target.entry(key).or_insert(Value::Null), value))
        }
        (target, _) => *target = changes.clone(),
    }
}

/// Asserts the worst class of change from each old capability to its new one, or that there is none.
pub fn assert_classes(cases: &[(Value, Value, &str)]) {
    let project = Project::new();
    for (number, (old, new, _)) in cases.iter().enumerate() {
        project.capability("old", &format!("shop.case.n{number}"), old);
        project.capability("new", &format!("shop.case.n{number}"), new);
    }
    let diff = project.aicf("diff old new --format json").json();
    let mut wrong = Vec::new();
    for (number, (old, new, expected)) in cases.iter().enumerate() {
        let id = format!("shop.case.n{number}");
        let changes: Vec<_> =
            diff["changes"].as_array().unwrap().iter().filter(|change| change["id"] == id).collect();
        if changes.first().map_or("unchanged", |change| change["class"].as_str().unwrap()) != *expected {
            wrong.push(format!("{old} to {new} should be {expected}: {}", json!(changes)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

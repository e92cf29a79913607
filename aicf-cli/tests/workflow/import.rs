//! `aicf import`.

use aicf_runtime::{CapabilityStatus, Operation};
use aicf_tools::Bundle;
use serde_json::{Value, json};

use crate::project::{Project, Run};

fn import(tools: impl ToString) -> (Project, Run) {
    let project = Project::new();
    project.write("tools.json", tools);
    let run = project.aicf("import tools.json --domain shop --out aicf");
    (project, run)
}

fn load(project: &Project) -> Bundle {
    project.aicf("validate --deny-warnings").exits(0);
    Bundle::load(project.path("aicf")).unwrap()
}

fn tool(name: &str) -> Value {
    json!({ "name": name, "inputSchema": { "type": "object" } })
}

#[test]
fn each_shape_of_list_gives_a_draft_commit_that_needs_approval() {
    let schema = json!({ "type": "object" });
    for list in [
        json!({ "tools": [tool("payBill")] }),
        json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [tool("pay-bill")] } }),
        json!([{ "type": "function", "name": "pay_bill", "parameters": schema }]),
        json!([{ "type": "function", "function": { "name": "pay_bill" } }]),
        json!([{ "name": "Pay Bill", "input_schema": schema, "annotations": { "readOnlyHint": "true" } }]),
    ] {
        let (project, run) = import(&list);
        run.exits(0);
        let bundle = load(&project);
        let capability = bundle.catalog().capability("shop.tools.pay_bill").unwrap();
        assert_eq!(
            (capability.status, capability.operation(), capability.approval_required),
            (CapabilityStatus::Draft, Operation::Commit, true),
            "{list}"
        );
    }
}

#[test]
fn a_read_only_hint_gives_a_read() {
    let (project, _) = import(
        json!([{ "name": "look", "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": true } }]),
    );
    let bundle = load(&project);
    let capability = &bundle.catalog().capabilities()[0];
    assert!(
        capability.is_read_only()
            && !capability.approval_required
            && capability.status == CapabilityStatus::Draft
    );
}

#[test]
fn awkward_text_and_the_order_of_properties_survive() {
    let text = "a: b\nstatus: active # {{ x }} \"\\ \u{0}\u{7f}\u{85}\u{2028}\u{202e}\u{feff}\u{ffff} é 🦀 ";
    let values = json!([text, "yes", "null", "1e3", "0x1", "~", "", "- a", "a ", "inf", 1e300, 1e-9, u64::MAX, -0.5, null, [[1, []], {}], { "1": { "true": [] } }]);
    let properties = format!(r#"{{"z": {{"enum": {values}}}, {}: {{}}, "a": true}}"#, json!(text));
    let (project, run) = import(format!(
        r#"[{{"name": {0}, "description": {0}, "inputSchema": {{"type": "object", "properties": {properties}}}}}]"#,
        json!(text)
    ));
    run.exits(0);
    let bundle = Bundle::load(project.path("aicf")).unwrap();
    let capability = &bundle.catalog().capabilities()[0];
    assert_eq!((&*capability.name, capability.status), (text, CapabilityStatus::Draft));
    assert_eq!(
        serde_json::from_str::<Value>(&capability.input_schema).unwrap()["properties"]["z"]["enum"],
        values
    );
    assert!(capability.input_schema.contains(r#""properties":{"z""#));
}

#[test]
fn colliding_names_get_distinct_ids() {
    let (project, _) = import(json!(["get", "Get", "get_2", "../get", "2fa", "!"].map(tool)));
    let bundle = load(&project);
    let words: Vec<_> = bundle
        .catalog()
        .capabilities()
        .iter()
        .map(|capability| &capability.id["shop.tools.".len()..])
        .collect();
    assert_eq!(words, ["get", "get_2", "get_3", "get_4", "tool", "tool_2fa"]);
}

#[test]
fn a_bad_tool_is_named_and_the_rest_go_on() {
    let bad = [
        (
            r#"{"name": "a", "inputSchema": {"type": "object", "properties": {"n": {"type": "int"}}}}"#,
            "`a`, was not imported: in its input, at `n`, `\"int\"` is not a type",
        ),
        (r#"{"name": "b", "inputSchema": {"type": "string"}}"#, "`b`, was not imported: unsupported"),
        (
            r#"{"name": "c", "inputSchema": {"type": "object", "$ref": "other.json"}}"#,
            "`c`, was not imported: in its input, `other.json` is not",
        ),
        (r#"{"name": "d", "inputSchema": {"type": "object", "type": "object"}}"#, "`d`, was not imported"),
        (r#"{"name": "e", "type": "web_search"}"#, "`e`, was not imported: its type is"),
        (r#"{"inputSchema": {"type": "object"}}"#, "tool 6 was not imported: it has no `name`"),
        ("7", "tool 7 was not imported"),
    ];
    let (project, run) = import(format!("[{}, {}]", bad.map(|(tool, _)| tool).join(","), tool("good")));
    let run = run.exits(1);
    assert!(run.stdout.starts_with("Imported 1 of 8 tool(s)."), "{run:#?}");
    for (_, message) in bad {
        assert!(run.stderr.contains(message), "{message}: {}", run.stderr);
    }
    assert_eq!(load(&project).catalog().capabilities().len(), 1);
}

#[test]
fn nothing_is_overwritten() {
    let (project, _) = import(json!([tool("pay")]));
    project.write("aicf/capabilities/shop.tools.pay.yaml", "mine");
    assert!(
        project.aicf("import tools.json --domain shop --out aicf").exits(1).stderr.contains("already exists")
    );
    assert_eq!(project.read("aicf/capabilities/shop.tools.pay.yaml"), "mine");
}

#[test]
fn input_that_is_no_list_of_tools_writes_nothing() {
    for (text, message) in [("[{", "tools.json:1:3"), ("{}", "lists no tools"), ("[]", "lists no tools")] {
        let (project, run) = import(text);
        assert!(run.exits(1).stderr.contains(message), "{text}");
        assert!(!project.path("aicf").exists());
    }
    let (project, _) = import(json!([tool("pay")]));
    assert!(
        project
            .aicf("import tools.json --domain ../up --out other")
            .exits(1)
            .stderr
            .contains("cannot start an id")
    );
}

#[test]
fn an_invisible_character_beyond_the_basic_plane_is_escaped_and_kept() {
    let project = Project::new();
    project.write("tools.json", json!([{ "name": "quote", "description": "x\u{e0041}y" }]));
    project.aicf("import tools.json --domain shop --out aicf").exits(0);
    assert!(project.read("aicf/capabilities/shop.tools.quote.yaml").contains(r"x\U000e0041y"));
    assert_eq!(project.aicf("expand").exits(0).json()[0]["model_description"], "x\u{e0041}y");
}

#[test]
fn a_mistake_in_yaml_is_shown_under_the_name_of_its_file() {
    let project = Project::new();
    project.write("tools.json", "a: b: c");
    assert!(
        project.aicf("import tools.json --domain shop --out aicf").exits(1).stderr.contains("tools.json:1")
    );
}

/// The imported manifests, expanded.
fn manifests(tools: Value) -> Value {
    let (project, run) = import(tools);
    run.exits(0);
    project.aicf("expand").exits(0).json()
}

#[test]
fn geminis_spellings_become_json_schema() {
    let properties = json!({
        "floor": { "type": "INTEGER", "format": "enum", "enum": ["1", "2"], "default": null },
        "tags": { "type": "ARRAY", "min_items": "1", "items": { "type": "STRING", "max_length": 9, "enum": ["1"] } },
        "max_length": { "any_of": [{ "type": "STRING" }, { "ref": "#/defs/Room" }], "type": null },
    });
    let parameters =
        json!({ "type": "OBJECT", "properties": properties, "defs": { "Room": { "type": "NUMBER" } } });
    let request = json!({ "config": { "tools": [{ "function_declarations": [{ "name": "book", "parameters": parameters }] }] } });
    let properties = json!({
        "floor": { "type": "integer", "format": "enum", "enum": [1, 2] },
        "tags": { "type": "array", "minItems": 1, "items": { "type": "string", "maxLength": 9, "enum": ["1"] } },
        "max_length": { "anyOf": [{ "type": "string" }, { "$ref": "#/$defs/Room" }] },
    });
    assert_eq!(
        manifests(request)[0]["input_schema"],
        json!({ "type": "object", "properties": properties, "$defs": { "Room": { "type": "number" } } })
    );
}

#[test]
fn examples_namespaces_and_schemas_without_a_type_are_kept() {
    let input = json!({ "properties": { "n": {} }, "examples": [{ "n": 1 }] });
    let output = json!({ "anyOf": [{ "type": "string" }, { "type": "array" }] });
    let get = json!({ "name": "get", "args_schema": input, "input_examples": [{ "n": 2 }], "output_schema": output });
    let namespace =
        |name| json!({ "type": "namespace", "name": name, "description": "Records.", "tools": [get] });
    let found = manifests(json!([namespace("crm"), namespace("hr")]));
    assert_eq!([&found[0]["id"], &found[1]["id"]], ["shop.tools.crm_get", "shop.tools.hr_get"]);
    assert_eq!(found[1]["extensions"]["imported_namespace_description"], "Records.");
    assert_eq!(
        found[0]["input_schema"],
        json!({ "type": "object", "properties": { "n": {} }, "examples": [{ "n": 1 }, { "n": 2 }] })
    );
    assert_eq!(found[0]["output_schema"]["anyOf"], output["anyOf"]);
}

#[test]
fn no_tool_of_a_file_is_passed_over() {
    let count = |tools| manifests(tools).as_array().unwrap().len();
    assert_eq!(count(json!({ "tools": [tool("a")], "functions": [tool("b")] })), 2);
    assert_eq!(count(json!({ "a": { "inputSchema": {} }, "b": { "description": "No arguments." } })), 2);

    assert_eq!(
        count(json!({ "result": { "description": "A server.", "tools": [tool("a"), tool("b")] } })),
        2
    );
    assert_eq!(
        count(json!({ "name": "job", "parameters": { "seed": 1 }, "tools": [tool("a"), tool("b")] })),
        2
    );
    assert_eq!(count(json!([{ "name": "a", "config": { "retries": 1 } }, tool("b")])), 2);
    import(json!([{ "name": "a", "args_schema": { "q": { "type": "string" } } }])).1.exits(1);

    let (_, run) = import(json!([{ "functionDeclarations": [tool("a")], "googleSearch": {} }]));
    assert!(run.exits(1).stderr.contains("`googleSearch`, was not imported"));
    for tools in [json!([]), json!([{ "functionDeclarations": [tool("a")] }])] {
        let (_, run) = import(json!({ "tools": tools, "nextCursor": "p2" }));
        assert!(run.exits(1).stdout.contains("More tools remain"));
    }

    let project = Project::new();
    project.write("tools.yaml", "[{ name: a }]");
    project.aicf("import tools.yaml --domain shop --out aicf").exits(0);
}

#[test]
fn a_slip_is_corrected_or_dropped_and_reported() {
    for (written, kept, reported) in [
        (
            json!({ "type": "string", "format": "url" }),
            json!({ "type": "string", "format": "uri" }),
            "became `uri`",
        ),
        (
            json!({ "type": "array", "min_items": "1" }),
            json!({ "type": "array", "minItems": 1 }),
            "became `minItems`",
        ),
        (
            json!({ "type": "array", "min_items": 1, "minItems": 2 }),
            json!({ "type": "array", "minItems": 2 }),
            "`min_items` was dropped",
        ),
        (json!({ "type": ["string", null] }), json!({ "type": ["string", "null"] }), "distinct strings"),
        (json!({ "required": ["a", "a"] }), json!({ "required": ["a"] }), "distinct strings"),
        (
            json!({ "type": "string", "pattern": "(?i)a" }),
            json!({ "type": "string" }),
            "`pattern` was dropped",
        ),
        (
            json!({ "type": "number", "x-mcp-header": "Price" }),
            json!({ "type": "number" }),
            "`x-mcp-header` was dropped",
        ),
        (json!({ "type": "string", "x-log": true }), json!({ "type": "string" }), "`x-log` was dropped"),
        (json!("string"), json!({}), "any value is admitted"),
    ] {
        let schema = json!({ "type": "object", "properties": { "page": written } });
        let (project, run) = import(json!([{ "name": "fetch", "inputSchema": schema }]));
        let notes = run.exits(0).stderr;
        assert!(notes.contains("`fetch`: in its input, at `page`") && notes.contains(reported), "{notes}");
        load(&project);
        assert_eq!(project.aicf("expand").exits(0).json()[0]["input_schema"]["properties"]["page"], kept);
        project.aicf("import tools.json --check --out aicf").exits(0);
    }
}

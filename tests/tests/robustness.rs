//! No input panics the loader or the parsers, each limit gives an error that names it, and files saved
//! in other ways mean the same.
#![cfg(test)]

mod scratch;

use std::path::Path;
use std::sync::LazyLock;

use aicf_codegen::Error;
use aicf_runtime::{Arguments, AutonomyTier, Context, Operation, Options, Provider, Request, Status};
use aicf_tests::awkward::{Input, REGISTRY};
use aicf_tools::{Bundle, DecisionRequest, parse_context};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use scratch::{folder, manifest};
use serde_json::{Map, Value, json};

fn load(text: impl AsRef<[u8]>) -> Result<Bundle, Error> {
    Bundle::load(folder([("capabilities/find.yaml", text)]).path())
}

/// Why `arguments` are refused under `schema`, or nothing.
fn refusal(schema: &Value, arguments: &Value) -> String {
    let bundle = load(manifest(&format!("input_schema: {schema}"))).unwrap();
    bundle.rust().unwrap();
    let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
    let toolset = bundle.catalog().untyped_toolset(Provider::Mcp, &context, Options::default());
    toolset
        .call("aicf_library_book_find", arguments)
        .arguments()
        .err()
        .map(ToString::to_string)
        .unwrap_or_default()
}

#[track_caller]
fn assert_names(error: Option<impl ToString>, limit: &str) {
    let message = error.expect("an error").to_string();
    assert!(message.contains(limit), "{message}");
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn a_manifest_is_held_to_its_size_and_depth() {
    let padded = |size: usize| manifest("") + &"#".repeat(size - manifest("").len());
    load(padded(4 << 20)).unwrap();
    assert_names(load(padded((4 << 20) + 1)).err(), "limit of 4 MiB");

    let deep = |depth| manifest(&format!("output_schema: {{ type: object, x-deep: {} }}", nested(depth)));
    load(deep(98)).unwrap();
    for depth in [99, 500, 1_000_000] {
        assert_names(load(deep(depth)).err(), "more than 100 deep");
        assert_names(
            Bundle::load(folder([("capabilities/find.json", nested(depth + 2))]).path()).err(),
            "more than 100 deep",
        );
    }
}

#[test]
fn aliases_that_multiply_are_refused() {
    let levels: String =
        (1..40).map(|level| format!("l{level}: &l{level} [*l{0}, *l{0}]\n", level - 1)).collect();
    assert_names(load(format!("l0: &l0 [x]\n{levels}")).err(), "out of proportion");
    assert_names(
        load(format!("a: &a {}\nb: [{}]", "x".repeat(50_000), "*a,".repeat(1000))).err(),
        "out of proportion",
    );
}

#[test]
fn a_bundle_is_held_to_its_file_count() {
    let folder = folder((0..=20_000).map(|number| (format!("{number}.json"), "")));
    assert_names(Bundle::load(folder.path()).err(), "20,000 files");
}

#[test]
fn arguments_are_held_to_their_size_and_depth() {
    let sized = |size: usize| format!(r#"{{"a":"{}"}}"#, "x".repeat(size - 8));
    Arguments::parse(&sized(8 << 20)).unwrap();
    assert_names(Arguments::parse(&sized((8 << 20) + 1)).err(), "8388608 bytes");

    let context = Context::new(AutonomyTier::A1).permissions(["shape.read"]);
    let toolset = REGISTRY.toolset_with(
        Provider::Mcp,
        &context,
        Options { max_argument_bytes: 50, ..Options::default() },
    );
    assert_names(toolset.call("aicf_awkward_shape_names", &sized(51)).arguments().err(), "50 bytes");

    let parse =
        |depth| Input::parse("awkward.shape.collections", &format!(r#"{{"nest":{}}}"#, nested(depth)));
    parse(99).unwrap();
    assert_names(parse(100).err(), "more than 100 deep");
    assert_names(parse(1_000_000).err(), "more than 100 deep");
}

#[test]
fn small_arguments_that_would_decode_to_a_huge_value_are_refused() {
    let fields: Map<_, _> =
        (0..200).map(|number| (format!("f{number}"), json!({ "type": "string" }))).collect();
    let rows = json!({ "type": "array", "items": { "type": "object", "properties": fields } });
    let schema = json!({ "type": "object", "properties": { "rows": rows } });
    let refusal = |count| refusal(&schema, &json!({ "rows": vec![json!({}); count] }));
    assert_eq!(refusal(100), "");
    assert_names(Some(refusal(100_000)), "256 MiB");
}

#[test]
fn counted_patterns_compile_and_keep_their_counts() {
    for (pattern, letter, most) in [(r"^\p{L}{1,255}$", "é", 255), (r"^[\s\S]{0,65535}$", "a", 65_535)] {
        let schema = json!({ "type": "object", "properties": { "a": { "pattern": pattern } } });
        let is_valid = |length| refusal(&schema, &json!({ "a": letter.repeat(length) })).is_empty();
        assert_eq!([is_valid(most), is_valid(most + 1)], [true, false], "{pattern}");
    }
}

#[test]
fn a_keyword_in_snake_case_fails_the_build() {
    for (keyword, meant) in [("max_length: 3", "`maxLength`"), ("one_of: [{}]", "`oneOf`")] {
        let schema = format!("input_schema: {{ type: object, properties: {{ a: {{ {keyword} }} }} }}");
        assert_names(load(manifest(&schema)).err(), meant);
    }
}

#[test]
fn a_rule_that_runs_out_of_steps_denies_though_it_ignores_absence() {
    let schema = "input_schema: { type: object, required: [n], properties: { n: { type: array, items: { type: integer } } } }";
    let rule = "{ rule: pairs, reason: Why., when: 'args.n.exists(a, args.n.exists(b, a > b))', missing_behavior: ignore }";
    let bundle = load(manifest(&format!("{schema}\npolicy: {{ approval_required_if: [{rule}] }}"))).unwrap();
    let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
    let status = |count| {
        let value = json!({ "n": vec![1; count] });
        let arguments = Arguments::parse(&value).unwrap();
        let request = Request::new("library.book.find", Operation::Invoke, &context);
        bundle.catalog().decide(&request.arguments(&arguments)).status()
    };
    assert_eq!([status(100), status(2000)], [Status::Allowed, Status::Denied]);
}

// Each of the next three would take 2^30 steps or more if the work doubled at each level.

#[test]
fn references_that_double_stay_cheap() {
    let doublings: [fn(&Value) -> Value; 4] = [
        |next| json!({ "allOf": [next, next] }),
        |next| json!({ "anyOf": [next, next], "unevaluatedProperties": false }),
        |next| json!({ "if": next, "then": next, "else": next }),
        |next| json!({ "type": "object", "properties": { "a": next, "b": next } }),
    ];
    for double in doublings {
        let level =
            |level: u32| (format!("d{level}"), double(&json!({ "$ref": format!("#/$defs/d{}", level + 1) })));
        let mut definitions: Map<_, _> = (0..30).map(level).collect();
        definitions.insert("d30".to_owned(), json!({ "required": ["leaf"] }));
        let schema = json!({ "type": "object", "properties": { "a": { "$ref": "#/$defs/d0" } }, "$defs": definitions });
        let arguments = (0..31).fold(json!({}), |inner, _| json!({ "a": inner }));
        assert_ne!(refusal(&schema, &arguments), "");
    }
}

#[test]
fn recursive_unions_stay_cheap() {
    let branch = |name: &str| json!({ "properties": { "a": { "$ref": "#" }, name: { "type": "string" } } });
    let schema =
        json!({ "type": "object", "anyOf": [branch("b"), branch("c")], "unevaluatedProperties": false });
    let around = |leaf| (0..60).fold(leaf, |inner, _| json!({ "a": inner }));
    assert_eq!(refusal(&schema, &around(json!({}))), "");
    assert_ne!(refusal(&schema, &around(json!(1))), "");
}

#[test]
fn a_pattern_is_linear_or_cut_off() {
    let arguments = json!({ "a": "a".repeat(60) + "!" });
    let refusal =
        |schema: Value| refusal(&json!({ "type": "object", "properties": { "a": schema } }), &arguments);
    assert_names(Some(refusal(json!({ "pattern": "^(a+)+$" }))), "expected a string that matches");
    assert_names(Some(refusal(json!({ "not": { "pattern": r"^(a|aa)+\1$" } }))), "step limit");
}

/// `text` as editors on other systems save it.
fn saved_forms(text: &str) -> [String; 5] {
    let windows = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{windows}"),
        windows,
        format!("\u{feff}{text}"),
        text.replace('\n', "\r"),
        format!("\n{text}\n\n"),
    ]
}

#[test]
fn a_bundle_means_the_same_however_and_wherever_it_is_saved() {
    let shared = "type: string\ndescription: |\n  Größe,\n  en español.\n";
    let manifest = manifest(
        "input_schema: { type: object, properties: { größe: { $ref: '../más tipos/größe.yaml' } } }",
    );
    let rust = |root: &str, manifest: &str, shared: &str| {
        let files = [
            (format!("{root}/capabilities/búsqueda 1.YML"), manifest),
            (format!("{root}/más tipos/größe.yaml"), shared),
        ];
        Bundle::load(folder(files).path().join(root)).unwrap().rust().unwrap()
    };
    let clean = rust("aicf", &manifest, shared);
    assert!(clean.contains("en español."));
    for (manifest, shared) in saved_forms(&manifest).iter().zip(saved_forms(shared)) {
        assert_eq!(rust("Mes outils/été", manifest, &shared), clean);
    }
}

#[test]
fn a_mistake_has_the_same_place_however_it_is_saved() {
    let text = manifest("name: Été\noutput_schema: { title: Été, type: strng }");
    for form in &saved_forms(&text)[..4] {
        let Err(Error::Invalid(report)) = load(form) else { panic!("no report") };
        assert_eq!((report.errors()[0].line, report.errors()[0].column), (12, 36));
    }
}

#[test]
fn contexts_and_requests_mean_the_same_however_they_are_saved() {
    let (path, bundle) = (Path::new("mes requêtes/n° 1.json"), load(manifest("")).unwrap());
    let context = json!({ "autonomyTier": "A2", "permissions": ["book.read"], "userId": "Zoë" });
    let request = json!({ "capabilityId": "library.book.find", "operation": "invoke", "args": { "title": "Été" }, "context": context });
    for form in saved_forms(&format!("{context:#}")) {
        let expected = Context::new(AutonomyTier::A2).permissions(["book.read"]).user("Zoë");
        assert_eq!(parse_context(path, form.as_bytes()).unwrap(), expected);
    }
    for form in saved_forms(&format!("{request:#}")) {
        let request = DecisionRequest::parse(bundle.catalog(), path, form.as_bytes()).unwrap();
        assert!(request.decide(bundle.catalog(), Options::default()).is_allowed());
    }
}

/// One of `originals` with a few short stretches replaced by pieces of syntax.
fn damaged(originals: Vec<String>) -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&str] = &[
        "", "{", "}", "[", "]", "\"", "'", ":", ",", "\n", "\t", " ", "- ", "&a ", "*a", "<<: ", "!t ", "#",
        "|", "---\n", "\\", "\\ud800", "\0", "é", "\u{feff}", "\u{2028}", "null", "1e999", ".nan", "-", "0",
        "$ref", "type",
    ];
    (select(originals), vec((any::<Index>(), 0..6usize, select(PIECES)), 1..4)).prop_map(
        |(original, edits)| {
            let mut bytes = original.into_bytes();
            for (place, length, piece) in edits {
                let start = place.index(bytes.len());
                bytes.splice(start..bytes.len().min(start + length), piece.bytes());
            }
            bytes
        },
    )
}

fn manifests() -> Vec<String> {
    let texts = [
        include_str!("../bundles/awkward/capabilities/names.yaml"),
        include_str!("../bundles/awkward/capabilities/unions.yaml"),
        include_str!("../bundles/awkward/capabilities/fields.yaml"),
    ];
    texts.map(str::to_owned).into()
}

fn responses() -> Vec<String> {
    let (name, input) = ("aicf_library_book_find", json!({ "title": "é", "copies": 1 }));
    let function =
        json!({ "type": "function_call", "call_id": "c", "name": name, "arguments": input.to_string() });
    let responses = [
        json!({ "status": "completed", "output": [function] }),
        json!({ "choices": [{ "finish_reason": "tool_calls", "message": { "tool_calls": [{ "id": "c", "function": function }] } }] }),
        json!({ "stop_reason": "tool_use", "content": [{ "type": "tool_use", "id": "c", "name": name, "input": input }] }),
        json!({ "candidates": [{ "finishReason": "STOP", "content": { "parts": [{ "functionCall": { "name": name, "args": input } }] } }] }),
        json!({ "id": 1, "method": "tools/call", "params": { "name": name, "arguments": input } }),
    ];
    responses.iter().map(Value::to_string).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_manifest_gives_code_or_diagnostics(bytes in damaged(manifests())) {
        match load(bytes) {
            Ok(bundle) => prop_assert!(bundle.rust().is_ok()),
            Err(error) => prop_assert!(error.to_string().contains("find.yaml:"), "{error}"),
        }
    }

    #[test]
    fn a_damaged_response_gives_calls_only_if_it_is_json(bytes in damaged(responses())) {
        static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| load(manifest("")).unwrap());
        let context = Context::new(AutonomyTier::A2).permissions(["book.read"]);
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')).is_ok();
        let mut whole_responses_read = 0;
        for provider in Provider::ALL {
            let toolset = BUNDLE.catalog().untyped_toolset(*provider, &context, Options::default());
            // Each whole response has one call, which is valid on its own provider, so the checks below can fail.
            let has_valid_call = |response: &[u8]| toolset.parse_response(response).is_ok_and(|calls| calls.iter().any(|call| call.arguments().is_ok()));
            whole_responses_read += responses().iter().filter(|whole| has_valid_call(whole.as_bytes())).count();
            prop_assert!(toolset.parse_response(&bytes).is_err() || is_json);
            prop_assert!(toolset.parse_call(&bytes).arguments().is_err() || is_json);
        }
        prop_assert!(whole_responses_read >= responses().len());
    }
}

//! Any text as a call's arguments: the parser agrees with `serde_json`, and what validates decodes.
#![no_main]

use aicf_fuzz::tools::{Input, REGISTRY};
use aicf_runtime::{Arguments, Operation, Request};
use serde_json::Value;

/// What aicf refuses although `serde_json` reads it.
const STRICTER: [&str; 3] = ["duplicate key", "is reserved", "nested more than"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    match (Arguments::parse(text), serde_json::from_str::<Value>(text)) {
        (Ok(arguments), Ok(expected)) => {
            let written = arguments.to_string();
            assert!(expected.is_null() || is_same(&serde_json::from_str(&written).unwrap(), &expected));
            check_decoding(text, &arguments);
        }
        (Ok(_), Err(error)) => assert!(text.trim().is_empty(), "accepted in spite of: {error}"),
        (Err(refusal), Ok(Value::Object(_))) => {
            assert!(STRICTER.iter().any(|cause| refusal.to_string().contains(cause)), "{refusal}");
        }
        (Err(_), _) => {}
    }
});

fn check_decoding(text: &str, arguments: &Arguments<'_>) {
    let context = aicf_fuzz::context();
    for capability in REGISTRY.capabilities() {
        let request = Request::new(&capability.id, Operation::Invoke, &context).arguments(arguments);
        let decision = REGISTRY.decide(&request);
        match Input::parse(&capability.id, text) {
            Ok(input) => {
                assert!(decision.is_allowed());
                serde_json::to_string(&input).unwrap();
            }
            Err(refusal) => {
                assert!((1..=20).contains(&refusal.diagnostics().len()));
                assert_eq!(refusal.diagnostics(), decision.diagnostics());
            }
        }
    }
}

/// Equality in which `4.0` is `4`.
fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) if right.is_f64() => left.as_f64() == right.as_f64(),
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| is_same(left, right))
        }
        (Value::Object(left), Value::Object(right)) => {
            left.keys().eq(right.keys())
                && left.values().zip(right.values()).all(|(left, right)| is_same(left, right))
        }
        _ => left == right,
    }
}

//! What validates against the schemas of `bundles/awkward` decodes, and comes back whole.
#![cfg(test)]

use std::collections::BTreeMap;

use aicf_runtime::{Arguments, AutonomyTier, Context, Maybe, Operation, Refusal, Request};
use aicf_tests::awkward::awkward::shape::{collections, fields, scalars};
use aicf_tests::awkward::{Input, REGISTRY};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Cases {
    whole: Vec<String>,
    changed: BTreeMap<String, String>,
    refused: BTreeMap<String, String>,
}

fn cases() -> BTreeMap<String, Cases> {
    serde_yaml::from_str(include_str!("cases/awkward.yaml")).unwrap()
}

fn round_trip(name: &str, arguments: &str) -> Result<Value, Refusal> {
    Input::parse(&format!("awkward.shape.{name}"), arguments)
        .map(|input| serde_json::to_value(input).unwrap())
}

fn value(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn valid_arguments_come_back_whole() {
    for (name, cases) in cases() {
        let unchanged = cases.whole.iter().map(|text| (text, text));
        for (arguments, expected) in unchanged.chain(&cases.changed) {
            assert_eq!(round_trip(&name, arguments), Ok(value(expected)));
        }
    }
}

#[test]
fn a_refusal_says_where_and_what_was_expected() {
    for (name, cases) in cases() {
        for (arguments, expected) in cases.refused {
            assert_eq!(round_trip(&name, &arguments).unwrap_err().to_string(), expected);
        }
    }
}

#[test]
fn a_refusal_stays_short() {
    let long = round_trip("scalars", &json!({ "signed": "é".repeat(10_000) }).to_string()).unwrap_err();
    assert!(long.to_string().len() < 200, "{long}");
    let many = round_trip("collections", &json!({ "tags": Vec::from_iter(0..500) }).to_string()).unwrap_err();
    assert_eq!(many.diagnostics().len(), 20);
}

#[test]
fn absent_null_and_given_are_three_states() {
    let owner = |arguments| serde_json::from_value::<fields::Input>(arguments).unwrap().owner;
    assert_eq!(owner(json!({ "version": "v1", "cleared": null })), Maybe::Absent);
    assert_eq!(owner(json!({ "version": "v1", "cleared": null, "owner": null })), Maybe::Null);
    assert_eq!(
        owner(json!({ "version": "v1", "cleared": null, "owner": "a" })),
        Maybe::Value("a".to_owned())
    );
}

#[test]
fn types_are_plain_rust_and_shared_ones_exist_once() {
    let sent = json!({ "price": { "amount": 1.5, "currency": "EUR" }, "unsigned": u64::MAX });
    let scalars: scalars::Input = serde_json::from_value(sent).unwrap();
    assert_eq!(scalars.unsigned, Some(u64::MAX));
    let built = collections::Input {
        price: scalars.price,
        counts: Some(BTreeMap::from([("a".to_owned(), 1)])),
        entry: Some(("b".to_owned(), 2)),
        ..Default::default()
    };
    let expected =
        json!({ "price": { "amount": 1.5, "currency": "EUR" }, "counts": { "a": 1 }, "entry": ["b", 2] });
    assert_eq!(serde_json::to_value(built).unwrap(), expected);
}

/// The pointer of each value below `value`.
fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| (key.replace('~', "~0").replace('/', "~1"), member)).collect()
        }
        _ => Vec::new(),
    };
    let below = |(key, child)| {
        [String::new()].into_iter().chain(pointers(child)).map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(below).collect()
}

/// Whether `back` holds all of `sent`. It may hold defaults too, and a number as the nearest `f64`.
fn keeps(sent: &Value, back: &Value) -> bool {
    match (sent, back) {
        (Value::Object(sent), Value::Object(back)) => sent.iter().all(|(key, member)| {
            // With `default: null`, null and absent are one state.
            back.get(key).map_or(key == "pydantic" && member.is_null(), |back| keeps(member, back))
        }),
        (Value::Array(sent), Value::Array(back)) => {
            sent.len() == back.len() && sent.iter().zip(back).all(|(sent, back)| keeps(sent, back))
        }
        (Value::Number(sent), Value::Number(back)) => sent.as_f64() == back.as_f64(),
        _ => sent == back,
    }
}

/// A valid example in which one value is replaced by a part of any example.
fn grafted() -> impl Strategy<Value = (String, Value)> {
    let examples: Vec<_> = cases()
        .into_iter()
        .flat_map(|(name, cases)| cases.whole.into_iter().map(move |text| (name.clone(), value(&text))))
        .collect();
    let parts: Vec<_> = examples
        .iter()
        .flat_map(|(_, example)| pointers(example).into_iter().filter_map(|at| example.pointer(&at).cloned()))
        .collect();
    (select(examples), any::<Index>(), select(parts)).prop_map(|((name, mut example), place, part)| {
        let places = pointers(&example);
        *example.pointer_mut(place.get::<String>(&places)).unwrap() = part;
        (name, example)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_validates_decodes_without_loss((name, sent) in grafted()) {
        let (id, context) = (format!("awkward.shape.{name}"), Context::new(AutonomyTier::A1));
        let arguments = Arguments::parse(&sent).unwrap();
        let decision = REGISTRY.decide(&Request::new(&id, Operation::Invoke, &context).arguments(&arguments));
        match round_trip(&name, &sent.to_string()) {
            Ok(back) => prop_assert!(decision.diagnostics().is_empty() && keeps(&sent, &back), "came back as {back}"),
            Err(refusal) => prop_assert_eq!(refusal.diagnostics(), decision.diagnostics()),
        }
    }
}

#[test]
fn a_nullable_output_is_an_option_of_its_own_struct() {
    let outputs: [scalars::Output; 2] = [Some(scalars::OutputValue { total: 3 }), None];
    assert_eq!(serde_json::to_value(outputs).unwrap(), json!([{ "total": 3 }, null]));
}

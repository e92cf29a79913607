//! What rules see, the canonical text and what a handler decodes are one value, before and after storing.
#![cfg(test)]

use std::fmt::Debug;
use std::sync::Mutex;
use std::time::SystemTime;

use aicf_runtime::{
    Allowed, AutonomyTier, Capability, Context, Fact, Handler, HandlerError, Outcome, PendingCall, Provider,
};
use fastrand::Rng;
use pollster::block_on;
use serde::Serialize;
use serde_json::{Map, Value, json};

#[path = "../random/schemas.rs"]
mod schemas;

/// Each capability holds every call, and denies one whose arguments are not the caller's attribute `expected`.
mod random {
    use aicf_runtime::__private::generated as __aicf;
    include!(concat!(env!("OUT_DIR"), "/random.rs"));
}

/// The last input that a handler got, as JSON and as its Rust value prints.
#[derive(Default)]
struct Recorder(Mutex<Option<(Value, String)>>);

impl<C: Capability<Input: Serialize + Debug, Output: Default>> Handler<C> for Recorder {
    async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
        *self.0.lock().unwrap() = Some((json!(call.input()), format!("{:?}", call.input())));
        Ok(C::Output::default())
    }
}

/// A value that often passes `schema`, and sometimes has a member of another branch or of none.
fn value(random: &mut Rng, schema: &Value) -> Value {
    if let Some(wrapped) = schema["allOf"].get(0) {
        return value(random, wrapped);
    }
    if schema.get("$ref").is_some() {
        return value(random, &schemas::shared());
    }
    if let Some(branches) = schema.get("anyOf").or(schema.get("oneOf")).and_then(Value::as_array) {
        let [mut chosen, other] = [0, 1].map(|_| {
            let branch = random.choice(branches).unwrap();
            value(random, branch)
        });
        if let (Value::Object(chosen), Value::Object(other), true) = (&mut chosen, other, random.bool()) {
            chosen.extend(other.into_iter().take(1));
        }
        return chosen;
    }
    let options = match (schema["type"].as_str(), schema.get("const").or(schema["enum"].get(0))) {
        (_, Some(constant)) => json!([constant]),
        (Some("object"), _) => {
            let mut members = Map::new();
            for (name, property) in schema["properties"].as_object().unwrap() {
                if schema["required"].as_array().unwrap().contains(&json!(name)) || random.bool() {
                    members.insert(name.clone(), value(random, property));
                }
            }
            members.extend((random.u8(..12) == 0).then(|| ("stray".to_owned(), json!(1))));
            return members.into();
        }
        (Some("array"), _) => return (0..random.u8(..3)).map(|_| value(random, &schema["items"])).collect(),
        (Some("integer"), _) => json!([3, 3.0, -7, 9_007_199_254_740_993_i64]),
        (Some("number"), _) => json!([0.5, 2, 1e21, 9_007_199_254_740_993_i64]),
        (Some("string"), _) => {
            json!(["3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b", "3F2B8C1E-5A4D-4E7F-9B6A-0C1D2E3F4A5B"])
        }
        _ => json!([null, 3, "text", { "a": null }]),
    };
    random.choice(options.as_array().unwrap()).unwrap().clone()
}

/// Whether every member of `written` is in `kept`, but for a null that stood for absence.
fn keeps_every_member(written: &Value, kept: &Value) -> bool {
    match written {
        Value::Object(members) => members.iter().all(|(name, member)| {
            kept.get(name).map_or(member.is_null(), |kept| keeps_every_member(member, kept))
        }),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .all(|(position, item)| kept.get(position).is_some_and(|kept| keeps_every_member(item, kept))),
        _ => true,
    }
}

/// Equality as rules have it: `3.0` is `3`, and a null member is an absent one.
fn is_same(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Object(ours), Value::Object(theirs)) => {
            ours.keys().chain(theirs.keys()).all(|name| is_same(&left[name], &right[name]))
        }
        (Value::Array(left), Value::Array(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| is_same(left, right))
        }
        (Value::Number(left), Value::Number(right)) if left.is_f64() || right.is_f64() => {
            left.as_f64() == right.as_f64()
        }
        _ => left == right,
    }
}

#[test]
fn rules_the_stored_text_and_the_handler_have_one_value() {
    let (mut random, host) = (Rng::with_seed(1), Recorder::default());
    let context = Context::new(AutonomyTier::A2).user("u1").permissions(["book.read"]);
    let (mut valid, mut changed) = (0, 0);
    for number in 0..schemas::COUNT {
        let (id, schema) = (format!("random.case.n{number}"), schemas::input_schema(number));
        let oracle = jsonschema::draft202012::options().should_validate_formats(true).build(&schema).unwrap();
        let dispatch = |context: &Context, arguments: &str| {
            block_on(
                random::REGISTRY
                    .toolset(Provider::Mcp, context)
                    .call(&format!("aicf_random_case_n{number}"), arguments)
                    .dispatch(&host),
            )
        };
        for _ in 0..60 {
            let written = value(&mut random, &schema);
            let pending = match dispatch(&context, &written.to_string()) {
                Outcome::Pending(pending) => pending,
                Outcome::Refused(_) => continue,
                other => panic!("{other} for {written} under {schema}"),
            };
            let (text, case) = (pending.arguments(), format!("{written} under {schema}"));
            let canonical: Value = text.parse().unwrap();
            assert!(
                oracle.is_valid(&canonical) && keeps_every_member(&written, &canonical),
                "{text} from {case}"
            );

            let expecting = |text: &str| context.clone().attribute("expected", Fact::json(text));
            assert!(
                matches!(dispatch(&expecting(text), &written.to_string()), Outcome::Pending(_)),
                "rules see another value for {case}"
            );
            assert!(
                matches!(
                    dispatch(&expecting(r#"{"value": "other"}"#), &written.to_string()),
                    Outcome::Denied(_)
                ),
                "{case}"
            );

            let mut stored: PendingCall = serde_json::from_str(&json!(pending).to_string()).unwrap();
            let approval = stored.approve(&context).unwrap().unwrap();
            let resumption =
                random::REGISTRY
                    .resume(&stored, &approval, &expecting(text), SystemTime::now(), |_| async { Ok(()) });
            assert!(block_on(resumption.dispatch(&host)).did_run(), "it does not resume: {case}");
            let (decoded, printed) = host.0.lock().unwrap().take().unwrap();
            assert!(is_same(&decoded, &canonical), "the handler has {decoded} for {text} under {schema}");
            let Outcome::Pending(again) = dispatch(&context, &decoded.to_string()) else {
                panic!("{decoded} from {case}")
            };
            assert_eq!(again.arguments(), text, "the handler has another value for {case}");
            // With `preserve_order`, a `Value` prints its members as they came.
            let mut sorted = written.clone();
            sorted.sort_all_objects();
            let first = format!("{:?}", random::Input::parse(&id, &sorted.to_string()).unwrap());
            assert_eq!(
                first,
                format!("RandomCaseN{number}({printed})"),
                "it resumes as another variant: {case}"
            );

            valid += 1;
            changed += usize::from(canonical != written);
        }
    }
    assert!(valid > 1000 && changed > 200, "only {valid} values were valid, and {changed} changed");
}

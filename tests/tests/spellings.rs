//! A host with `rust_decimal`, `jiff` and `uuid` as its own types. Those read more spellings than JSON Schema has.
#![cfg(test)]

use std::sync::Mutex;

use aicf_runtime::{
    Allowed, AutonomyTier, Context, FactSource, Handler, HandlerError, Options, Outcome, Proposed, Provider,
};
use pollster::block_on;
use serde_json::{Value, json};
use tools::hall::slot::book::{Capability, Facts, Input, Output};

mod tools {
    aicf_runtime::include_aicf!("bundles/spellings");
}

const TAKEN: &str = "2030-06-30T23:59:59Z";
const CLOSED: &str = "3F2B8C1E-5A4D-4E7F-9B6A-0C1D2E3F4A5B";

#[derive(Default)]
struct App(Mutex<Vec<Input>>);

impl FactSource<Capability> for App {
    async fn facts(&self, _: &Proposed<Capability>) -> Result<Facts, HandlerError> {
        Ok(Facts { taken: Some(vec![TAKEN.parse()?]), closed: Some(CLOSED.to_owned()) })
    }
}

impl Handler<Capability> for App {
    async fn handle(&self, call: Allowed<Capability>) -> Result<Output, HandlerError> {
        self.0.lock().unwrap().push(call.into_input());
        Ok(Output::default())
    }
}

/// Books with a harmless call, but for one argument.
fn book(app: &App, name: &str, value: &Value) -> Outcome {
    let mut arguments = json!({ "price": "999.99", "at": "2030-07-01T00:00:00Z", "hall": uuid::Uuid::max() });
    arguments[name] = value.clone();
    let context = Context::new(AutonomyTier::A1).permissions(["book"]);
    let options = Options { include_restricted: true, ..Options::default() };
    block_on(
        tools::REGISTRY
            .toolset_with(Provider::Mcp, &context, options)
            .call("aicf_hall_slot_book", &arguments)
            .dispatch(app),
    )
}

/// Each of `spellings` is `value` to the host's type. The first `denied` meet the rule, and the rest are invalid.
fn none_runs<T>(name: &str, value: &str, denied: usize, spellings: &Value)
where
    T: serde::de::DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let read = |value: &Value| serde_json::from_value::<T>(value.clone()).unwrap();
    let app = App::default();
    for (position, spelling) in spellings.as_array().unwrap().iter().enumerate() {
        assert_eq!(read(spelling), read(&json!(value)));
        match book(&app, name, spelling) {
            Outcome::Denied(_) if position < denied => {}
            Outcome::Refused(_) if position >= denied => {}
            other => panic!("{spelling}: {other:?}"),
        }
    }
    assert_eq!(*app.0.lock().unwrap(), []);
}

#[test]
fn no_spelling_of_a_value_gets_past_a_rule() {
    let amounts = json!([
        "1000",
        "1000.0000",
        "01000.0",
        "1e3",
        "1_000",
        "+1000",
        "1000.",
        1000,
        "999.99999999999999999999999999999"
    ]);
    none_runs::<rust_decimal::Decimal>("price", "1000", 3, &amounts);
    let times = json!([
        "2030-06-30T23:59:59.000Z",
        "2030-07-01T05:29:59+05:30",
        "2030-06-30t23:59:59z",
        "2030-06-30T23:59:59-00:00",
        "2030-06-30T23:59:60Z",
        "20300630T235959Z",
        "2030-06-30T23:59:59Z[UTC]",
        "2030-06-30T23:59:59,0Z",
    ]);
    none_runs::<jiff::Timestamp>("at", TAKEN, 5, &times);
    let ids = json!([
        CLOSED,
        CLOSED.to_lowercase(),
        CLOSED.replace('-', ""),
        format!("{{{CLOSED}}}"),
        format!("urn:uuid:{CLOSED}")
    ]);
    none_runs::<uuid::Uuid>("hall", CLOSED, 2, &ids);
}

#[test]
fn a_value_just_beside_the_limit_runs() {
    let app = App::default();
    assert!(matches!(book(&app, "price", &json!("999.9999999999999999999999999")), Outcome::Completed(_)));
    assert_eq!(app.0.lock().unwrap()[0].price.to_string(), "999.9999999999999999999999999");
}

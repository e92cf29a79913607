//! Argument text to a typed value: aicf, serde alone, and `jsonschema` with serde.

use std::hint::black_box;

use aicf_runtime::Capability;
use parse_peers::{Peer, TextValidator, by_macro, unvalidated};
use serde::Serialize;
use serde_json::Value;
use stopwatch::Race;

mod tools {
    include!("../../target/generated/parse_tools.rs");
}

/// A call to time, and a spoilt one that every validator must refuse.
struct Case {
    name: &'static str,
    valid: &'static str,
    invalid: &'static str,
}

fn main() -> Result<(), String> {
    let mut race = Race::default();
    // A block that calls `enter` for each case.
    include!("../../target/generated/parse_cases.rs");
    race.run();
    Ok(())
}

fn enter<C: Capability<Input: Serialize>, P: Peer>(race: &mut Race<'_>, case: Case) -> Result<(), String> {
    let Case { name, valid, invalid } = case;
    let validator = TextValidator::of::<P>()?;
    let answers = |text| {
        [
            ("aicf", as_json(C::parse(text).ok())),
            ("macro", as_json(by_macro::<P>(text))),
            ("text", as_json(validator.parse::<P>(text))),
        ]
    };
    let sent: Value = serde_json::from_str(valid).map_err(|error| error.to_string())?;
    for (contestant, answer) in answers(valid) {
        if !answer.is_some_and(|decoded| holds(&decoded, &sent)) {
            return Err(format!("{name}: {contestant} does not decode {valid}"));
        }
    }
    if let Some((contestant, _)) = answers(invalid).iter().find(|(_, answer)| answer.is_some()) {
        return Err(format!("{name}: {contestant} accepts {invalid}"));
    }

    race.enter(name, "aicf", move || C::parse(black_box(valid)));
    race.enter(name, "serde", move || unvalidated::<P>(black_box(valid)));
    race.enter(name, "macro", move || by_macro::<P>(black_box(valid)));
    race.enter(name, "text", move || validator.parse::<P>(black_box(valid)));
    Ok(())
}

fn as_json(input: Option<impl Serialize>) -> Option<Value> {
    serde_json::to_value(input?).ok()
}

/// Whether all that was `sent` is in `decoded`, which may have defaults besides.
fn holds(decoded: &Value, sent: &Value) -> bool {
    match (decoded, sent) {
        (Value::Object(_), Value::Object(sent)) => sent.iter().all(|(key, sent)| holds(&decoded[key], sent)),
        (Value::Array(decoded), Value::Array(sent)) => {
            decoded.len() == sent.len()
                && decoded.iter().zip(sent).all(|(decoded, sent)| holds(decoded, sent))
        }
        (Value::Number(decoded), Value::Number(sent)) => decoded.as_f64() == sent.as_f64(),
        _ => decoded == sent,
    }
}

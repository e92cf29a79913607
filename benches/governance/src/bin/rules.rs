//! Conditions, each compiled once: aicf and the `cel` crate.

use std::collections::HashMap;
use std::error::Error;
use std::hint::black_box;

use governance::conditions::{arguments, conditions, evaluator};
use serde_json::Value;
use stopwatch::Race;

fn cel_value(value: &Value) -> cel::Value {
    match value {
        Value::Null => cel::Value::Null,
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().into(), Into::into),
        Value::String(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(cel_value).collect::<Vec<_>>().into(),
        Value::Object(members) => members
            .iter()
            .map(|(name, member)| (name.clone(), cel_value(member)))
            .collect::<HashMap<_, _>>()
            .into(),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut variables = cel::Context::default();
    variables.add_variable_from_value("args", cel_value(&arguments()));
    let (variables, mut race) = (&variables, Race::default());
    for (name, condition) in conditions()? {
        let ours = evaluator(&name)?;
        let program = cel::Program::compile(&condition)?;
        if ours().map(cel::Value::Bool) != Some(program.execute(variables)?) {
            return Err(format!("aicf and cel disagree on {condition}").into());
        }
        race.enter(&name, "aicf", ours);
        race.enter(&name, "cel", move || program.execute(black_box(variables)));
    }
    race.run();
    Ok(())
}

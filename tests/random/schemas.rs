//! Seeded schemas in which defaults, nulls, uuids, numbers and unions meet. The build script compiles them.

use fastrand::Rng;
use serde_json::{Map, Value, json};

pub const COUNT: usize = 48;
const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// A scalar's schema, and a default that passes it.
fn scalar(random: &mut Rng) -> (Value, Value) {
    match random.u8(..7) {
        0 => (json!({ "type": "integer" }), json!(3)),
        1 => (json!({ "type": "number" }), json!(0.5)),
        2 => (json!({ "type": "string", "format": "uuid" }), json!("3F2B8C1E-5A4D-4E7F-9B6A-0C1D2E3F4A5B")),
        3 => (json!({ "type": "string", "enum": ["x", "y"] }), json!("y")),
        4 => (json!({ "type": ["integer", "null"] }), Value::Null),
        5 => (json!({ "type": ["string", "null"] }), json!("text")),
        _ => (json!({}), json!([1])),
    }
}

fn object(random: &mut Rng, depth: u8, tag: Option<&str>) -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for name in NAMES.into_iter().filter(|_| random.bool()).collect::<Vec<_>>() {
        properties.insert(name.to_owned(), schema(random, depth + 1));
        required.extend((random.u8(..4) == 0).then_some(name));
    }
    if let Some(tag) = tag {
        properties.insert("kind".to_owned(), json!({ "const": tag }));
        required.push("kind");
    }
    let mut object = json!({ "type": "object", "properties": properties, "required": required });
    match random.u8(..8) {
        0 | 1 => object["additionalProperties"] = json!(false),
        2 => object["additionalProperties"] = scalar(random).0,
        3 => object["maxProperties"] = json!(2),
        4 if required.is_empty() => object["default"] = json!({}),
        _ => {}
    }
    object
}

fn schema(random: &mut Rng, depth: u8) -> Value {
    let union = if random.bool() { "anyOf" } else { "oneOf" };
    match random.u8(if depth == 0 {
        0..5
    } else if depth < 3 {
        0..16
    } else {
        7..16
    }) {
        0 => object(random, depth, None),
        1 => json!({ "type": "array", "items": schema(random, depth + 1), "uniqueItems": random.bool() }),
        2 => json!({ union: [object(random, depth, Some("x")), object(random, depth, Some("y"))] }),
        3 | 4 => {
            json!({ union: [object(random, depth, None), object(random, depth, None), scalar(random).0] })
        }
        5 => json!({ "$ref": "#/$defs/Shared" }),
        6 => json!({ "allOf": [object(random, depth, None), { "minProperties": 1 }] }),
        _ => {
            let (mut scalar, default) = scalar(random);
            if random.bool() {
                scalar["default"] = default;
            }
            scalar
        }
    }
}

/// What every `$ref` leads to.
pub fn shared() -> Value {
    let id = json!({ "type": "string", "format": "uuid" });
    json!({ "type": "object", "required": ["a"], "properties": { "a": id, "b": { "type": "number", "default": 2 } } })
}

pub fn input_schema(number: usize) -> Value {
    let mut random = Rng::with_seed(number as u64);
    json!({ "type": "object", "required": ["value"], "properties": { "value": schema(&mut random, 0) }, "$defs": { "Shared": shared() } })
}

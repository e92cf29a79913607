//! Random edits to random schemas: if the validator refuses a value that it took, `diff` must say so.

use aicf_runtime::{AutonomyTier, Context, Options, Provider};
use aicf_tools::Bundle;
use aicf_tools::diff::{self, ChangeClass};
use serde_json::{Value, json};

use crate::project::Project;

const CASES: u64 = 300;

/// A seeded generator that answers its draw number `deviation` differently.
struct Dice {
    state: u64,
    draws: u64,
    deviation: Option<u64>,
}

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.state =
            self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        self.draws += 1;
        ((self.state >> 33) + u64::from(self.deviation == Some(self.draws))) % sides
    }

    fn schema(&mut self, depth: u32) -> Value {
        let n = self.roll(3);
        let kind = self.roll(if depth == 0 { 9 } else { 21 });
        let mut child = || self.schema(depth - 1);
        match kind {
            0 => json!(n > 0),
            1 => json!({ "type": "integer", "maximum": n }),
            2 => json!({ "type": "number", "exclusiveMaximum": n }),
            3 => json!({ "minimum": n }),
            4 => json!({ "enum": [n, "a", null] }),
            5 => json!({ "type": ["string", "null"], "maxLength": n }),
            6 => json!({ "type": "object", "minProperties": n }),
            7 => json!({ "multipleOf": n + 1 }),
            8 => json!({ "type": ["boolean", "array"], "maxItems": n }),
            9 | 10 => json!({ "anyOf": [child(), child()] }),
            11 | 12 => json!({ "oneOf": [child(), child()] }),
            13 => json!({ "allOf": [child(), child()] }),
            14 => json!({ "not": child() }),
            15 => json!({ "if": child(), "then": child() }),
            16 => json!({ "prefixItems": [child()], "items": child() }),
            17 => {
                json!({ "type": "object", "properties": { "a": child() }, "required": &["a", "b"][..n as usize], "additionalProperties": child() })
            }
            18 => json!({ "patternProperties": { "^a": child() }, "additionalProperties": child() }),
            19 => json!({ "allOf": [child()], "unevaluatedProperties": child() }),
            _ => json!({ "anyOf": [child(), child()], "unevaluatedItems": n > 0 }),
        }
    }
}

fn values() -> Vec<Value> {
    let scalars = json!([null, true, -1, 0, 0.5, 1, 1.5, 2, 3, "", "a", "abc", [], {}]);
    let wrapped = |x: &Value| {
        [
            x.clone(),
            json!([x]),
            json!([1, x]),
            json!({ "a": x }),
            json!({ "b": x }),
            json!({ "a": 1, "b": x }),
        ]
    };
    scalars.as_array().unwrap().iter().flat_map(wrapped).collect()
}

#[test]
fn an_input_that_refuses_an_old_value_is_always_breaking() {
    let project = Project::new();
    for case in 0..CASES {
        for (bundle, deviation) in [("old", None), ("new", Some(1 + case % 9))] {
            let schema = Dice { state: case, draws: 0, deviation }.schema(2);
            project.write(&format!("{bundle}/aicf.yaml"), "providers: [mcp]");
            project.capability(
                bundle,
                &format!("shop.case.n{case}"),
                &json!({ "input_schema": { "type": "object", "properties": { "x": schema } } }),
            );
        }
    }
    let [old, new] = ["old", "new"].map(|bundle| Bundle::load(project.path(bundle)).unwrap());
    let context = Context::new(AutonomyTier::A2).user("u").tenant("t").permissions(["shop.use"]);
    let toolsets = [&old, &new]
        .map(|bundle| bundle.catalog().untyped_toolset(Provider::Mcp, &context, Options::default()));
    let (diff, values, mut narrowed) = (diff::compare(&old, &new), values(), 0);
    for case in 0..CASES {
        let (id, name) = (format!("shop.case.n{case}"), format!("aicf_shop_case_n{case}"));
        let verdicts = |x: &Value| {
            toolsets.each_ref().map(|toolset| toolset.call(&name, &json!({ "x": x })).arguments().is_ok())
        };
        if let Some(witness) = values.iter().find(|x| verdicts(x) == [true, false]) {
            narrowed += 1;
            let [old, new] =
                [&old, &new].map(|bundle| &bundle.catalog().capability(&id).unwrap().input_schema);
            assert!(
                diff.changes.iter().any(|change| change.id == id && change.class == ChangeClass::Breaking),
                "{witness}\n{old}\n{new}"
            );
        }
    }
    assert!(narrowed > CASES / 10, "only {narrowed} cases were narrowed");
}

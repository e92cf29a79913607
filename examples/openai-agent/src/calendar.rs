//! A tool of the host's own, which has no manifest. aicf hands its calls back.

use aicf_runtime::{OtherCall, OtherResult};
use serde_json::{Value, json};

pub const NAME: &str = "delivery_days";

pub fn descriptor() -> Value {
    let parameters = json!({ "type": "object", "properties": {} });
    json!({ "type": "function", "function": { "name": NAME, "description": "The weekdays on which parts are delivered.", "parameters": parameters } })
}

pub fn answer(call: &OtherCall) -> OtherResult {
    println!("own tool: {NAME}");
    call.result(&json!(["Tuesday", "Friday"]))
}

//! Copying the model's turn out of its response, so that the host can send it back in the next request.

use std::collections::HashMap;

use aicf_core::json::{Json, MAX_DEPTH};
use serde_json::{Map, Value, json};

use crate::arguments::Arguments;

/// Copies parts of one response. A call whose id was blank or repeated gets its replacement id in the copy.
#[derive(Default)]
pub(crate) struct Echo {
    /// The member name and the new id to write there, keyed by the `Json::index` of the object that holds the
    /// id.
    fresh_ids: HashMap<usize, (&'static str, String)>,
}

impl Echo {
    pub fn set_id(&mut self, (object, key): (Json<'_>, &'static str), id: String) {
        self.fresh_ids.insert(object.index(), (key, id));
    }

    pub fn copy(&self, value: Json<'_>) -> Value {
        self.copy_within(value, MAX_DEPTH + 10)
    }

    /// Copies a content block or an output item without its null members. SDKs write null members when they
    /// serialize a response, and APIs refuse some of them in a request.
    pub fn block(&self, block: Json<'_>) -> Value {
        let mut copy = self.copy(block);
        if let Value::Object(members) = &mut copy {
            members.retain(|_, member| !member.is_null());
        }
        copy
    }

    /// Copies `depth` levels, and writes null for anything deeper. `copy` allows more levels than valid
    /// arguments can have, so only calls that are refused anyway lose data.
    fn copy_within(&self, value: Json<'_>, depth: usize) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return Value::Null };
        if value.is_array() {
            return value.items().map(|item| self.copy_within(item, depth)).collect();
        }
        if !value.is_object() {
            return value.to_value();
        }
        let mut object: Map<_, _> = value
            .members()
            .map(|(key, member)| (key.text().to_owned(), self.copy_within(member, depth)))
            .collect();
        object.extend(
            self.fresh_ids.get(&value.index()).map(|(key, id)| ((*key).to_owned(), id.as_str().into())),
        );
        object.into()
    }
}

/// A message with these blocks under `key`. There is none without blocks, since APIs refuse an empty one.
pub(super) fn message_of(role: &str, key: &str, blocks: Vec<Value>) -> Vec<Value> {
    if blocks.is_empty() {
        return blocks;
    }
    vec![Value::from_iter([("role", Value::from(role)), (key, blocks.into())])]
}

/// Parses a call's `input` if it is JSON text, as it is after a stream. Text that cannot be read as arguments
/// becomes `{"INVALID_JSON": text}`, so that the model can see why its call was refused.
pub(super) fn parse_input(call: &mut Value) {
    let Some(input) = call.get_mut("input") else { return };
    let Some(text) = input.as_str() else { return };
    *input = match Arguments::from_encoded(text, usize::MAX) {
        Ok(arguments) => arguments.document.root().to_value(),
        Err(_) => json!({ "INVALID_JSON": text }),
    };
}

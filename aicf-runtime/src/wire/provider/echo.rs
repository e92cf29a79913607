//! Copying the model's turn out of its response.

use std::collections::HashMap;

use aicf_core::json::{Json, MAX_DEPTH};
use serde_json::{Map, Value, json};

use crate::arguments::Arguments;

/// Copies parts of one response, with the fresh ids that its calls have been given.
#[derive(Default)]
pub(crate) struct Echo {
    /// By the index of the object that holds the id.
    fresh_ids: HashMap<usize, (&'static str, String)>,
}

impl Echo {
    pub fn set_id(&mut self, (object, key): (Json<'_>, &'static str), id: String) {
        self.fresh_ids.insert(object.index(), (key, id));
    }

    pub fn copy(&self, value: Json<'_>) -> Value {
        self.copy_within(value, MAX_DEPTH + 10)
    }

    /// A block or an item without its null members. SDKs write those when they dump a response, and APIs refuse
    /// some of them in a request.
    pub fn block(&self, block: Json<'_>) -> Value {
        let mut copy = self.copy(block);
        if let Value::Object(members) = &mut copy {
            members.retain(|_, member| !member.is_null());
        }
        copy
    }

    /// What lies deeper than any arguments that may run becomes null.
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

/// Makes an object of argument text, which is how a stream gives a call's `input`. Text that is no object is
/// kept, so that the model can see what its refusal is about.
pub(super) fn parse_input(call: &mut Value) {
    let Some(input) = call.get_mut("input") else { return };
    let Some(text) = input.as_str() else { return };
    *input = match Arguments::from_encoded(text, usize::MAX) {
        Ok(arguments) => arguments.document.root().to_value(),
        Err(_) => json!({ "INVALID_JSON": text }),
    };
}

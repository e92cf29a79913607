//! Copying the model's turn out of its response, so that the host can send it back in the next request.

use std::collections::{HashMap, HashSet};

use aicf_core::json::{Json, MAX_DEPTH};
use serde_json::{Map, Value, json};

use crate::arguments::Arguments;

/// More levels than valid arguments can have, so that only calls that are refused anyway lose data.
const MAX_COPY_DEPTH: usize = MAX_DEPTH + 10;

/// Copies parts of one response. A call whose id was blank or repeated gets its replacement id in the copy.
#[derive(Default)]
pub(crate) struct Echo {
    /// The member name and the new id to write there, keyed by the `Json::index` of the object that holds the
    /// id.
    fresh_ids: HashMap<usize, (&'static str, String)>,
    /// The `Json::index` of each call that a stream gave a second time. These are left out.
    pub repeats: HashSet<usize>,
}

impl Echo {
    pub fn set_id(&mut self, (object, key): (Json<'_>, &'static str), id: String) {
        self.fresh_ids.insert(object.index(), (key, id));
    }

    pub fn copy(&self, value: Json<'_>) -> Value {
        self.copy_within(value, MAX_COPY_DEPTH)
    }

    /// Copies content blocks or output items without their null members. SDKs write null members when they
    /// serialize a response, and APIs refuse some of them in a request.
    pub fn blocks<'a>(&self, blocks: impl Iterator<Item = Json<'a>>) -> Vec<Value> {
        let mut copies = self.copy_each(blocks, MAX_COPY_DEPTH);
        copies
            .iter_mut()
            .filter_map(Value::as_object_mut)
            .for_each(|copy| copy.retain(|_, member| !member.is_null()));
        copies
    }

    fn copy_each<'a>(&self, values: impl Iterator<Item = Json<'a>>, depth: usize) -> Vec<Value> {
        let standing = values.filter(|value| !self.repeats.contains(&value.index()));
        standing.map(|value| self.copy_within(value, depth)).collect()
    }

    /// Copies `depth` levels, and writes null for anything deeper.
    fn copy_within(&self, value: Json<'_>, depth: usize) -> Value {
        let Some(depth) = depth.checked_sub(1) else { return Value::Null };
        if value.is_array() {
            return self.copy_each(value.items(), depth).into();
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

/// Parses the arguments under a call's `key` if they are JSON text, as it is after a stream. Text that cannot be read as arguments
/// becomes `{"INVALID_JSON": text}`, so that the model can see why its call was refused.
pub(super) fn parse_arguments(call: &mut Value, key: &str) {
    let Some(input) = call.get_mut(key) else { return };
    let Some(text) = input.as_str() else { return };
    *input = match Arguments::from_encoded(text, usize::MAX) {
        Ok(arguments) => arguments.document.root().to_value(),
        Err(_) => json!({ "INVALID_JSON": text }),
    };
}

//! A descriptor whose output schema lacks the fields that a caller may not see.

use std::sync::OnceLock;

use aicf_core::json::{Json, build_json, parse_json};
use aicf_core::tables::{CapabilityInfo, Descriptor};
use serde_json::value::RawValue;

use crate::context::Context;

/// One capability's descriptors, each with the permissions that its callers lack. It is a list that only grows, so
/// that a `Tool` can borrow from it.
#[derive(Default)]
pub(super) struct Narrowed(OnceLock<Box<Link>>);

/// The permissions that are lacked, the descriptor for such callers, and the rest of the list.
type Link = (Vec<String>, Option<Box<RawValue>>, Narrowed);

impl Narrowed {
    /// It is `None` if `descriptor` needs no change.
    pub fn get(
        &self,
        capability: &CapabilityInfo,
        descriptor: &Descriptor,
        caller: Option<&Context>,
    ) -> Option<&RawValue> {
        let lacked = capability.compiled.hiding_permissions.iter().map(|name| name.to_string());
        let lacked: Vec<_> =
            lacked.filter(|name| !caller.is_some_and(|caller| caller.has_permission(name))).collect();
        if lacked.is_empty() || !descriptor.json.contains(r#""outputSchema":"#) {
            return None;
        }
        let mut link = self;
        loop {
            let (own, json, next) = &**link
                .0
                .get_or_init(|| Box::new((lacked.clone(), without(descriptor, &lacked), Self::default())));
            if *own == lacked {
                return json.as_deref();
            }
            link = next;
        }
    }
}

fn without(descriptor: &Descriptor, lacked: &[String]) -> Option<Box<RawValue>> {
    let document = parse_json(&descriptor.json).ok()?;
    let schema = document.root().get("outputSchema")?;
    let is_hidden = |key: Json<'_>| {
        let permission = document.at(key.index() + 1).get("x-permission").and_then(Json::as_str);
        (schema.index()..schema.end()).contains(&key.index())
            && lacked.iter().any(|name| Some(&**name) == permission)
    };
    let narrowed = build_json(|out| out.copy(document.root(), &|key| !is_hidden(key)));
    RawValue::from_string(narrowed.root().to_text()).ok()
}

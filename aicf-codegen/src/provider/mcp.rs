//! The Model Context Protocol.

use std::borrow::Cow;

use aicf_core::json::Types;
use aicf_core::tables::SideEffect::{
    ChangesPermissions, ChargesMoney, DeletesRecords, Irreversible, RefundsMoney, SendsExternalMessages,
    TriggersExternalWorkflow, UpdatesRecords,
};

use super::subject::{Described, Subject, descriptor};
use crate::dialect::{Dialect, Object, References, render};

pub(super) fn describe(subject: &Subject<'_>, name: &str) -> Described {
    let (model, capability) = (subject.model, subject.capability);
    let mut schema = Cow::Borrowed(subject.schema(Dialect::Exact)?);
    // MCP clients pass the schema on to models that refuse an object without `properties`.
    if schema.root.get("properties").is_none() {
        let schema = schema.to_mut();
        schema.root.push("properties", "{}");
        schema.json = schema.root.to_json();
    }
    let mut tool = subject
        .headed(Object::default(), name)
        .with_text("title", &capability.name)
        .with("inputSchema", &schema.json);
    // Older clients refuse an output schema whose type is not `object`.
    if model[subject.output].types == Types::OBJECT {
        let mut output = render(model, &References::new(model, subject.output), Dialect::Exact)?.root;
        output.set("type", "\"object\"");
        tool.push("outputSchema", output.to_json());
    }
    let has_any = |effects: &[_]| effects.iter().any(|effect| capability.has(*effect));
    let is_read_only = capability.changes().next().is_none();
    let annotations = Object::default()
        .with("readOnlyHint", is_read_only)
        .with(
            "destructiveHint",
            has_any(&[
                UpdatesRecords,
                DeletesRecords,
                ChargesMoney,
                RefundsMoney,
                ChangesPermissions,
                Irreversible,
            ]),
        )
        .with(
            "idempotentHint",
            is_read_only || capability.requires_idempotency() && !capability.key_fields().is_empty(),
        )
        .with(
            "openWorldHint",
            capability.open_world || has_any(&[SendsExternalMessages, TriggersExternalWorkflow]),
        );
    Ok((descriptor(&tool.with("annotations", annotations.to_json()), &schema, false), None))
}

//! Whether each capability has a tool name of its own.

use std::collections::HashMap;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::provider::tool_names;
use crate::resolve::{Capability, Resolved};

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let mut owners: HashMap<String, &Capability> = HashMap::new();
    for capability in &bundle.capabilities {
        for name in tool_names(&bundle.options.name_prefix, &capability.id, capability.tool_name.as_deref()) {
            let owner = *owners.entry(name.clone()).or_insert(capability);
            if owner.id != capability.id {
                let message =
                    format!("`{}` and `{}` both get the tool name `{name}`", capability.id, owner.id);
                let source = |of: &Capability| {
                    of.manifest.spot.nearest(if of.tool_name.is_some() { "tool_name" } else { "id" })
                };
                let is_exact = capability.tool_name.is_some() || owner.tool_name.is_some();
                problems
                    .add(Code::ToolNameCollision, &source(capability), message)
                    .help(if is_exact {
                        "choose another `tool_name`"
                    } else {
                        "change one id: in a tool name, dots become underscores"
                    })
                    .also(&source(owner), "gets the same name");
                break;
            }
        }
    }
}

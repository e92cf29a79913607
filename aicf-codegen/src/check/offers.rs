//! Whether each provider can be offered each tool, under a name of its own.

use std::collections::{BTreeMap, HashMap};

use aicf_runtime::__private::tables::Offer;
use aicf_runtime::__private::text::backticked;
use aicf_runtime::Provider;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::provider::tool_names;
use crate::resolve::{Capability, Resolved};

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let mut owners: HashMap<String, &Capability> = HashMap::new();
    for capability in &bundle.capabilities {
        warn_of_unsupported(capability, problems);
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

/// One warning for each cause, however many providers share it.
fn warn_of_unsupported(capability: &Capability, problems: &mut Problems) {
    let mut by_cause: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (provider, offer) in Provider::ALL.iter().zip(&capability.offers) {
        if let Offer::Unsupported(cause) = offer {
            by_cause.entry(cause).or_default().push(backticked(provider.as_str()));
        }
    }
    for (cause, providers) in by_cause {
        let message = format!("{} will not be offered this tool: {cause}", providers.join(", "));
        problems
            .add(Code::UnsupportedSchema, &capability.manifest.spot.nearest("input_schema").key(), message)
            .help("change the schema, or list only the `providers` that you use in `aicf.yaml`");
    }
}

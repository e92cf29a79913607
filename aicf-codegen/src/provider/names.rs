//! Tool names.

use aicf_core::tables::{Provider, SEMANTIC_KERNEL_PLUGIN};
use aicf_core::text::sha256;

const MAX_LENGTH: usize = 64;
const HASH_DIGITS: usize = 8;

pub(super) fn tool_name(prefix: &str, id: &str, exact: Option<&str>, provider: Provider) -> String {
    if let Some(name) = exact {
        return name.to_owned();
    }
    // Semantic Kernel sends its plugin's name and a separator of up to two characters in front.
    let limit =
        MAX_LENGTH - if provider == Provider::SemanticKernel { SEMANTIC_KERNEL_PLUGIN.len() + 2 } else { 0 };
    let name = format!("{prefix}{}", flattened_id(id));
    if name.len() <= limit {
        name
    } else {
        format!("{}_{}", &name[..limit - HASH_DIGITS - 1], &sha256(id)[..HASH_DIGITS])
    }
}

/// Each name that some provider knows the capability `id` by. `exact` is its `tool_name`.
pub fn tool_names(prefix: &str, id: &str, exact: Option<&str>) -> Vec<String> {
    let mut names: Vec<_> =
        Provider::ALL.iter().map(|provider| tool_name(prefix, id, exact, *provider)).collect();
    names.sort();
    names.dedup();
    names
}

/// What an id becomes in a tool name: `shop.refund.issue` becomes `shop_refund_issue`.
pub fn flattened_id(id: &str) -> String {
    id.replace('.', "_")
}

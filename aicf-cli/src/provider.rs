//! The provider for a command that needs a toolset but is not about one provider.

use aicf_runtime::Provider;
use aicf_tools::Bundle;

use crate::failure::Failure;

/// The `stated` provider, or else MCP, which supports every schema, or else the bundle's first provider.
/// Stating a provider that the bundle does not enable is an error, since its toolset would be empty.
pub fn choose(bundle: &Bundle, stated: Option<Provider>) -> Result<Provider, Failure> {
    let enabled = bundle.providers();
    let wanted = stated.unwrap_or(Provider::Mcp);
    match (stated, enabled.first()) {
        _ if enabled.contains(&wanted) => Ok(wanted),
        (None, Some(first)) => Ok(*first),
        _ => Err(Failure::Message(format!(
            "`providers` in `aicf.yaml` leaves out `{wanted}`, so it is offered no tool; add it there"
        ))),
    }
}

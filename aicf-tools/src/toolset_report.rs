//! A whole toolset as JSON, in the AICF 1.0 format.

use aicf_runtime::{
    AutonomyTier, CapabilityType, Diagnostic, ExclusionReason, Provider, RiskTier, Tool, Toolset,
};
use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// Serializes a toolset as `aicf mcp-tools` and the like print it: the provider's tool list, then `bindings`,
/// `excluded` and `diagnostics`.
#[derive(Debug)]
pub struct ToolsetReport<'t, B = ()>(pub &'t Toolset<'t, B>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Binding<'c> {
    tool_name: &'c str,
    capability_id: &'c str,
    capability_type: CapabilityType,
    autonomy_tier: AutonomyTier,
    risk_tier: RiskTier,
    restricted: bool,
    path: &'c str,
    input_schema: &'c RawValue,
    normalized_input_schema: &'c RawValue,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Excluded<'c> {
    capability_id: &'c str,
    reason: ExclusionReason,
    path: &'c str,
    diagnostics: Vec<Diagnostic>,
}

fn binding(tool: Tool<'_>) -> serde_json::Result<Binding<'_>> {
    let capability = tool.capability();
    Ok(Binding {
        tool_name: tool.name(),
        capability_id: &capability.id,
        capability_type: capability.capability_type,
        autonomy_tier: capability.autonomy_tier,
        risk_tier: capability.risk_tier,
        restricted: capability.is_restricted(),
        path: &capability.compiled.path,
        input_schema: serde_json::from_str(&capability.input_schema)?,
        normalized_input_schema: serde_json::from_str(tool.input_schema())?,
    })
}

impl<B> Serialize for ToolsetReport<'_, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(toolset) = self;
        let bindings = toolset
            .tools()
            .into_iter()
            .map(binding)
            .collect::<Result<Vec<_>, _>>()
            .map_err(S::Error::custom)?;
        let excluded = toolset.excluded().into_iter().map(|exclusion| Excluded {
            capability_id: &exclusion.capability.id,
            reason: exclusion.reason,
            path: &exclusion.capability.compiled.path,
            diagnostics: exclusion.diagnostics,
        });
        let list_key = match toolset.provider() {
            Provider::Gemini => "functionDeclarations",
            Provider::SemanticKernel => "functions",
            _ => "tools",
        };
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry(list_key, &toolset.tools())?;
        map.serialize_entry("bindings", &bindings)?;
        map.serialize_entry("excluded", &excluded.collect::<Vec<_>>())?;
        map.serialize_entry("diagnostics", &toolset.diagnostics())?;
        map.end()
    }
}

//! A whole toolset as JSON, in the AICF 1.0 format.

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::offered::Offered;
use crate::diagnostic::Diagnostic;
use crate::provider::wire;
use crate::selection::{ExclusionReason, Tool};
use crate::serde_object::serialize_fields;
use crate::tables::{AutonomyTier, CapabilityType, RiskTier};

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

serialize_fields!(Binding<'_> {
    tool_name: "toolName",
    capability_id: "capabilityId",
    capability_type: "capabilityType",
    autonomy_tier: "autonomyTier",
    risk_tier: "riskTier",
    restricted: "restricted",
    path: "path",
    input_schema: "inputSchema",
    normalized_input_schema: "normalizedInputSchema",
});

struct Excluded<'c> {
    capability_id: &'c str,
    reason: ExclusionReason,
    path: &'c str,
    diagnostics: Vec<Diagnostic>,
}

serialize_fields!(Excluded<'_> {
    capability_id: "capabilityId",
    reason: "reason",
    path: "path",
    diagnostics: "diagnostics",
});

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

impl Serialize for Offered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bindings =
            self.tools().into_iter().map(binding).collect::<Result<Vec<_>, _>>().map_err(S::Error::custom)?;
        let excluded = self.excluded().into_iter().map(|exclusion| Excluded {
            capability_id: &exclusion.capability.id,
            reason: exclusion.reason,
            path: &exclusion.capability.compiled.path,
            diagnostics: exclusion.diagnostics,
        });
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry(wire(self.audience.provider).list_key, &self.tools())?;
        map.serialize_entry("bindings", &bindings)?;
        map.serialize_entry("excluded", &excluded.collect::<Vec<_>>())?;
        map.serialize_entry("diagnostics", &self.diagnostics())?;
        map.end()
    }
}

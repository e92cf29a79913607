//! A short manifest that is about to be written.

use aicf_codegen::__private::resolve::usual_steps;
use aicf_runtime::{CapabilityType, LifecycleStep};
use serde::Serialize;

use crate::{Error, template};

/// What the template fills in. Each string is already YAML.
#[derive(Serialize)]
pub struct Draft {
    id: String,
    capability_type: CapabilityType,
    commits: bool,
    pub is_draft: bool,
    pub model_description: String,
    /// The imported tool that the manifest describes. With `None`, the template writes example schemas.
    pub source: Option<ImportedParts>,
    pub golden_eval: Option<String>,
}

/// What an imported tool brings with it.
#[derive(Serialize)]
pub struct ImportedParts {
    pub tool_name: Option<String>,
    pub title: Option<String>,
    pub domain: String,
    pub input_schema: Option<String>,
    pub output_schema: Option<String>,
    pub side_effect: Option<&'static str>,
    /// Whether the same call again is meant, as it is for a tool that sets a value.
    pub is_repeatable: bool,
    pub is_open_world: bool,
    pub extensions: String,
}

impl Draft {
    /// `id` must follow the id pattern.
    pub fn new(id: &str, capability_type: CapabilityType) -> Self {
        Self {
            id: id.to_owned(),
            capability_type,
            commits: usual_steps(capability_type).contains(&LifecycleStep::Commit),
            is_draft: true,
            model_description: "Say what it does and what it returns, for the model.".to_owned(),
            source: None,
            golden_eval: None,
        }
    }

    pub fn render(&self) -> Result<String, Error> {
        template::render_text(aicf_templates::CAPABILITY, self)
    }
}

//! An outcome as a tool's result in rig.

use aicf_runtime::{Outcome, Toolset};
use rig_core::message::{ImageMediaType, MimeType, ToolResultContent};
use rig_core::tool::{ToolExecutionError, ToolOutput};

/// rig's results take text and images, and no other media.
pub(crate) fn of_outcome<B>(
    outcome: &Outcome,
    toolset: &Toolset<'_, B>,
) -> Result<ToolOutput, ToolExecutionError> {
    let mut parts = Vec::new();
    let text = toolset.model_text_with(outcome, |media_type, base64| {
        let image = ImageMediaType::from_mime_type(media_type);
        let part = image.map(|image| ToolResultContent::image_base64(base64, Some(image), None));
        part.map(|part| parts.push(part)).is_some()
    });
    parts.insert(0, ToolResultContent::text(text));
    let output = ToolOutput::content(parts)?;
    match outcome {
        Outcome::Completed(_) => Ok(output),
        _ => Err(ToolExecutionError::other(outcome.to_string())
            .with_retryable(false)
            .with_model_output(output)),
    }
}

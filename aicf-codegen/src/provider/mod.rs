//! Descriptors: the JSON that describes a tool to a provider. Each provider has one file.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod gemini;
mod langchain;
mod mcp;
mod names;
mod offers;
mod openai;
mod semantic_kernel;
mod subject;

pub use names::{flattened_id, tool_names};
pub(crate) use offers::offers;
pub(crate) use subject::Subject;

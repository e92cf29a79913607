//! Each provider's shapes for calls, responses and results: one file for each.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod call_id;
mod gemini;
mod langchain;
mod mcp;
mod openai;
mod openai_chat;
mod semantic_kernel;
mod wire;

pub use call_id::CallId;
pub use semantic_kernel::PLUGIN_NAME as SEMANTIC_KERNEL_PLUGIN;
pub(crate) use wire::{Answer, RawCall, Unusable, Wire};

use crate::tables::Provider;

/// The shapes of `provider`.
pub(crate) fn wire(provider: Provider) -> &'static Wire {
    match provider {
        Provider::OpenAi => &openai::WIRE,
        Provider::OpenAiChat => &openai_chat::WIRE,
        Provider::Anthropic => &anthropic::WIRE,
        Provider::Gemini => &gemini::WIRE,
        Provider::AiSdk => &ai_sdk::WIRE,
        Provider::Mcp => &mcp::WIRE,
        Provider::LangChain => &langchain::WIRE,
        Provider::SemanticKernel => &semantic_kernel::WIRE,
        Provider::Bedrock => &bedrock::WIRE,
    }
}

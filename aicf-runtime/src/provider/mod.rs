//! Each provider's shapes for calls, responses and results: one file for each.

mod ai_sdk;
mod answer;
mod anthropic;
mod bedrock;
mod call_id;
mod echo;
pub(crate) mod gemini;
mod langchain;
mod mcp;
pub(crate) mod members;
pub(crate) mod openai;
pub(crate) mod openai_chat;
mod raw_call;
#[cfg(feature = "search")]
pub(crate) mod search_tool;
mod semantic_kernel;
pub(crate) mod stop;
mod wire;

pub(crate) use answer::{Answer, Attachment};
pub use call_id::CallId;
pub(crate) use echo::Echo;
pub(crate) use raw_call::RawCall;
pub use semantic_kernel::PLUGIN_NAME as SEMANTIC_KERNEL_PLUGIN;
pub(crate) use stop::Unusable;
pub(crate) use wire::{CacheMark, Wire};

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

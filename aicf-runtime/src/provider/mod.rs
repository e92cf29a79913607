//! Each provider's shapes for calls, responses and results: one file for each.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod gemini;
mod langchain;
mod mcp;
mod openai;
mod openai_chat;
mod semantic_kernel;
mod wire;

pub use semantic_kernel::PLUGIN_NAME as SEMANTIC_KERNEL_PLUGIN;
pub(crate) use wire::{Answer, RawCall, Unusable, Wire};

use crate::named::named_enum;

named_enum! {
    /// A model API, a protocol or a framework that tools are offered through.
    pub enum Provider {
        /// OpenAI's Responses API.
        OpenAi = "openai",
        /// OpenAI's Chat Completions API, and the servers that are compatible with it.
        OpenAiChat = "openai-chat",
        /// Anthropic's Messages API.
        Anthropic = "anthropic",
        /// Google's Gemini API.
        Gemini = "gemini",
        /// Vercel's AI SDK.
        AiSdk = "ai-sdk",
        /// The Model Context Protocol.
        Mcp = "mcp",
        /// LangChain, in JavaScript and in Python.
        LangChain = "langchain",
        /// Microsoft's Semantic Kernel.
        SemanticKernel = "semantic-kernel",
        /// Amazon Bedrock's Converse API.
        Bedrock = "bedrock",
    }
}

impl Provider {
    pub(crate) fn wire(self) -> &'static Wire {
        match self {
            Self::OpenAi => &openai::WIRE,
            Self::OpenAiChat => &openai_chat::WIRE,
            Self::Anthropic => &anthropic::WIRE,
            Self::Gemini => &gemini::WIRE,
            Self::AiSdk => &ai_sdk::WIRE,
            Self::Mcp => &mcp::WIRE,
            Self::LangChain => &langchain::WIRE,
            Self::SemanticKernel => &semantic_kernel::WIRE,
            Self::Bedrock => &bedrock::WIRE,
        }
    }
}

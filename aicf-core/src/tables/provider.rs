//! The providers that tools are offered through, and the form of each one's tool list.

use crate::json::quoted;
use crate::text::named_enum;

/// The plugin that Semantic Kernel files a bundle's tools under.
pub const SEMANTIC_KERNEL_PLUGIN: &str = "aicf";

named_enum! {
    /// A model API, a protocol or a framework that tools are offered through.
    #[non_exhaustive]
    pub enum Provider {
        /// OpenAI's Responses API.
        OpenAi = "openai",
        /// OpenAI's Chat Completions API, and the servers that are compatible with it.
        OpenAiChat = "openai-chat",
        /// Anthropic's Messages API.
        Anthropic = "anthropic",
        /// Gemini's `generateContent`.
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
        /// Gemini's Interactions API, which is Google's default.
        GeminiInteractions = "gemini-interactions",
    }
}

/// Whether the provider's tool list is an object keyed by tool name. For the others it is an array.
pub fn keys_tools_by_name(provider: Provider) -> bool {
    provider == Provider::AiSdk
}

/// The JSON text of a tool list, given each tool's name and the JSON text of its descriptor.
pub fn tool_list<'t>(provider: Provider, tools: impl IntoIterator<Item = (&'t str, &'t str)>) -> String {
    let tools = tools.into_iter();
    if keys_tools_by_name(provider) {
        let members: Vec<_> =
            tools.map(|(name, descriptor)| format!("{}:{descriptor}", quoted(name))).collect();
        format!("{{{}}}", members.join(","))
    } else {
        let items: Vec<_> = tools.map(|(_, descriptor)| descriptor).collect();
        format!("[{}]", items.join(","))
    }
}

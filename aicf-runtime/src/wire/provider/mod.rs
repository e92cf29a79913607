//! The JSON formats of each provider's calls, responses and results. Each provider has one file, which fills
//! in a `Shapes`.

mod ai_sdk;
mod answer;
mod anthropic;
mod bedrock;
mod echo;
pub(crate) mod gemini;
mod gemini_interactions;
mod langchain;
mod mcp;
pub(crate) mod members;
pub(crate) mod openai;
pub(crate) mod openai_chat;
mod raw_call;
#[cfg(feature = "search")]
pub(crate) mod search_tool;
mod semantic_kernel;
mod shapes;
pub(crate) mod stop;

use aicf_core::tables::Provider;
pub(crate) use answer::{Answer, Attachment};
pub(crate) use echo::Echo;
pub(crate) use raw_call::RawCall;
pub(crate) use shapes::{CacheMark, Shapes};
pub(crate) use stop::Unusable;

pub(crate) fn shapes_of(provider: Provider) -> &'static Shapes {
    // In the order of `Provider`'s variants. A `match` would need a `_` arm, and miss a new provider.
    static ALL: [&Shapes; Provider::ALL.len()] = [
        &openai::SHAPES,
        &openai_chat::SHAPES,
        &anthropic::SHAPES,
        &gemini::SHAPES,
        &ai_sdk::SHAPES,
        &mcp::SHAPES,
        &langchain::SHAPES,
        &semantic_kernel::SHAPES,
        &bedrock::SHAPES,
        &gemini_interactions::SHAPES,
    ];
    ALL[provider as usize]
}

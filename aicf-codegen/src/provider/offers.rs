//! Whether and how each provider is offered a capability.

use aicf_core::tables::{Descriptor, Offer, Provider, Strict, StrictBudget};

use super::subject::Subject;
use super::{ai_sdk, anthropic, bedrock, gemini, langchain, mcp, names, openai, semantic_kernel};

// The most optional properties and unions in one strict tool that Anthropic's live API is known to accept.
// That API has refused tools that were within its published limits for a request.
const MAX_STRICT_OPTIONAL_PROPERTIES: u32 = 2;
const MAX_STRICT_UNIONS: u32 = 1;

/// One offer for each provider, in the order of `Provider::ALL`.
pub(crate) fn offers(subject: &Subject<'_>) -> Vec<Offer> {
    Provider::ALL
        .iter()
        .map(|provider| {
            if subject.options.providers.contains(provider) {
                offer(subject, *provider)
            } else {
                Offer::NotEnabled
            }
        })
        .collect()
}

fn offer(subject: &Subject<'_>, provider: Provider) -> Offer {
    let name = names::tool_name(
        &subject.options.name_prefix,
        &subject.capability.id,
        subject.capability.tool_name.as_deref(),
        provider,
    );
    let describe = match provider {
        Provider::OpenAi => openai::responses,
        Provider::OpenAiChat => openai::chat,
        Provider::Anthropic => anthropic::describe,
        Provider::Gemini => gemini::describe,
        Provider::AiSdk => ai_sdk::describe,
        Provider::Mcp => mcp::describe,
        Provider::LangChain => langchain::describe,
        Provider::SemanticKernel => semantic_kernel::describe,
        Provider::Bedrock => bedrock::describe,
        Provider::GeminiInteractions => gemini::describe_for_interactions,
        // `Provider` is not exhaustive, so that hosts keep compiling when it grows.
        _ => return Offer::NotEnabled,
    };
    let is_acceptable =
        |descriptor: &Descriptor| !subject.options.exact_schemas || descriptor.omissions.is_empty();
    match describe(subject, &name) {
        Ok((descriptor, strict)) if is_acceptable(&descriptor) => {
            let is_usable = |strict: &Strict| {
                is_acceptable(&strict.descriptor)
                    && strict.optional_properties <= MAX_STRICT_OPTIONAL_PROPERTIES
                    && strict.unions <= MAX_STRICT_UNIONS
                    && StrictBudget::new(subject.options.anthropic_strict_tools).spend(strict)
            };
            Offer::Tool { name: name.into(), descriptor, strict: strict.filter(is_usable) }
        }
        Ok((descriptor, _)) => {
            Offer::Unsupported(format!("`exact_schemas` is on, and {}", descriptor.omissions[0]).into())
        }
        Err(cause) => Offer::Unsupported(cause.into()),
    }
}

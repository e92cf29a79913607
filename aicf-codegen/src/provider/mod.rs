//! Each provider's descriptor of a tool: one file for each.

mod ai_sdk;
mod anthropic;
mod bedrock;
mod gemini;
mod langchain;
mod mcp;
mod names;
mod openai;
mod semantic_kernel;

use std::cell::OnceCell;

use aicf_runtime::__private::json::quoted;
use aicf_runtime::__private::tables::{
    Descriptor, Excerpt, Offer, Strict, StrictBudget, Text, is_restricted,
};
use aicf_runtime::Provider;

pub use names::{flattened_id, tool_names};

use crate::dialect::{Dialect, Object, References, Rendered, render};
use crate::manifest::capability::Capability;
use crate::manifest::options::BundleOptions;
use crate::schema::{Model, NodeId};

// The most in one strict tool that Anthropic's live API is known to accept. It has refused tools that kept to its
// published limits on a request.
const MAX_STRICT_OPTIONAL_PROPERTIES: u32 = 2;
const MAX_STRICT_UNIONS: u32 = 1;

/// A provider's descriptor, and its strict one if that depends on a budget; or why there can be none.
type Descriptors = Result<(Descriptor, Option<Strict>), String>;

/// One capability as the providers' files see it. Each dialect is rendered once, for all that use it.
pub(crate) struct Subject<'a> {
    model: &'a Model,
    capability: &'a Capability,
    input: NodeId,
    output: NodeId,
    description: &'a str,
    description_json: String,
    options: &'a BundleOptions,
    references: References,
    rendered: [OnceCell<Result<Rendered, String>>; Dialect::ALL.len()],
}

impl<'a> Subject<'a> {
    pub fn new(
        model: &'a Model,
        capability: &'a Capability,
        [input, output]: [NodeId; 2],
        description: &'a str,
        options: &'a BundleOptions,
    ) -> Self {
        let references = References::new(model, input);
        Self {
            model,
            capability,
            input,
            output,
            description,
            description_json: quoted(description),
            options,
            references,
            rendered: Default::default(),
        }
    }

    /// One offer for each provider, in the order of `Provider::ALL`.
    pub fn offers(&self) -> Vec<Offer> {
        Provider::ALL
            .iter()
            .map(|provider| {
                if self.options.providers.contains(provider) {
                    self.offer(*provider)
                } else {
                    Offer::NotEnabled
                }
            })
            .collect()
    }

    fn offer(&self, provider: Provider) -> Offer {
        let name = names::tool_name(
            &self.options.name_prefix,
            &self.capability.id,
            self.capability.tool_name.as_deref(),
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
            // The runtime may know providers that came after this generator.
            _ => return Offer::NotEnabled,
        };
        let is_acceptable =
            |descriptor: &Descriptor| !self.options.exact_schemas || descriptor.omissions.is_empty();
        match describe(self, &name) {
            Ok((descriptor, strict)) if is_acceptable(&descriptor) => {
                let is_usable = |strict: &Strict| {
                    is_acceptable(&strict.descriptor)
                        && strict.optional_properties <= MAX_STRICT_OPTIONAL_PROPERTIES
                        && strict.unions <= MAX_STRICT_UNIONS
                        && StrictBudget::new(self.options.anthropic_strict_tools).spend(strict)
                };
                Offer::Tool { name: name.into(), descriptor, strict: strict.filter(is_usable) }
            }
            Ok((descriptor, _)) => {
                Offer::Unsupported(format!("`exact_schemas` is on, and {}", descriptor.omissions[0]).into())
            }
            Err(cause) => Offer::Unsupported(cause.into()),
        }
    }

    pub fn exact_input_schema(&self) -> String {
        self.schema(Dialect::Exact).map(|schema| schema.json.clone()).unwrap_or_default()
    }

    fn schema(&self, dialect: Dialect) -> Result<&Rendered, String> {
        self.rendered[dialect as usize]
            .get_or_init(|| render(self.model, &self.references, dialect))
            .as_ref()
            .map_err(String::clone)
    }

    /// `object` with the two members that nearly every descriptor starts with.
    fn headed(&self, object: Object, name: &str) -> Object {
        object.with_text("name", name).with("description", &self.description_json)
    }

    /// What frameworks pass on to a host's own hooks.
    fn metadata(&self) -> String {
        let capability = self.capability;
        let kind = capability.capability_type;
        let is_restricted = is_restricted(
            kind,
            capability.autonomy_tier,
            capability.lifecycle.commit,
            capability.side_effects(),
        );
        Object::default()
            .with_text("capabilityId", &capability.id)
            .with_text("capabilityType", kind.as_str())
            .with_text("autonomyTier", capability.autonomy_tier.as_str())
            .with_text("riskTier", capability.risk_tier.as_str())
            .with("restricted", is_restricted)
            .to_json()
    }
}

/// The row for the descriptor `object`, which holds `schema`.
fn descriptor(object: &Object, schema: &Rendered, is_strict: bool) -> Descriptor {
    let json = object.to_json();
    let excerpt = match json.rfind(&schema.json) {
        Some(start) => Excerpt::Within(start as u32, (start + schema.json.len()) as u32),
        None => Excerpt::Apart(schema.json.clone().into()),
    };
    Descriptor {
        json: json.into(),
        schema: excerpt,
        is_strict,
        omissions: schema.omissions.iter().cloned().map(Text::Owned).collect(),
    }
}

/// A strict descriptor, with what `counted` takes of Anthropic's budget.
fn budgeted(descriptor: Descriptor, counted: &Rendered) -> Strict {
    Strict { descriptor, optional_properties: counted.optional_properties, unions: counted.unions }
}

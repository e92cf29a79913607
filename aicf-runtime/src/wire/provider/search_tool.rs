//! Each provider's descriptor of the search tool, with which a model finds the tools that `Toolset::defer`
//! has hidden from it.

use aicf_core::tables::{Provider, SEMANTIC_KERNEL_PLUGIN};
use serde_json::{Value, json};

const DESCRIPTION: &str = "Find more tools. Most are not listed until you search for them, so search before you say that something cannot be done.";

pub(crate) fn descriptor(provider: Provider, name: &str) -> Value {
    let query = json!({ "type": "string", "description": "What you want to do, in a few words." });
    let schema = json!({ "type": "object", "properties": { "query": query }, "required": ["query"] });
    let function = |key: &str| json!({ "name": name, "description": DESCRIPTION, key: schema });
    match provider {
        Provider::OpenAi => {
            let mut closed = schema.clone();
            closed["additionalProperties"] = false.into();
            json!({ "type": "tool_search", "execution": "client", "description": DESCRIPTION, "parameters": closed })
        }
        Provider::OpenAiChat => json!({ "type": "function", "function": function("parameters") }),
        Provider::Anthropic => function("input_schema"),
        Provider::Gemini => function("parameters"),
        Provider::GeminiInteractions => {
            json!({ "type": "function", "name": name, "description": DESCRIPTION, "parameters": schema })
        }
        Provider::AiSdk => json!({ "description": DESCRIPTION, "inputSchema": schema }),
        Provider::LangChain => {
            json!({ "name": name, "description": DESCRIPTION, "schema": schema, "parameters": schema })
        }
        Provider::Bedrock => {
            json!({ "toolSpec": { "name": name, "description": DESCRIPTION, "inputSchema": { "json": schema } } })
        }
        Provider::SemanticKernel => json!({
            "name": name,
            "plugin_name": SEMANTIC_KERNEL_PLUGIN,
            "description": DESCRIPTION,
            "is_prompt": false,
            "parameters": [{ "name": "query", "is_required": true, "schema_data": query }],
        }),
        // MCP's form.
        _ => function("inputSchema"),
    }
}

/// Anthropic's descriptor for a tool that was found earlier in the conversation, and is no longer on offer.
pub(crate) fn withdrawn(name: &str) -> Value {
    json!({ "name": name, "description": "This tool is no longer available.", "input_schema": { "type": "object" } })
}

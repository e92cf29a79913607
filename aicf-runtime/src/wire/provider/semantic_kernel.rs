//! Microsoft's Semantic Kernel, in Python and in .NET.

use aicf_core::json::Json;
use aicf_core::tables::SEMANTIC_KERNEL_PLUGIN;
use serde_json::{Value, json};

use super::members::field;
use super::stop::check_relayed_stop;
use super::{Answer, RawCall, Shapes, Unusable, openai_chat};

pub(super) static SHAPES: Shapes = Shapes {
    unqualified_name,
    // One message per result, because Semantic Kernel's connectors send only the first item of a tool
    // message.
    carry: |results| results.into_iter().map(|result| json!({ "role": "tool", "items": [result] })).collect(),
    ..Shapes::new(read_call, find_calls, |message, echo| vec![echo.copy(message)], result)
};

/// Strips aicf's plugin name from the front of a tool's name. The separator between the two depends on the
/// model and on the SDK's language.
fn unqualified_name(name: &str) -> Option<&str> {
    let rest = name.strip_prefix(SEMANTIC_KERNEL_PLUGIN)?;
    ["-", "__", "_", "."].iter().find_map(|separator| rest.strip_prefix(separator))
}

fn read_call(item: Json<'_>) -> RawCall<'_> {
    if field(item, &["function"]).is_some() {
        return openai_chat::read_call(item);
    }
    let call = RawCall {
        name: field(item, &["function_name", "FunctionName", "name"]),
        arguments: field(item, &["arguments", "Arguments"]),
        ..RawCall::default()
    };
    let plugin = field(item, &["plugin_name", "PluginName"]).map_or("", Json::text);
    let is_from_dotnet = item.get("Id").or(item.get("FunctionName")).is_some();
    call.with_id_at(item, if is_from_dotnet { "Id" } else { "id" })
        .in_namespace(plugin, SEMANTIC_KERNEL_PLUGIN, "it calls another plugin")
        .unless(field(item, &["Exception"]).is_some(), "its arguments could not be read")
}

fn is_call(item: Json<'_>) -> bool {
    match field(item, &["content_type", "$type"]) {
        Some(kind) => matches!(kind.text(), "function_call" | "FunctionCallContent"),
        None => {
            field(item, &["function", "function_name", "FunctionName"]).is_some()
                && field(item, &["result", "Result"]).is_none()
        }
    }
}

fn find_calls(message: Json<'_>) -> Result<Vec<Json<'_>>, Unusable> {
    check_relayed_stop(
        field(message, &["finish_reason"]).or(field(message.get("Metadata"), &["FinishReason"])),
    )?;
    let items =
        field(message, &["items", "Items", "tool_calls", "content"]).ok_or(Unusable::Lacks("`items`"))?;
    Ok(items.items().filter(|item| is_call(*item)).collect())
}

fn result(answer: Answer<'_>) -> Value {
    let plugin = answer.namespace.unwrap_or(SEMANTIC_KERNEL_PLUGIN);
    json!({
        "content_type": "function_result",
        "id": answer.id_text(),
        "name": format!("{plugin}-{}", answer.name),
        "function_name": answer.name,
        "plugin_name": plugin,
        "result": answer.payload.to_text(),
    })
}

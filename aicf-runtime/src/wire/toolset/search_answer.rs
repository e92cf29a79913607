//! The answer to a model's call to a deferred toolset's search tool.

use aicf_core::tables::Provider;
use serde_json::{Value, json};

use super::offered::Offered;
use super::ranking::best;
use super::turn::Searched;
use crate::{OtherCall, Tool};

const RESULTS: usize = 5;

pub(super) fn answer_search(offered: &Offered<'_>, call: &OtherCall) -> Searched {
    let query = call.arguments()["query"].as_str();
    let tools = best(offered, query.unwrap_or_default(), RESULTS, |tool| !offered.is_pinned(tool));
    let names = || tools.iter().map(Tool::name);
    let result = match offered.audience.provider {
        Provider::OpenAi => {
            let definitions: Vec<Value> = tools.iter().map(|tool| json!(tool)).collect();
            call.native_result(json!({ "type": "tool_search_output", "execution": "client", "call_id": call.id(), "status": "completed", "tools": definitions }))
        }
        _ if query.is_none() => call.error("Give a `query`: what you want to do, in a few words."),
        _ if tools.is_empty() => {
            call.result(&json!({ "tools": [], "note": "No tool has these words. Try others." }))
        }
        Provider::Anthropic => {
            let references: Vec<_> =
                names().map(|name| json!({ "type": "tool_reference", "tool_name": name })).collect();
            call.native_result(
                json!({ "type": "tool_result", "tool_use_id": call.id(), "content": references }),
            )
        }
        _ => call.result(
            &json!({ "tools": names().collect::<Vec<_>>(), "note": "You can call these from now on." }),
        ),
    };
    Searched {
        result,
        found: tools.iter().map(|tool| (tool.capability().id.to_string(), tool.name().to_owned())).collect(),
    }
}

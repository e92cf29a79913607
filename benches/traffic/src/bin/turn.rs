//! From the bytes of an MCP request, through a handler, to the bytes of its response: aicf, and rmcp's tool router.

use std::error::Error;
use std::hint::black_box;

use aicf_runtime::{Allowed, Handler, HandlerError, Provider};
use pollster::block_on;
use rmcp::handler::server::tool::ToolCallContext;
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::{CallToolRequest, JsonRpcMessage, JsonRpcRequest, ServerJsonRpcMessage};
use rmcp::service::{RequestContext, serve_directly};
use rmcp::{ServerHandler, tool, tool_router};
use serde_json::Value;
use stopwatch::Race;
use traffic::tools::REGISTRY;
use traffic::tools::bench::call::order;
use traffic::{calls, context, peers};

struct Shop;

impl Handler<order::Capability> for Shop {
    async fn handle(&self, call: Allowed<order::Capability>) -> Result<order::Output, HandlerError> {
        let order = call.into_input();
        let total_cents = order.lines.iter().map(|line| line.quantity * line.cents).sum();
        Ok(order::Output { order_id: order.order_id, total_cents })
    }
}

#[derive(serde::Serialize, schemars::JsonSchema)]
struct Priced {
    order_id: String,
    total_cents: i64,
}

#[tool_router]
impl Shop {
    /// It checks only the shape of its arguments, as rmcp does by default.
    #[tool]
    fn bench_call_order(&self, Parameters(order): Parameters<peers::Order>) -> Json<Priced> {
        let total_cents = order.lines.iter().map(|line| line.quantity * line.cents).sum();
        Json(Priced { order_id: order.order_id, total_cents })
    }
}

impl ServerHandler for Shop {}

fn main() -> Result<(), Box<dyn Error>> {
    // The router wants a peer, though this tool never uses it.
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let _inside = runtime.enter();
    let service = serve_directly(Shop, tokio::io::duplex(1).0, None);
    let router = Shop::tool_router();
    let by_rmcp = |bytes: &[u8]| -> Result<Vec<u8>, Box<dyn Error>> {
        let JsonRpcRequest { id, request, .. } =
            serde_json::from_slice::<JsonRpcRequest<CallToolRequest>>(bytes)?;
        let context = ToolCallContext::new(
            &Shop,
            request.params,
            RequestContext::new(id.clone(), service.peer().clone()),
        );
        let response: ServerJsonRpcMessage =
            JsonRpcMessage::response(block_on(router.call(context))?.into(), id);
        Ok(serde_json::to_vec(&response)?)
    };
    let toolset = REGISTRY.only::<order::Capability>().toolset(Provider::Mcp, &context());
    let by_aicf =
        |bytes: &[u8]| toolset.result_text(&block_on(toolset.parse_call(bytes).dispatch(&Shop))).into_bytes();

    let mut race = Race::default();
    for size in [1, 10, 100] {
        let params = format!(r#"{{"name":"bench_call_order","arguments":{}}}"#, calls::order(size).0);
        let request = format!(r#"{{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{params}}}"#)
            .leak()
            .as_bytes();
        let [ours, theirs] =
            [by_aicf(request), by_rmcp(request)?].map(|bytes| serde_json::from_slice::<Value>(&bytes));
        let (ours, theirs) = (ours?, theirs?);
        if ours != theirs {
            return Err(format!("aicf answers {ours}, and rmcp {theirs}").into());
        }
        race.enter(&size.to_string(), "aicf", move || by_aicf(black_box(request)));
        race.enter(&size.to_string(), "rmcp", move || by_rmcp(black_box(request)));
    }
    race.run();
    Ok(())
}

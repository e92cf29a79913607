//! Where aicf meets rmcp. Nothing here names a tool, so it serves any bundle.

use aicf_runtime::{Context, Options, Provider, Toolset};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::notes::Notes;
use crate::tools;

/// Serves one caller. Over HTTP, make the toolset for each request from its authenticated user.
pub struct Server {
    toolset: Toolset<'static, tools::Input>,
    notes: Notes,
}

impl Server {
    pub fn new(caller: &Context, notes: Notes) -> Self {
        // Adding a note is a commit, and those are offered only on request.
        let options = Options { include_restricted: true, ..Options::default() };
        Self { toolset: tools::REGISTRY.toolset_with(Provider::Mcp, caller, options), notes }
    }
}

fn internal(error: serde_json::Error) -> ErrorData {
    ErrorData::internal_error(error.to_string(), None)
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("notes", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = serde_json::from_str(&self.toolset.tools().to_string()).map_err(internal)?;
        // A shared cache would show one caller's tools to another.
        Ok(ListToolsResult::with_all_items(tools).with_cache_scope(CacheScope::Private).with_ttl_ms(0))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let outcome = self.toolset.call(&request.name, &request.arguments).dispatch(&self.notes).await;
        // Standard output carries the protocol.
        eprintln!("{outcome}");

        let mut response = self.toolset.result(&outcome);
        if let Some(error) = response.get_mut("error") {
            return Err(serde_json::from_value(error.take()).map_err(internal)?);
        }
        Ok(serde_json::from_value::<CallToolResult>(response["result"].take()).map_err(internal)?.into())
    }
}

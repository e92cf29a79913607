//! A whole server, for a process that has one caller.

use std::sync::Arc;

use aicf_journal::Journal;
use aicf_runtime::{Context, Journaled, Route};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ListToolsResult, PaginatedRequestParams, ServerCapabilities,
    ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::Tools;

/// A `ServerHandler` that offers a journaled bundle's tools, and nothing else, to one caller. That suits stdio, where a
/// client starts a process for its user. Over HTTP, write your own, and take the caller from each request.
pub struct Server<B, H> {
    tools: Tools<B>,
    host: Arc<H>,
    caller: Context,
}

impl<B, H> Server<B, H> {
    /// `host` has the handlers. Give it as an `Arc` to share it with a worker or a review page.
    pub fn new(tools: Tools<B>, host: impl Into<Arc<H>>, caller: Context) -> Self {
        Self { tools, host: host.into(), caller }
    }
}

impl<B, H> ServerHandler for Server<B, H>
where
    B: Route<H>,
    H: Journaled<B::Whole, Journal = Journal> + Send + 'static,
{
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        self.tools.list_tools(&self.caller)
    }

    fn get_tool(&self, name: &str) -> Option<Tool> {
        self.tools.get_tool(name)
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        self.tools.call_tool_with_inbox(&*self.host, &self.caller, call, &request).await
    }
}

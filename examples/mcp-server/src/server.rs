//! Where aicf meets rmcp. Nothing here names a tool, so it serves any bundle.

use aicf_rmcp::Tools;
use aicf_runtime::Context;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ListToolsResult, PaginatedRequestParams, ServerCapabilities,
    ServerConfig,
};
use rmcp::{ErrorData, RoleServer, ServerHandler};

use crate::notes::Notes;
use crate::tools;

type Request = rmcp::service::RequestContext<RoleServer>;

/// Serves one caller. `examples/back-office` takes the caller from each HTTP request.
pub struct Server {
    pub tools: Tools<tools::Input>,
    pub caller: Context,
    pub notes: Notes,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Request,
    ) -> Result<ListToolsResult, ErrorData> {
        self.tools.list_tools(&self.caller)
    }

    fn get_tool(&self, name: &str) -> Option<rmcp::model::Tool> {
        self.tools.get_tool(name)
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: Request,
    ) -> Result<CallToolResponse, ErrorData> {
        self.tools.call_tool(&self.notes, &self.caller, call, &request).await
    }
}

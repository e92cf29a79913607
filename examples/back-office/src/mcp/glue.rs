//! Where aicf meets rmcp.

use rmcp::model::{self, CallToolRequestParams as Call, PaginatedRequestParams as Page};

type Request = rmcp::service::RequestContext<rmcp::RoleServer>;
type Answer<T> = Result<T, rmcp::ErrorData>;

pub struct Server(pub aicf_rmcp::Tools<crate::tools::Input>, pub std::sync::Arc<crate::office::Office>);

fn caller(request: &Request) -> Answer<&aicf_runtime::Context> {
    let http = request.extensions.get::<axum::http::request::Parts>();
    let caller = http.and_then(|http| http.extensions.get());
    caller.ok_or_else(|| rmcp::ErrorData::invalid_request("the request has no caller", None))
}

impl rmcp::ServerHandler for Server {
    fn get_info(&self) -> model::ServerConfig {
        model::ServerConfig::new(model::ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(&self, _: Option<Page>, request: Request) -> Answer<model::ListToolsResult> {
        self.0.list_tools(caller(&request)?)
    }

    fn get_tool(&self, name: &str) -> Option<model::Tool> {
        self.0.get_tool(name)
    }

    async fn call_tool(&self, call: Call, request: Request) -> Answer<model::CallToolResponse> {
        self.0.call_tool_with_inbox(&*self.1, caller(&request)?, call, &request).await
    }
}

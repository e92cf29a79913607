//! Where aicf meets rmcp.

use aicf_runtime::Context;
use rmcp::model::{self, CallToolRequestParams as Call, CallToolResponse, ListToolsResult, ServerConfig};
use rmcp::{ErrorData, RoleServer, ServerHandler};

type Request = rmcp::service::RequestContext<RoleServer>;
type Answer<T> = Result<T, ErrorData>;

pub struct Server(pub aicf_rmcp::Tools<crate::tools::Input>, pub crate::office::Office);

fn caller(request: &Request) -> Answer<&Context> {
    let caller =
        request.extensions.get::<axum::http::request::Parts>().and_then(|http| http.extensions.get());
    caller.ok_or_else(|| ErrorData::invalid_request("the request has no caller", None))
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(model::ServerCapabilities::builder().enable_tools().build())
    }

    async fn list_tools(
        &self,
        _: Option<model::PaginatedRequestParams>,
        r: Request,
    ) -> Answer<ListToolsResult> {
        self.0.list_tools(caller(&r)?)
    }

    async fn call_tool(&self, call: Call, request: Request) -> Answer<CallToolResponse> {
        self.0.call_tool(&self.1, caller(&request)?, call, &request).await
    }
}

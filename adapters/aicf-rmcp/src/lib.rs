//! Serves a bundle from the host's own rmcp `ServerHandler`.
//!
//! Each caller gets their own list of tools. A pending call that its requester alone may approve is put to
//! them as an elicitation, and any other goes to the host's queue.
//!
//! For a bundle that has a journal, turn on the feature `journal` and use `Tools::call_tool_with_inbox`. The host then
//! needs no [`Approvals`]. With one caller, as over stdio, `Server` is a whole `ServerHandler`.
//!
//! ```
//! use aicf_rmcp::{Approvals, Tools};
//! use aicf_runtime::{Context, Route};
//! use rmcp::model::{CallToolRequestParams, CallToolResponse, ListToolsResult, PaginatedRequestParams};
//! use rmcp::service::RequestContext;
//! use rmcp::{ErrorData, RoleServer, ServerHandler};
//!
//! struct Server<B, App> {
//!     tools: Tools<B>,
//!     app: App,
//!     // Over HTTP, it comes from each request's token.
//!     caller: Context,
//! }
//!
//! impl<B: Route<App>, App: Approvals + Send + 'static> ServerHandler for Server<B, App> {
//!     async fn list_tools(
//!         &self,
//!         _: Option<PaginatedRequestParams>,
//!         _: RequestContext<RoleServer>,
//!     ) -> Result<ListToolsResult, ErrorData> {
//!         self.tools.list_tools(&self.caller)
//!     }
//!
//!     fn get_tool(&self, name: &str) -> Option<rmcp::model::Tool> {
//!         self.tools.get_tool(name)
//!     }
//!
//!     async fn call_tool(
//!         &self,
//!         request: CallToolRequestParams,
//!         context: RequestContext<RoleServer>,
//!     ) -> Result<CallToolResponse, ErrorData> {
//!         self.tools.call_tool(&self.app, &self.caller, request, &context).await
//!     }
//! }
//! ```

mod approvals;
mod elicitation;
mod exchange;
mod keeper;
#[cfg(feature = "journal")]
mod server;
mod state;
mod tools;

pub use approvals::Approvals;
#[cfg(feature = "journal")]
pub use server::Server;
pub use tools::{KeyError, Tools};

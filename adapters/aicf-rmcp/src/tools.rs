//! The methods of a `ServerHandler`.

use std::time::Duration;
use std::{error, fmt};

use aicf_core::text::sha256;
use aicf_runtime::{Bundle, Context, Options, Provider, Registry, Route, Toolset};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, ListToolsResult, RequestStateCodec, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer};

use crate::Approvals;
use crate::exchange::Exchange;
use crate::keeper::{Keeper, OwnQueue};
use crate::state::Keys;

/// A bundle's tools on an MCP server. Make one for the whole server.
pub struct Tools<B> {
    registry: Registry<B>,
    options: Options,
    keys: Keys,
    patience: Duration,
}

/// No usable key for signing request states: the given key is too short, or a random one could not be made.
#[derive(Debug)]
pub struct KeyError(Box<dyn error::Error + Send + Sync>);

impl<B: Bundle> Tools<B> {
    /// Serves `registry` from one process, with a random key for signing request states. A request state is
    /// MCP's `requestState`, which carries a pending call to the client and back while the user is asked to
    /// approve it.
    ///
    /// # Errors
    ///
    /// If the system gives no random bytes.
    pub fn new(registry: Registry<B>, options: Options) -> Result<Self, KeyError> {
        let mut key = [0; RequestStateCodec::MIN_KEY_LENGTH];
        getrandom::fill(&mut key).map_err(|error| KeyError(error.to_string().into()))?;
        Self::with_key(registry, options, &key)
    }

    /// Like [`Self::new`], for a server of several processes. They share this secret, and the store in which
    /// [`Approvals::spend`] keeps its ids. That store must last as long as the key does.
    ///
    /// # Errors
    ///
    /// If `key` is shorter than 32 bytes.
    pub fn with_key(registry: Registry<B>, options: Options, key: &[u8]) -> Result<Self, KeyError> {
        let codec = RequestStateCodec::try_new(key).map_err(|error| KeyError(error.into()))?;
        let keys = Keys { codec, secret: sha256(&format!("facts {key:?}")) };
        Ok(Self { registry, options, keys, patience: Duration::from_secs(600) })
    }

    /// Sets how long a requester has to answer. The default is ten minutes.
    #[must_use]
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    fn toolset(&self, caller: &Context) -> Toolset<'static, B> {
        self.registry.toolset_with(Provider::Mcp, caller, self.options)
    }

    /// The tools that `caller` is offered.
    ///
    /// # Errors
    ///
    /// Only for a bug in aicf.
    pub fn list_tools(&self, caller: &Context) -> Result<ListToolsResult, ErrorData> {
        let tools = serde_json::from_str(&self.toolset(caller).tools().to_string());
        let tools = tools.map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        // A shared cache would show one caller's tools to another.
        Ok(ListToolsResult::with_all_items(tools).with_cache_scope(CacheScope::Private).with_ttl_ms(0))
    }

    /// What `ServerHandler::get_tool` returns. With it, rmcp refuses an HTTP request whose `Mcp-Param-*` headers differ
    /// from the arguments in its body. rmcp only reads the input schema, and sends it to no client.
    pub fn get_tool(&self, name: &str) -> Option<Tool> {
        let tools = self.registry.all_tools(Provider::Mcp);
        serde_json::from_value(serde_json::json!(tools.iter().find(|tool| tool.name() == name)?)).ok()
    }

    /// Decides a call by `caller`, asks for its approval if it needs that, and runs its handler on `host`.
    ///
    /// # Errors
    ///
    /// `-32602` for a tool that is not on offer, or for a request state that was altered or belongs to
    /// another user or request. An internal error if the host cannot queue the call, or its requester gives
    /// no answer. Every other failure is a result with `isError`.
    pub async fn call_tool<H: Approvals>(
        &self,
        host: &H,
        caller: &Context,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData>
    where
        B: Route<H>,
    {
        self.exchange(OwnQueue { registry: self.registry, host }, host, caller, request, context).await
    }

    /// Like [`Self::call_tool`], for a bundle that has a journal. A call that its requester cannot approve alone stays
    /// in the inbox. If the requester is asked and gives no answer, the call ends as expired.
    ///
    /// # Errors
    ///
    /// As for [`Self::call_tool`].
    #[cfg(feature = "journal")]
    pub async fn call_tool_with_inbox<H: aicf_runtime::Journaled<B::Whole, Journal = aicf_journal::Journal>>(
        &self,
        host: &H,
        caller: &Context,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData>
    where
        B: Route<H>,
    {
        self.exchange(aicf_journal::Inbox::new(&self.registry, host), host, caller, request, context).await
    }

    async fn exchange<H: Sync>(
        &self,
        keeper: impl Keeper,
        host: &H,
        caller: &Context,
        request: CallToolRequestParams,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData>
    where
        B: Route<H>,
    {
        let Self { registry, ref keys, patience, .. } = *self;
        let cancellation = context.ct.clone();
        let toolset = self.toolset(&caller.clone().cancelled_when(move || cancellation.is_cancelled()));
        Exchange { keeper, registry, toolset, keys, patience, host, request, context }.run().await
    }
}

/// Leaves out the secret key.
impl<B> fmt::Debug for Tools<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tools")
            .field("registry", &self.registry)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for KeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("there is no key of 32 bytes or more to seal request states with")
    }
}

impl error::Error for KeyError {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(&*self.0)
    }
}

//! A courier's API as an MCP server over stdio. Nothing here names an operation: the bundle in `aicf/` was made with
//!
//! ```sh
//! aicf import courier.openapi.yaml --domain courier --out aicf \
//!     --operations listParcels,getParcel,bookParcel,redirectParcel,cancelParcel
//! ```
//!
//! To try it, start `cargo run -p http-api --bin mock`, which prints its URL. Then have an MCP client start this
//! program with that `COURIER_URL`, `COURIER_KEY=demo` and `DATABASE_URL=sqlite:courier.db?mode=rwc`.

use std::env::var;

use aicf_journal::Journal;
use aicf_rmcp::{Server, Tools};
use aicf_runtime::{Allowed, AutonomyTier, Capability, Clock, Context, Handler, HandlerError, Options};

mod tools {
    aicf_runtime::include_aicf!();
}

struct App(reqwest::Client, Journal);

impl<C: Capability> Handler<C> for App {
    async fn handle(&self, call: Allowed<C>) -> Result<C::Output, HandlerError> {
        aicf_http::forward(&call, &var("COURIER_URL")?, async |mut request| {
            request.headers_mut().insert("x-api-key", var("COURIER_KEY")?.try_into()?);
            Ok(self.0.execute(request.try_into()?).await?.into())
        })
        .await
    }
}

impl Clock for App {}

impl aicf_runtime::Journaled<tools::Bundle> for App {
    const NAMESPACE: &'static str = "courier";
    type Journal = Journal;

    fn journal(&self) -> &Journal {
        &self.1
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), HandlerError> {
    let store = aicf_sqlx::SqliteStore::open(sqlx::SqlitePool::connect(&var("DATABASE_URL")?).await?).await?;
    // A redirect would take the key to another host.
    let client = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
    let app = App(client.timeout(std::time::Duration::from_secs(30)).build()?, Journal::new(store));
    let caller =
        Context::new(AutonomyTier::A2).user("clerk").tenant("shop").permissions(tools::Permission::ALL);
    let tools = Tools::new(tools::REGISTRY, Options { include_restricted: true, ..Options::default() })?;
    rmcp::serve_server(Server::new(tools, app, caller), rmcp::transport::stdio()).await?.waiting().await?;
    Ok(())
}

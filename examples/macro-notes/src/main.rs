//! One tool, served as MCP, with no build script.

use aicf_runtime::serde_json::json;
use aicf_runtime::{Allowed, AutonomyTier, Context, Handler, HandlerError, Provider};
use tools::notes::note::search;

mod tools {
    aicf_macros::aicf!("aicf");
}

struct Notebook(Vec<&'static str>);

impl Handler<search::Capability> for Notebook {
    async fn handle(&self, call: Allowed<search::Capability>) -> Result<search::Output, HandlerError> {
        let search::Input { phrase, limit } = call.into_input();
        let found = self.0.iter().filter(|note| note.contains(&phrase)).take(limit.try_into()?);
        Ok(search::Output { notes: found.map(|note| (*note).to_owned()).collect() })
    }
}

fn main() {
    let notebook = Notebook(vec!["Buy green tea", "Call the plumber", "Descale the tea kettle"]);
    let context =
        Context::new(AutonomyTier::A1).user("u1").tenant("t1").permissions([tools::Permission::NotesRead]);
    let toolset = tools::REGISTRY.toolset(Provider::Mcp, &context);

    // `limit` is left out, so the handler gets the manifest's default.
    let request = json!({
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": { "name": "aicf_notes_note_search", "arguments": { "phrase": "tea" } },
    });
    let outcome = pollster::block_on(toolset.parse_call(&request).dispatch(&notebook));
    println!("{:#}", toolset.result(&outcome));
}

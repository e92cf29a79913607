//! Checks each `x-mcp-header` annotation, which asks an MCP client to copy an argument into an HTTP header. A
//! client drops a tool whose annotation breaks the MCP specification.

use std::collections::{HashMap, HashSet};

use aicf_core::json::Types;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::schema::{Keyword, Model, Node, NodeId};
use crate::source::Spot;

fn header(node: &Node) -> Option<&Spot> {
    node.annotation("x-mcp-header")
}

/// The schemas that `node` reaches through `properties` or `$ref`. Unlike the items of a list or the branches
/// of a union, each of these describes one definite value.
fn plain_children(node: &Node) -> impl Iterator<Item = NodeId> {
    let is_plain = |keyword: &&Keyword| matches!(keyword, Keyword::Properties(_) | Keyword::Ref(_));
    node.keywords.iter().filter(is_plain).flat_map(Keyword::children)
}

pub fn check_mcp_headers(schemas: &Model, input: NodeId, problems: &mut Problems) {
    let reachable = schemas.reachable(&[input], Node::children);
    if !reachable.iter().any(|id| header(&schemas[*id]).is_some()) {
        return;
    }
    // A header carries one value. A schema is ambiguous if it is inside a list or a union, or if two paths
    // reach it, as when two properties have the same `$ref`.
    let mut seen = HashSet::from([input]);
    let mut ambiguous = Vec::new();
    for node in reachable.iter().map(|id| &schemas[*id]) {
        let plain: HashSet<_> = plain_children(node).collect();
        ambiguous.extend(node.children().filter(|child| !plain.contains(child) || !seen.insert(*child)));
    }
    let ambiguous = schemas.reachable(&ambiguous, Node::children);

    let mut names = HashMap::new();
    for id in &reachable {
        let Some(spot) = header(&schemas[*id]) else { continue };
        let name = spot.json().text();
        let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
        let is_primitive = schemas[*id]
            .types
            .split()
            .all(|(_, types)| [Types::STRING, Types::INTEGER, Types::BOOLEAN, Types::NULL].contains(&types));
        let (message, help) = if name.is_empty() || !name.bytes().all(is_token) {
            ("is not the name of an HTTP header", "use ASCII letters, digits and hyphens")
        } else if !is_primitive {
            (
                "is on a property that is not a string, an integer or a boolean",
                "remove it, or change the type",
            )
        } else if ambiguous.contains(id) {
            (
                "is on a schema that stands for more than one value",
                "put it on one property, outside any list or union",
            )
        } else if names.insert(name.to_ascii_lowercase(), id).is_some() {
            ("has the name of another, letter case aside", "give each header a name of its own")
        } else {
            continue;
        };
        problems.add(Code::InvalidInputSchema, spot, format!("this `x-mcp-header` {message}")).help(help);
    }
}

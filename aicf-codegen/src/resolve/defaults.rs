//! Whether defaults and examples pass their own schemas.

use aicf_core::json::shown;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::schema::{Keyword, Model, Node, NodeId};
use crate::source::Spot;
use crate::tables::TableBuilder;

/// Warns of each default or example that fails its own schema, and removes it from `model` so that no later
/// stage uses it. Examples are checked only at the top level of the schemas in `inputs`.
pub(super) fn drop_invalid(
    model: &mut Model,
    inputs: &[NodeId],
    roots: &[NodeId],
    tables: &TableBuilder,
    problems: &mut Problems,
) {
    let mut is_valid = |schema: NodeId, value: &Spot, what: &str| {
        let Some(violation) = tables.violation(schema, value.json()) else { return true };
        problems
            .add(
                Code::InvalidDefault,
                value,
                format!(
                    "the {what} {} fails its own schema, and is ignored: {violation}",
                    shown(value.json())
                ),
            )
            .help(format!("correct the {what}, or remove it"));
        false
    };

    for id in model.reachable(roots, Node::children) {
        model.nodes[id]
            .keywords
            .retain(|keyword| !matches!(keyword, Keyword::Default(value) if !is_valid(id, value, "default")));
    }
    for &id in inputs {
        for keyword in &mut model.nodes[id].keywords {
            if let Keyword::Examples(examples) = keyword {
                examples.retain(|example| is_valid(id, example, "example"));
            }
        }
    }
}

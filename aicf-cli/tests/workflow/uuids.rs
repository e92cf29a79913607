//! A rule on a uuid answers the same whatever the letter case of either side.

use serde_json::json;

use crate::project::Project;

const LISTED: &str = "ABCDEF01-0000-4000-8000-00000000000A";
const OTHER: &str = "FEDCBA01-0000-4000-8000-00000000000B";

#[test]
fn the_other_side_of_a_comparison_is_put_in_lower_case() {
    let conditions = [
        "['LISTED'].exists(x, x == args.id)",
        "args.id in ['LISTED'] + ['x']",
        "args.id in ['x', facts.known.one]",
        "args.id in facts.known.list",
        "args.id in facts.known.with_null",
        "args.id in facts.known.untyped",
        "args.id in facts.known.map",
        "facts.known.one == args.id",
        "facts.known.one in [args.id]",
        "[args.id] == facts.known.list",
        "args.id == (true ? 'LISTED' : 'x')",
        "args.id.startsWith('ABC' + 'DEF')",
        "facts.known.one.contains(args.id)",
    ];
    let (project, text) = (Project::new(), json!({ "type": "string" }));
    let facts = json!({ "known": { "type": "object", "properties": {
        "one": text,
        "list": { "type": "array", "items": text },
        "with_null": { "type": "array", "items": { "type": ["string", "null"] } },
        "untyped": {},
        "map": { "type": "object", "additionalProperties": { "type": "integer" } },
    } } });
    let known = json!({ "known": { "one": LISTED, "list": [LISTED], "with_null": [null, LISTED], "untyped": [LISTED], "map": { LISTED: 1 } } });
    let input = json!({ "required": ["id"], "properties": { "id": { "type": "string", "format": "uuid" } } });
    let mut steps = Vec::new();
    for (number, condition) in conditions.iter().enumerate() {
        let id = format!("shop.case.n{number}");
        let rule = json!({ "rule": "listed", "reason": "R.", "when": condition.replace("LISTED", LISTED), "missing_behavior": "deny" });
        project.capability(
            "aicf",
            &id,
            &json!({ "input_schema": input, "facts": facts, "policy": { "approval_required_if": [rule] } }),
        );
        for (uuid, outcome) in
            [(LISTED, "pending"), (&LISTED.to_lowercase(), "pending"), (OTHER, "completed")]
        {
            steps.push(json!({ "call": id, "args": { "id": uuid }, "facts": known, "expect": outcome }));
        }
    }
    project.scenario(&steps.into());
    project.aicf("test").exits(0);
}

//! A rule on a uuid answers the same whatever the letter case of the uuid or of a constant.

use serde_json::json;

use crate::project::Project;

const LISTED: &str = "ABCDEF01-0000-4000-8000-00000000000A";
const OTHER: &str = "FEDCBA01-0000-4000-8000-00000000000B";

#[test]
fn constants_and_declared_uuids_are_put_in_lower_case() {
    let conditions = [
        "['LISTED'].exists(x, x == args.id)",
        "args.id in ['LISTED'] + ['00000000-0000-4000-8000-000000000000']",
        "args.id in ['00000000-0000-4000-8000-000000000000', facts.known.one]",
        "args.id in facts.known.list",
        "facts.known.one == args.id",
        "facts.known.one in [args.id]",
        "[args.id] == facts.known.list",
        "args.id == (true ? 'LISTED' : '00000000-0000-4000-8000-000000000000')",
        "args.id.startsWith('ABC' + 'DEF')",
        "facts.known.one.contains(args.id)",
    ];
    let (project, text) = (Project::new(), json!({ "type": "string", "format": "uuid" }));
    let facts = json!({ "known": { "type": "object", "properties": {
        "one": text,
        "list": { "type": "array", "items": text },
        } } });
    let known = json!({ "known": { "one": LISTED, "list": [LISTED]} });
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

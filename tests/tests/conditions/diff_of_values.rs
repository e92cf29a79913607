//! What `diff` makes of rules on amounts, times and places.

use aicf_tools::{Bundle, diff};
use serde_json::{Value, json};

use crate::scratch;

const SCHEMA: &str = "input_schema: { type: object, required: [amount, day, to, file, url, plan, items], properties: { \
    amount: { type: string, format: decimal, maximum: 9000 }, day: { type: string, format: date }, \
    to: { type: string, format: email }, file: { type: string, format: path }, url: { type: string, format: uri }, \
    plan: { enum: [free, team] }, items: { type: array, items: { type: integer } } } }";

fn manifest(when: &str, constants: &str) -> String {
    let policy = json!({ "deny_if": [{ "rule": "guard", "reason": "Why.", "when": when }] });
    scratch::manifest(&format!("{SCHEMA}\nconstants: {{ {constants} }}\npolicy: {policy}"))
}

/// The blocking changes.
fn blocking(old: &str, new: &str) -> Vec<Value> {
    let [old, new] = [old, new]
        .map(|text| Bundle::load(scratch::folder([("capabilities/find.yaml", text)]).path()).unwrap());
    let report = json!(diff::compare(&old, &new));
    report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|change| change["blocking"] == true)
        .cloned()
        .collect()
}

#[test]
fn a_stricter_rule_passes_and_the_way_back_blocks() {
    let hosts = |count| json!((0..count).map(|number| format!("h{number}.example")).collect::<Vec<_>>());
    let (many, fewer) =
        (format!("!args.url.isWithin({})", hosts(60)), format!("!args.url.isWithin({})", hosts(59)));
    for (lax, strict) in [
        ("args.amount > '1000.00'", "args.amount > '999.99'"),
        ("args.amount > 500", "args.amount >= '500.0'"),
        ("args.day > '2030-01-31'", "args.day > '2030-01-30'"),
        ("args.to == 'a@b.example'", "args.to in ['A@B.example', 'c@b.example']"),
        ("args.file.isWithin('/etc')", "args.file.isWithin(['/etc/', '/root'])"),
        (
            "args.amount > (args.plan == 'free' ? '5' : '500')",
            "args.amount > (args.plan == 'free' ? '5' : '400')",
        ),
        (&many, &fewer),
    ] {
        let (before, after) = (manifest(lax, ""), manifest(strict, ""));
        assert_eq!(blocking(&before, &after), [] as [Value; 0], "{strict}");
        assert_eq!(blocking(&after, &before).len(), 1, "{lax}");
    }
}

#[test]
fn a_raised_limit_in_a_table_blocks_with_a_call_that_shows_it() {
    let limit = |team| {
        manifest(
            "args.amount > constants.limits[args.plan]",
            &format!("limits: {{ free: '5.00', team: '{team}' }}"),
        )
    };
    assert_eq!(blocking(&limit("500.00"), &limit("500")), [] as [Value; 0]);
    assert_eq!(blocking(&limit("500"), &limit("499.99")), [] as [Value; 0]);
    let example = &blocking(&limit("500"), &limit("500.01"))[0]["example"];
    let amount: f64 = example["amount"].as_str().unwrap().parse().unwrap();
    assert!(example["plan"] == "team" && amount > 500.0 && amount <= 500.01, "{example}");
}

#[test]
fn terms_that_only_look_alike_are_told_apart() {
    for (old, new) in [
        ("args.items.exists(i, x, i > 3)", "args.items.exists(i, x, x > 3)"),
        ("now.getHours() > 3", "now.getMinutes() > 3"),
        ("now.getHours('+01:00') > 3", "now.getHours('+02:00') > 3"),
        ("args.amount - 1 > 5", "1 - args.amount > 5"),
        ("args.url == 'https://a.example/x/../y'", "args.url == 'https://a.example/x/../z'"),
    ] {
        assert_eq!(blocking(&manifest(old, ""), &manifest(new, "")).len(), 1, "{new}");
    }
}

#[test]
fn a_lost_format_blocks_although_the_rule_is_the_same() {
    let old = manifest("args.to == 'a@b.example'", "");
    let changes = blocking(&old, &old.replace(", format: email", ""));
    assert!(
        changes.iter().any(|change| change["message"].as_str().unwrap().contains("as plain text")),
        "{changes:?}"
    );
}

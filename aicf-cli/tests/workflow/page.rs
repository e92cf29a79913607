//! `aicf inspect --format html`.

use serde_json::json;

use crate::project::Project;

#[test]
fn the_page_puts_rules_in_words_and_links_a_prepare_to_its_commit() {
    let project = Project::new();
    let prepare = json!({
        "lifecycle": { "prepare": true, "commit_capability_id": "shop.refund.commit" },
        "input_schema": { "type": "object", "properties": { "cents": { "type": "integer" } } },
        "policy": { "approval_required_if": [{ "rule": "large", "field": "cents", "operator": "gt", "value": 5000, "reason": "It is large." }] },
    });
    project.capability("aicf", "shop.refund.prepare", &prepare);
    let commit = json!({ "lifecycle": { "commit": true }, "idempotency": { "required": true }, "policy": { "approval_required": true } });
    project.capability("aicf", "shop.refund.commit", &commit);
    let page = project.aicf("inspect --format html").exits(0).stdout;
    for expected in [
        "<b>Needs approval</b> when <code>cents</code> is more than 5000.",
        "If that field is missing, the call needs approval.",
        r##"<td>by rule</td><td><a href="#shop.refund.commit">shop.refund.commit</a></td><td>always</td>"##,
        r#"<dl id="shop.refund.commit">"#,
        "<code>aicf_shop_refund_prepare</code>",
    ] {
        assert!(page.contains(expected), "{expected}\n{page}");
    }
}

#[test]
fn manifest_text_stays_text() {
    let (project, text) = (Project::new(), "\"><script>{{ 7 * 7 }}</script>\u{202e}");
    let manifest = json!({
        "name": text, "summary": text, "model_description": text, "owner": { "team": text },
        "authorization": { "permissions": [text], "data_scope": [text] },
        "input_schema": { "type": "object", "properties": { text: { "type": "string", "description": text } } },
        "policy": { "deny_if": [{ "rule": text, "reason": text }, { "rule": "r", "reason": "R.", "field": text, "operator": "eq", "value": text }] },
    });
    project.capability("aicf", "shop.cart.look", &manifest);
    let page = project.aicf("inspect --format html").exits(0).stdout;
    assert!(!page.contains("<script") && !page.contains('\u{202e}'));
    assert!(page.contains("&lt;script&gt;{{ 7 * 7 }}"));
}

#[test]
fn an_undecided_deny_rule_is_described_as_it_acts() {
    let project = Project::new();
    let rules = json!([
        { "rule": "asks", "reason": "R.", "when": "args.n > 1", "missing_behavior": "approval_required", "reviewers": { "count": 3 } },
        { "rule": "skips", "reason": "R.", "when": "args.n * 2 > 9", "missing_behavior": "ignore" },
    ]);
    let input = json!({ "properties": { "n": { "type": "integer" } } });
    project.capability(
        "aicf",
        "shop.cart.look",
        &json!({ "input_schema": input, "policy": { "deny_if": rules } }),
    );
    let page = project.aicf("inspect --format html").exits(0).stdout;
    for expected in [
        "the call needs approval. It takes 3 reviewers",
        "is absent, the rule is skipped. If it is undecided for another cause, the call is denied.",
    ] {
        assert!(page.contains(expected), "{expected}\n{page}");
    }
}

#[test]
fn the_text_summary_lists_rules_records_and_shared_policies() {
    let project = Project::new();
    project.capability("aicf", "shop.cart.look", &json!({ "policy": { "approval_required": true } }));
    let rule = json!({ "rule": "twice", "reason": "R.", "when": "size(conversation.looks) > 1", "reviewers": { "count": 2 } });
    let policy = json!({ "id": "rate", "applies_to": {}, "records": { "before": { "looks": true } }, "approval_required_if": [rule] });
    project.write("aicf/policies/rate.json", policy);
    let expected = "
Policies:
- shop.cart.look
  - approval_required
  - hold rate.twice: size(conversation.looks) > 1; takes 2 reviewers, other than the requester
  - record looks before: true (from rate)

Shared policies:
- rate: shop.cart.look
";
    let text = project.aicf("inspect").exits(0).stdout;
    assert!(text.ends_with(expected), "{text}");
}

#[test]
fn each_view_has_the_whole_policy_and_no_reviewers_for_a_denial() {
    let project = Project::new();
    let rule = json!({ "rule": "twice", "reason": "R.", "when": "size(conversation.looks) > 1", "missing_behavior": "ignore" });
    let policy = json!({ "approval_required": true, "reviewers": { "count": 2 }, "max_autonomy_tier": "A3", "deny_if": [rule] });
    let records = json!({ "before": { "looks": "caller.user_id" } });
    project.capability("aicf", "shop.cart.look", &json!({ "policy": policy, "records": records }));

    let summary = project.aicf("inspect --format json").exits(0).json();
    let view = &summary["policies"][0];
    assert_eq!(view["reviewers"], "2 reviewers, other than the requester");
    assert_eq!(view["maxAutonomyTier"], "A3");
    assert_eq!(view["denyIf"][0]["reviewers"], json!(null));
    assert_eq!(view["denyIf"][0]["missingBehavior"], "ignore");
    assert_eq!(view["denyIf"][0]["file"], "capabilities/shop.cart.look.json");
    assert_eq!(view["records"][0]["scopes"], json!(["conversation"]));

    let page = project.aicf("inspect --format html").exits(0).stdout;
    assert!(page.contains("<code>caller.user_id</code>"), "{page}");
    project.aicf("generate --out tools.rs").exits(0);
    let code = project.read("tools.rs");
    for expected in [
        "needs approval. It takes 2 reviewers",
        "Its `max_autonomy_tier` is A3.",
        "(`twice`, `missing_behavior: ignore`). R.\n",
        "`caller.user_id` as `looks`",
    ] {
        assert!(code.contains(expected), "{expected}\n{code}");
    }
}

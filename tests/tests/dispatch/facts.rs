//! Declared facts, a shared policy's one fact source, and the caller's attributes, through their generated types.

use std::sync::Mutex;
use std::time::SystemTime;

use aicf_runtime::{
    Allowed, AutonomyTier, Clock, Context, Fact, FactSource, Handler, HandlerError, InvalidFact, Outcome,
    Proposed, Provider, ReasonCode,
};
use office::crm::mail::send;
use office::crm::note::add;
use office::policies::own_customers;
use office::schemas::customer::Customer;
use serde_json::{Value, json};

use crate::bank::SECRET;

mod office {
    aicf_runtime::include_aicf!("bundles/office");
}

const OWN: &str = "3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b";
const FOREIGN: &str = "00000000-0000-4000-8000-000000000001";
const MALFORMED: &str = "00000000-0000-4000-8000-000000000002";

#[derive(Default)]
struct Office {
    /// The domain that each run's facts had.
    runs: Mutex<Vec<String>>,
}

impl FactSource<own_customers::Policy> for Office {
    async fn facts(
        &self,
        call: &Proposed<own_customers::Policy>,
    ) -> Result<own_customers::Facts, HandlerError> {
        let customer = |tenant: &str, domain: &str| {
            Some(Customer { tenant_id: tenant.to_owned(), domain: domain.to_owned() })
        };
        let customer = match call.input().customer_id.as_str() {
            OWN => customer("t1", "acme.test"),
            FOREIGN => customer("t2", "rival.test"),
            MALFORMED => customer("t1", ""),
            _ => None,
        };
        Ok(own_customers::Facts { customer })
    }
}

impl FactSource<send::Capability> for Office {
    async fn facts(&self, _: &Proposed<send::Capability>) -> Result<send::Facts, HandlerError> {
        Ok(send::Facts { contacts: Some(vec!["ann@acme.test".to_owned()]) })
    }
}

impl Clock for Office {
    fn now(&self) -> SystemTime {
        crate::bank::now()
    }
}

impl Handler<send::Capability> for Office {
    async fn handle(&self, call: Allowed<send::Capability>) -> Result<send::Output, HandlerError> {
        self.runs.lock().unwrap().extend(call.facts().contacts.clone().unwrap());
        Ok(send::Output::default())
    }
}

impl Handler<add::Capability> for Office {
    async fn handle(&self, call: Allowed<add::Capability>) -> Result<add::Output, HandlerError> {
        let customer = call.facts_of::<own_customers::Policy>().unwrap().customer.as_ref().unwrap();
        self.runs.lock().unwrap().push(customer.domain.clone());
        Ok(add::Output::default())
    }
}

fn agent() -> Context {
    Context::new(AutonomyTier::A2).user("u1").tenant("t1").permissions(["crm"])
}

fn dispatch(office: &Office, context: &Context, tool: &str, arguments: Value) -> Outcome {
    pollster::block_on(
        office::REGISTRY.toolset(Provider::Mcp, context).call(tool, &arguments).dispatch(office),
    )
}

#[test]
fn one_fact_source_guards_every_selected_capability() {
    let office = Office::default();
    for (tool, to) in [("aicf_crm_note_add", None), ("aicf_crm_mail_send", Some(["ann@acme.test"]))] {
        let call = |id: &str| {
            dispatch(
                &office,
                &agent(),
                tool,
                to.map_or(json!({ "customer_id": id }), |to| json!({ "customer_id": id, "to": to })),
            )
        };
        assert!(call(&OWN.to_uppercase()).did_run());
        assert_eq!(call(FOREIGN).decision().deciding_rules(), ["own_customers.foreign"]);
        assert_eq!(call("00000000-0000-4000-8000-00000000000f").model_text(), call(FOREIGN).model_text());
        assert!(call(MALFORMED).decision().has_reason(ReasonCode::FactsUnavailable));
    }
    assert_eq!(*office.runs.lock().unwrap(), ["acme.test", "ann@acme.test"]);
}

#[test]
fn only_an_accessor_quotes_a_fact_that_breaks_its_schema() {
    let context = agent().attribute("role", Fact::json(&json!(SECRET)));
    let arguments = json!({ "customer_id": OWN, "to": ["ann@acme.test"] });
    let outcome = dispatch(&Office::default(), &context, "aicf_crm_mail_send", arguments);
    let error = outcome.error().unwrap();
    assert!(!format!("{error} {error:?}").contains(SECRET), "{error}");
    let invalid: &InvalidFact = error.cause().unwrap().downcast_ref().unwrap();
    assert!(invalid.to_string().contains("`role`") && invalid.diagnostics()[0].message.contains(SECRET));
}

#[test]
fn the_callers_attributes_and_words_count() {
    let lead = office::caller::Attributes { role: Some(office::caller::Role::Lead) };
    let cases = [
        (agent(), false),
        (agent().attributes(&lead), true),
        (agent().said(["Write to Bob@Else.test, please."]), true),
        (agent().said(["Write to jim.bob@else.test."]), false),
    ];
    for (context, runs) in cases {
        let outcome = dispatch(
            &Office::default(),
            &context,
            "aicf_crm_mail_send",
            json!({ "customer_id": OWN, "to": ["bob@else.test"] }),
        );
        assert_eq!(outcome.did_run(), runs, "{outcome}");
    }
}

#[test]
fn now_is_the_hosts_clock() {
    let note = |due| {
        dispatch(&Office::default(), &agent(), "aicf_crm_note_add", json!({ "customer_id": OWN, "due": due }))
            .did_run()
    };
    assert_eq!(["2023-11-14T22:13:19Z", "2023-11-14T23:13:20+01:00"].map(note), [false, true]);
}

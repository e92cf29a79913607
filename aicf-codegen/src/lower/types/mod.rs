//! Deciding which Rust type holds each schema, and what it is called.
//!
//! A type only has to hold every valid value without loss; the validator keeps the others out. Where no
//! type can, that one node becomes a `serde_json::Value`.

mod aliases;
mod defaults;
mod duplicates;
mod hosted;
mod modules;
mod nesting;
mod plan;
mod planner;
mod scalars;
mod sizes;
mod structs;
mod unions;

pub use modules::{ModuleId, Modules};
pub use plan::{
    Alias, Body, Definition, Field, HostType, Plan, Presence, Rest, Selector, StringVariant, Type, Variant,
};
use planner::{Planner, Root};

use crate::names;
use crate::resolve::{Fact, Resolved};
use crate::tables::TableBuilder;

pub fn plan(bundle: &Resolved, tables: &TableBuilder) -> Plan {
    let mut planner = Planner::new(bundle, tables);
    for (position, capability) in bundle.capabilities.iter().enumerate() {
        let module = planner.plan.capability_modules[position];
        planner.add_root(capability.input, module, Root::Fixed("Input"));
        planner.add_root(capability.output, module, Root::Fixed("Output"));
    }
    // The types of facts are planned last, so that the types of arguments get the first choice of names.
    for (position, capability) in bundle.capabilities.iter().enumerate() {
        let own =
            capability.whole_policy.facts.iter().filter(|fact| fact.owner.is_none() && !fact.is_attribute);
        let module = planner.plan.capability_modules[position];
        add_facts(&mut planner, own, module);
    }
    for policy in &bundle.shared_policies {
        let module = planner.plan.modules.of_policy(&policy.manifest.id);
        planner.plan.policy_modules.push(module);
        planner.add_root(policy.input, module, Root::PolicyInput);
        add_facts(&mut planner, policy.facts.iter(), module);
    }
    if !bundle.caller.is_empty() {
        let module = planner.plan.modules.of_caller();
        planner.plan.caller_module = Some(module);
        add_facts(&mut planner, bundle.caller.iter(), module);
    }

    planner.add_aliases();

    let mut plan = planner.plan;
    duplicates::merge(&mut plan);
    nesting::cut_long_chains(&mut plan);
    defaults::drop_unfillable(&mut plan);
    sizes::settle(&mut plan);
    plan
}

fn add_facts<'f>(planner: &mut Planner<'_>, facts: impl Iterator<Item = &'f Fact>, module: ModuleId) {
    for fact in facts {
        planner.add_root(fact.schema, module, Root::Fact(names::pascal(&fact.name)));
    }
}

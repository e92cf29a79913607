//! What a capability needs of a host, beside its handler.

use super::fact_fields::FactFields;
use super::paths::relative_path;
use crate::lower::types::{ModuleId, Modules, Plan};
use crate::resolve::Resolved;
use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// A `FactSource` for a marker type, given by its module and its name: `Capability` or `Policy`.
    Facts(ModuleId, &'static str),
    Clock,
    History,
}

pub(super) fn needs(bundle: &Resolved, plan: &Plan, position: usize) -> Vec<Need> {
    let capability = &bundle.capabilities[position];
    let policy = &capability.whole_policy;
    // A deadline comes from the host's clock if the bundle makes it have one, and else from the system's.
    let can_wait = capability.policy.approval_required || capability.holding_rules().next().is_some();
    let mut needs = Vec::new();
    if !FactFields::of(policy, None).is_empty() {
        needs.push(Need::Facts(plan.capability_modules[position], "Capability"));
    }
    for &shared in &policy.shared {
        if !FactFields::of(policy, Some(&bundle.shared_policies[shared].manifest.id)).is_empty() {
            needs.push(Need::Facts(plan.policy_modules[shared], "Policy"));
        }
    }
    if !policy.lists.is_empty() {
        needs.push(Need::History);
    } else if policy.needs_clock() || bundle.needs_clock && can_wait {
        needs.push(Need::Clock);
    }
    needs
}

/// `needs` as the runtime's nested pairs, such as `(NeedsClock, ())`, for code in `module`.
pub(super) fn as_type(
    needs: impl DoubleEndedIterator<Item = Need>,
    plan: &Plan,
    module: ModuleId,
) -> TokenStream {
    let bundle = relative_path(plan, module, Modules::ROOT, "Input");
    needs.rfold(quote!(()), |others, need| match need {
        Need::Facts(home, marker) => {
            let owner = relative_path(plan, module, home, marker);
            quote!((__aicf::NeedsFacts<#owner>, #others))
        }
        Need::Clock => quote!((__aicf::NeedsClock, #others)),
        Need::History => quote!((__aicf::NeedsHistory<#bundle>, #others)),
    })
}

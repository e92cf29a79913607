//! What a capability needs of a host, beside its handler.

use proc_macro2::TokenStream;
use quote::quote;

use super::fact_fields::FactFields;
use super::paths::relative_path;
use crate::lower::types::{ModuleId, Modules, Plan};
use crate::resolve::{Condition, Policy, Resolved};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// A `FactSource` for a marker type, given by its module and its name: `Capability` or `Policy`. The flag
    /// says that only shadow rules read its facts.
    Facts(ModuleId, &'static str, bool),
    Clock,
    History,
    Journal,
}

pub(super) fn needs(bundle: &Resolved, plan: &Plan, position: usize) -> Vec<Need> {
    let capability = &bundle.capabilities[position];
    let policy = &capability.whole_policy;
    // A deadline comes from the host's clock if the bundle makes it have one, and else from the system's.
    let can_wait = capability.policy.approval_required || capability.holding_rules().next().is_some();
    let mut needs = Vec::new();
    let own = (None, plan.capability_modules[position], "Capability");
    let shared = policy.shared.iter().map(|shared| {
        (Some(&*bundle.shared_policies[*shared].manifest.id), plan.policy_modules[*shared], "Policy")
    });
    for (owner, module, marker) in [own].into_iter().chain(shared) {
        if !FactFields::of(policy, owner).is_empty() {
            needs.push(Need::Facts(module, marker, serves_only_shadows(policy, owner)));
        }
    }
    if bundle.options.journal {
        needs.push(Need::Journal);
    } else if !policy.lists.is_empty() {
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
        Need::Facts(home, marker, is_shadow) => {
            let owner = relative_path(plan, module, home, marker);
            quote!((__aicf::NeedsFacts<#owner, #is_shadow>, #others))
        }
        Need::Clock => quote!((__aicf::NeedsClock, #others)),
        Need::Journal => quote!((__aicf::NeedsJournal<#bundle>, #others)),
        Need::History => quote!((__aicf::NeedsHistory<#bundle>, #others)),
    })
}

/// Whether nothing but shadow rules reads the facts of the capability (`None`) or of the shared policy `owner`.
fn serves_only_shadows(policy: &Policy, owner: Option<&str>) -> bool {
    let mut declared = policy
        .facts
        .iter()
        .enumerate()
        .filter(|(_, fact)| !fact.is_attribute && fact.owner.as_deref() == owner);
    declared.all(|(position, _)| policy.is_shadow_fact(position))
        && !policy
            .rules()
            .any(|rule| rule.owner.as_deref() == owner && matches!(rule.condition, Condition::Flag))
}

//! Merging identical types into one. Machine-written schemas often repeat an object instead of using a
//! `$ref`, and each copy would otherwise get a struct of its own.

use std::collections::HashMap;

use super::Plan;

/// How many other types of the same name a type is compared with. The limit keeps merging linear when many
/// types share a name.
const MAX_CANDIDATES: usize = 16;

/// Merges the definitions that have the same module, the same contents, and the same `natural_name`, which is
/// the name before any clash was resolved.
pub(super) fn merge(plan: &mut Plan) {
    let mut targets: Vec<_> = (0..plan.definitions.len()).collect();
    // The types of a struct's fields come after the struct, so going backwards merges them first.
    let mut by_name: HashMap<_, Vec<usize>> = HashMap::new();
    for position in (0..plan.definitions.len()).rev() {
        plan.definitions[position].body.types_mut().for_each(|ty| ty.renumber(&resolved(&targets)));
        let definition = &plan.definitions[position];
        let Some(name) = &definition.natural_name else { continue };
        let namesakes = by_name.entry((definition.module, name.clone())).or_default();
        match namesakes
            .iter_mut()
            .rev()
            .take(MAX_CANDIDATES)
            .find(|other| plan.definitions[**other].body == definition.body)
        {
            // The earlier one stays, since it has the shorter name.
            Some(later) => targets[std::mem::replace(later, position)] = position,
            None => namesakes.push(position),
        }
    }

    let mut renumbered = Vec::with_capacity(targets.len());
    for (definition, target) in std::mem::take(&mut plan.definitions).into_iter().zip(&targets) {
        if *target == renumbered.len() {
            renumbered.push(plan.definitions.len());
            plan.definitions.push(definition);
        } else {
            renumbered.push(renumbered[*target]);
        }
    }
    let types = plan.definitions.iter_mut().flat_map(|definition| definition.body.types_mut());
    let roots = plan.roots.values_mut();
    types.chain(roots).for_each(|ty| ty.renumber(&|position| renumbered[position]));
}

/// Follows a chain of merges to its end.
fn resolved(targets: &[usize]) -> impl Fn(usize) -> usize {
    move |mut position| {
        while targets[position] != position {
            position = targets[position];
        }
        position
    }
}

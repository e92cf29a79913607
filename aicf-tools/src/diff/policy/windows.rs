//! Seeing that a longer window only tightens a rule, as it does a count or a budget.

use aicf_codegen::__private::expression::Typed;
use aicf_codegen::__private::resolve::{Policy, Rule};
use aicf_core::tables::{Expr, Id};

use crate::diff::record_uses::RecordUses;

/// The condition of the `new` rule with the shorter windows of the `old` one, if it has longer ones and they only
/// make it catch more. What that condition catches, the new rule catches too.
pub fn with_old_windows(
    old: (&Policy, &Rule),
    new: (&Policy, &Rule),
    denies: bool,
    uses: &RecordUses<'_>,
) -> Option<Typed> {
    let windows = |(policy, rule): (&Policy, &Rule)| -> Vec<_> {
        let window = |(id, expr): (Id, &Expr)| {
            let Expr::History(slot, Some(length)) = expr else { return None };
            let list = &policy.lists[*slot as usize];
            Some((id, (list.scope, list.name.clone()), *length))
        };
        (0..).zip(rule.when().into_iter().flat_map(Typed::exprs)).filter_map(window).collect()
    };
    let pairs = windows(old).into_iter().zip(windows(new));
    let longer: Vec<_> = pairs
        .filter(|(before, now)| before.1 == now.1 && before.2 < now.2)
        .map(|(before, now)| (now.0, before.2))
        .collect();
    if longer.is_empty()
        || !uses.tightens(new.0, new.1, denies, |id| longer.iter().any(|(node, _)| *node == id))
    {
        return None;
    }
    let mut when = new.1.when()?.clone();
    for (node, shorter) in longer {
        if let Expr::History(_, window) = &mut when.nodes[node as usize].expr {
            *window = Some(shorter);
        }
    }
    Some(when)
}

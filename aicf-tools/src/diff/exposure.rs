//! Who is offered a tool, which fields of its output they get, and how much of its calls the audit log holds.

use std::collections::HashSet;

use aicf_core::tables::{Id, Mask, Tables, Text};
use aicf_core::text::backticked;
use aicf_runtime::{AutonomyTier, CapabilityInfo, CapabilityStatus, LogLevel};

use super::report::ChangeClass::{Breaking, Compatible, Loosened};
use super::report::Changes;
use super::version::Version;

/// The tiers of model that an active tool is offered to, where the host includes restricted tools.
fn tiers(info: &CapabilityInfo) -> Vec<AutonomyTier> {
    let highest = info.max_autonomy_tier.map_or(info.autonomy_tier, |cap| cap.min(info.autonomy_tier));
    let is_offered = |tier: &AutonomyTier| *tier != AutonomyTier::A0 && info.tier_for_model(*tier) <= highest;
    AutonomyTier::ALL.iter().copied().filter(is_offered).collect()
}

pub(super) fn compare(old: Version<'_>, new: Version<'_>, changes: &mut Changes<'_>) {
    let (old_tiers, new_tiers) = (tiers(old.info), tiers(new.info));
    let gained: Vec<_> =
        new_tiers.iter().filter(|tier| !old_tiers.contains(tier)).map(|tier| tier.as_str()).collect();
    if !gained.is_empty() {
        changes.add(Loosened, "", format!("now offered to {}", gained.join(", ")));
    }
    if old.info.status == CapabilityStatus::Active {
        let is_withdrawn =
            !matches!(new.info.status, CapabilityStatus::Active | CapabilityStatus::Deprecated);
        if is_withdrawn || !old_tiers.is_empty() && new_tiers.is_empty() {
            changes.add(Breaking, "", "no longer offered to any model; deprecate it first");
        } else if !old.info.is_restricted() && new.info.is_restricted() {
            changes.add(Breaking, "", "now restricted, so ordinary toolsets no longer offer it");
        }
    }

    let [old_output, new_output] = [old, new].map(|version| (version.schemas(), version.resolved.output));
    for (path, permission) in crate::hidden_fields::revealed(old_output, new_output) {
        changes.add(
            Loosened,
            &format!("output{path}"),
            format!("no longer needs the permission {}", backticked(permission)),
        );
    }

    let (old_rows, new_rows) = (&old.info.compiled, &new.info.compiled);
    for (path, old_level, new_level, old_mask, new_mask) in [
        (
            "observability.log_inputs",
            old.info.log_inputs,
            new.info.log_inputs,
            old_rows.input_mask,
            new_rows.input_mask,
        ),
        (
            "observability.log_outputs",
            old.info.log_outputs,
            new.info.log_outputs,
            old_rows.output_mask,
            new_rows.output_mask,
        ),
    ] {
        if old_level != new_level {
            changes.add(
                if new_level > old_level { Loosened } else { Compatible },
                path,
                format!("{old_level} → {new_level}"),
            );
        } else if new_level == LogLevel::Redacted
            && reveals(old.bundle.tables(), old_mask, new.bundle.tables(), new_mask)
        {
            changes.add(Loosened, path, "`x-log` now shows what was redacted");
        }
    }
}

/// Whether the new mask shows values at a place where the old mask hid them. A mask says which
/// parts of a call's arguments or output the audit log shows.
fn reveals(old_tables: &Tables, old: Id, new_tables: &Tables, new: Id) -> bool {
    let mut seen = HashSet::new();
    let mut pending = vec![(old, new)];
    while let Some((old, new)) = pending.pop() {
        if !seen.insert((old, new)) {
            continue;
        }
        match (&old_tables.masks[old as usize], &new_tables.masks[new as usize]) {
            (Mask::Shown, _) | (_, Mask::Hidden) => {}
            (_, Mask::Shown)
            | (
                Mask::Hidden | Mask::Partial { shows_scalars: false, .. },
                Mask::Partial { shows_scalars: true, .. },
            ) => return true,
            (Mask::Hidden, Mask::Partial { constants, .. }) if !constants.is_empty() => return true,
            (Mask::Hidden, Mask::Partial { items, properties, .. }) => {
                let inner = properties
                    .iter()
                    .flat_map(|properties| properties.iter())
                    .map(|(_, mask)| mask)
                    .chain(items);
                pending.extend(inner.map(|mask| (old, *mask)));
            }
            (
                Mask::Partial { items: old_items, properties: old_properties, others: old_others, .. },
                Mask::Partial { items, properties, others, .. },
            ) => {
                pending.extend(old_items.zip(*items));
                pending.extend(old_others.zip(*others));
                let [old_named, new_named] =
                    [old_properties, properties].map(|named| named.as_deref().unwrap_or_default());
                // If only one version declares a member, the other version applies its mask for undeclared
                // members to it.
                for (name, _) in old_named.iter().chain(new_named) {
                    let mask_in = |named: &[(Text, Id)]| {
                        named.iter().find(|(own, _)| own == name).map(|(_, mask)| *mask)
                    };
                    pending.extend(mask_in(old_named).or(*old_others).zip(mask_in(new_named).or(*others)));
                }
            }
        }
    }
    false
}

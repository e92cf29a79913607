//! What a model gets of a valid output: no field that `x-permission` hides, and no more than `max_result_bytes`.

mod shortening;

use std::collections::{HashMap, HashSet};

use aicf_core::json::{Builder, Json, build_json};
use aicf_core::schema::Validator;
use aicf_core::tables::{CapabilityInfo, Check, Schemas};
use aicf_core::value::check_output;
use shortening::{Cuts, Shortening};

use crate::context::Context;
use crate::outcome::Output;
use crate::schema_walk::{Media, find_media, for_each_applied};

/// Sets `output.shown` and its media, if a model may not get the whole. An output that cannot be shortened enough is
/// left too long, for the gate to withhold.
pub(crate) fn trim(
    tables: &Schemas,
    capability: &CapabilityInfo,
    caller: &Context,
    shortens: bool,
    output: &mut Output,
) {
    let (shape, root) = (&capability.compiled.output, output.document.root());
    let limit = capability.compiled.max_result_bytes.filter(|_| shortens).map(|limit| limit as usize);
    let hides =
        capability.compiled.hiding_permissions.iter().any(|permission| !caller.has_permission(permission));
    let limit = limit.filter(|limit| output.has_more_text_than(*limit) || shape.has_media);
    if !hides && limit.is_none() {
        return;
    }

    // Values are named by their `Json::index`.
    let (mut hidden, mut floors) = (HashSet::new(), HashMap::new());
    for_each_applied(&mut Validator::new(tables, root), shape.schema, root, None, &mut |_, check, value| {
        let floor = match check {
            Check::Permission(permission) if !caller.has_permission(permission) => {
                hidden.insert(value.index());
                return;
            }
            Check::ItemCount { min, .. } if value.is_array() => *min as usize,
            Check::Length { min, .. } if !value.is_array() => *min as usize,
            Check::Items { prefix, .. } if value.is_array() => prefix.len(),
            Check::Uncut | Check::Format(_) | Check::Pattern(_) if !value.is_array() => usize::MAX,
            Check::Strings(_) | Check::Values(_) => usize::MAX,
            _ => return,
        };
        floors
            .entry(value.index())
            .and_modify(|known: &mut usize| *known = floor.max(*known))
            .or_insert(floor);
    });
    let media = if shape.has_media { find_media(tables, shape.schema, root) } else { Vec::new() };
    let copy = |hidden: &HashSet<usize>, cuts: &Cuts| {
        let mut copier = Copier { hidden, cuts, media: &media, kept_media: Vec::new(), count: 0 };
        (build_json(|out| copier.copy(root, out)), copier.kept_media)
    };

    let shortening = Shortening { root, hidden: &hidden, floors: &floors, media: &media };
    // The schema is tried with the hidden fields in place, so that only the cuts can break it.
    let is_valid =
        |cuts: &Cuts| cuts.is_empty() || check_output(tables, shape, &copy(&HashSet::new(), cuts).0).is_ok();
    let cuts = limit.and_then(|limit| shortening.cuts_for(limit)).filter(is_valid).unwrap_or_default();
    let (shown, kept_media) = copy(&hidden, &cuts);
    let note = shortening.note(&cuts);
    (output.shown, output.media) = (Some(Box::new((shown, note))), kept_media);
}

struct Copier<'c> {
    hidden: &'c HashSet<usize>,
    cuts: &'c Cuts,
    media: &'c [Media],
    /// The media that are left, with their indexes in the copy.
    kept_media: Vec<Media>,
    /// How many values and keys the copy has so far.
    count: usize,
}

impl Copier<'_> {
    fn copy(&mut self, value: Json<'_>, out: &mut Builder<'_>) {
        if let Ok(found) = self.media.binary_search_by_key(&value.index(), |media| media.index) {
            self.kept_media
                .push(Media { index: self.count, media_type: self.media[found].media_type.clone() });
        }
        self.count += 1;
        match self.cuts.get(&value.index()) {
            kept if value.is_array() => {
                out.array(|out| {
                    value.items().take(*kept.unwrap_or(&usize::MAX)).for_each(|item| self.copy(item, out))
                });
            }
            _ if value.is_object() => out.object(|out| {
                for (key, member) in
                    value.members().filter(|(_, member)| !self.hidden.contains(&member.index()))
                {
                    out.key(key.text());
                    self.count += 1;
                    self.copy(member, out);
                }
            }),
            Some(kept) => out.string(&value.text()[..*kept]),
            None => out.copy(value, &|_| true),
        }
    }
}

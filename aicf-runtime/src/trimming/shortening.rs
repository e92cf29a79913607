//! Choosing what to cut, so that an output fits a limit.
//!
//! Every list, and then every string, is held to one cap in bytes. The largest cap at which the whole fits is found by
//! bisection. So the largest parts lose most, and small ones nothing.

use std::collections::{BTreeMap, HashMap, HashSet};

use aicf_core::json::{Json, quoted};

use crate::schema_walk::Media;

/// For each list that is cut, how many items stay. For each string, how many bytes.
pub(super) type Cuts = BTreeMap<usize, usize>;

/// The longest marker that stands for a piece of media, without its media type.
const MARKER_BYTES: usize = 40;

pub(super) struct Shortening<'s> {
    pub root: Json<'s>,
    pub hidden: &'s HashSet<usize>,
    /// The fewest items or characters that the schema allows. `usize::MAX` forbids any cut.
    pub floors: &'s HashMap<usize, usize>,
    pub media: &'s [Media],
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Each list keeps its first item, in which further lists may be cut.
    LaterItems,
    AllItems,
    /// Lists are as short as they may be.
    Strings,
}

#[derive(Clone, Copy)]
struct Cap {
    stage: Stage,
    bytes: usize,
    /// Values whose `Json::index` is below this get a cap of `bytes + 1`. Of two equally long lists, one can then
    /// keep an item that there is no room for in both.
    favoured: usize,
}

impl Shortening<'_> {
    /// It is `None` if no cuts are enough.
    pub fn cuts_for(&self, limit: usize) -> Option<Cuts> {
        let fitting = |cap| {
            let mut cuts = Vec::new();
            (self.size(self.root, cap, &mut cuts) <= limit).then(|| cuts.into_iter().collect())
        };
        let tightest = |stage| Cap { stage, bytes: 0, favoured: 0 };
        let stage = [Stage::LaterItems, Stage::AllItems, Stage::Strings]
            .into_iter()
            .find(|stage| fitting(tightest(*stage)).is_some())?;
        let bytes = largest(limit, |bytes| fitting(Cap { bytes, ..tightest(stage) }).is_some());
        let favoured = largest(self.root.end(), |favoured| fitting(Cap { stage, bytes, favoured }).is_some());
        fitting(Cap { stage, bytes, favoured })
    }

    /// The bytes of `value` as compact JSON under `cap`. Its cuts are added to `cuts`.
    fn size(&self, value: Json<'_>, cap: Cap, cuts: &mut Vec<(usize, usize)>) -> usize {
        let room = cap.bytes + usize::from(value.index() < cap.favoured);
        let floor = self.floors.get(&value.index()).copied().unwrap_or(0);
        if value.is_object() {
            let shown = value.members().filter(|(_, member)| !self.hidden.contains(&member.index()));
            let members =
                shown.map(|(key, member)| quoted(key.text()).len() + self.size(member, cap, cuts) + 2);
            return 1 + members.sum::<usize>().max(1);
        }
        if value.is_array() {
            let floor = floor.max(usize::from(cap.stage == Stage::LaterItems));
            let room = if cap.stage == Stage::Strings { 0 } else { room };
            let mut size = 1;
            for (count, item) in value.items().enumerate() {
                let earlier_cuts = cuts.len();
                let with_item = size + self.size(item, cap, cuts) + 1;
                // Only a list's first item is cut into. A later one goes whole, unless the schema needs it.
                if count >= floor && (with_item > room || count > 0 && cuts.len() > earlier_cuts) {
                    cuts.truncate(earlier_cuts);
                    cuts.push((value.index(), count));
                    break;
                }
                size = with_item;
            }
            return size.max(2);
        }
        if let Ok(found) = self.media.binary_search_by_key(&value.index(), |media| media.index) {
            return self.media[found].media_type.len() + MARKER_BYTES;
        }
        let Some(text) = value.as_str() else { return value.to_text().len() };
        let mut size = 2;
        for (count, (start, character)) in text.char_indices().enumerate() {
            let with_character = size
                + match character {
                    '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => 2,
                    ..' ' => 6,
                    other => other.len_utf8(),
                };
            if cap.stage == Stage::Strings && count >= floor && with_character > room {
                cuts.push((value.index(), start));
                break;
            }
            size = with_character;
        }
        size
    }

    /// Tells the model what `cuts` left out. Past 20 places, those in one list's items are counted together.
    pub fn note(&self, cuts: &Cuts) -> Option<String> {
        let mut losses = BTreeMap::new();
        self.count_losses(self.root, "", cuts, &mut losses);
        let parts: Vec<_> = losses
            .iter()
            .map(|((place, unit), count)| format!("{count} {unit} from the end of {place}"))
            .collect();
        (!parts.is_empty()).then(|| format!("The output was too long. Left out: {}.", parts.join("; ")))
    }

    fn count_losses(
        &self,
        value: Json<'_>,
        pointer: &str,
        cuts: &Cuts,
        losses: &mut BTreeMap<(String, &str), usize>,
    ) {
        let place = || if pointer.is_empty() { "the output" } else { pointer }.to_owned();
        match cuts.get(&value.index()) {
            Some(kept) if value.is_array() => {
                *losses.entry((place(), "items")).or_default() += value.count() - kept
            }
            Some(kept) => {
                *losses.entry((place(), "characters")).or_default() += value.text()[*kept..].chars().count()
            }
            None => {}
        }
        let has_cuts = |part: &Json<'_>| cuts.range(part.index()..part.end()).next().is_some();
        for (position, item) in value.items().enumerate().filter(|(_, item)| has_cuts(item)) {
            let step = if cuts.len() > 20 { "*".to_owned() } else { position.to_string() };
            self.count_losses(item, &format!("{pointer}/{step}"), cuts, losses);
        }
        for (key, member) in value.members().filter(|(_, member)| has_cuts(member)) {
            self.count_losses(member, &format!("{pointer}/{}", key.text()), cuts, losses);
        }
    }
}

/// The largest number up to `most` that `fits`, given that 0 does.
fn largest(most: usize, fits: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, most);
    while low < high {
        let middle = (low + high).div_ceil(2);
        if fits(middle) { low = middle } else { high = middle - 1 }
    }
    low
}

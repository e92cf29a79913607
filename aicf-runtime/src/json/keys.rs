//! Finding the duplicate and reserved keys of an object.

use std::collections::HashSet;

use super::{Flaw, Json, same_bytes};

/// `serde_json` decodes an object with such a key as something other than that object.
const RESERVED_PREFIX: &str = "$serde_json::private::";

/// Notices, in a few instructions for each key, whether an object's keys need a closer look.
#[derive(Clone, Copy, Default)]
pub(super) struct KeyFilter {
    seen: u64,
    pub suspect: bool,
}

impl KeyFilter {
    #[inline]
    pub fn add(&mut self, key: &[u8]) {
        let (first, last) = (key.first().copied().unwrap_or(0), key.last().copied().unwrap_or(0));
        let mixed = (key.len() as u32) << 16 | u32::from(first) << 8 | u32::from(last);
        let hash = mixed.wrapping_mul(0x9E37_79B1);
        let bits = 1 << (hash >> 26) | 1 << (hash >> 20 & 63);
        self.suspect |= self.seen & bits == bits || first == b'$';
        self.seen |= bits;
    }
}

/// The duplicate and reserved keys of one object.
#[inline(never)]
pub(super) fn key_flaws(object: Json<'_>) -> Vec<(u32, Flaw)> {
    const FEW: usize = 16;
    let (mut few, mut many) = ([&[][..]; FEW], None);
    let mut flaws = Vec::new();
    for (position, (key, _)) in object.members().enumerate() {
        let name = key.as_bytes().unwrap_or_default();
        let is_duplicate = if object.count() <= FEW {
            few[position] = name;
            few[..position].iter().any(|earlier| same_bytes(earlier, name))
        } else {
            !many.get_or_insert_with(|| HashSet::with_capacity(object.count())).insert(name)
        };
        if is_duplicate {
            flaws.push((key.index() as u32, Flaw::DuplicateKey));
        } else if name.starts_with(RESERVED_PREFIX.as_bytes()) {
            flaws.push((key.index() as u32, Flaw::ReservedKey));
        }
    }
    flaws
}

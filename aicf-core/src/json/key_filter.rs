//! Finding the duplicate and reserved keys of an object.

use std::collections::HashSet;

use super::{Flaw, Json};

/// `serde_json` decodes an object with such a key as something other than that object.
const RESERVED_PREFIX: &str = "$serde_json::private::";

/// A small Bloom filter over an object's keys. In a few instructions for each key, it tells whether the
/// object may have a duplicate or reserved key, and so needs the exact check in `key_flaws`.
#[derive(Clone, Copy)]
pub(super) struct KeyFilter {
    /// Each key sets two bits, chosen by its hash. All bits are set once a key may be a duplicate or
    /// reserved.
    seen: u64,
}

impl KeyFilter {
    pub const EMPTY: Self = Self { seen: 0 };
    pub const SUSPECT: Self = Self { seen: u64::MAX };

    #[inline(always)]
    pub fn add(&mut self, key: &[u8]) {
        let (Some(&first), Some(&last)) = (key.first(), key.last()) else { return self.suspect() };
        let hash =
            ((key.len() as u32) << 16 | u32::from(first) << 8 | u32::from(last)).wrapping_mul(0x9E37_79B1);
        let seen = self.seen | 1 << (hash >> 26) | 1 << (hash >> 20 & 63);
        if seen == self.seen || first == b'$' {
            return self.suspect();
        }
        self.seen = seen;
    }

    #[inline(always)]
    pub fn suspect(&mut self) {
        std::hint::cold_path();
        *self = Self::SUSPECT;
    }

    #[inline]
    pub fn is_suspect(self) -> bool {
        self.seen == Self::SUSPECT.seen
    }
}

/// The duplicate and reserved keys of one object.
pub(super) fn key_flaws(object: Json<'_>) -> Vec<(u32, Flaw)> {
    const FEW: usize = 16;
    let mut few = [&[][..]; FEW];
    let mut many = None;
    let mut flaws = Vec::new();
    for (position, (key, _)) in object.members().enumerate() {
        let name = key.as_bytes().unwrap_or_default();
        let is_duplicate = if object.count() <= FEW {
            few[position] = name;
            few[..position].contains(&name)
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

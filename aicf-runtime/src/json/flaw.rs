//! Well-formed JSON that is refused all the same.

use std::collections::HashSet;

use super::{Json, same_bytes};
use crate::wording::ticked;

/// How deep arguments and manifests may nest.
pub const MAX_DEPTH: usize = 100;

/// `serde_json` decodes an object with such a key as something other than that object.
const RESERVED_PREFIX: &str = "$serde_json::private::";

/// Why a value that parses cannot be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    DuplicateKey,
    ReservedKey,
    LoneSurrogate,
    NotFinite,
    TooDeep,
}

impl Flaw {
    pub fn describe(self, at: Json<'_>) -> String {
        match self {
            Self::DuplicateKey => format!("duplicate key {}", ticked(at.text())),
            Self::ReservedKey => format!("the key {} is reserved", ticked(at.text())),
            Self::LoneSurrogate => "a string holds half of a surrogate pair".to_owned(),
            Self::NotFinite => "a number is not finite, or is too large for 64-bit floating point".to_owned(),
            Self::TooDeep => format!("values are nested more than {MAX_DEPTH} deep"),
        }
    }
}

impl<'a> Json<'a> {
    /// The first flaw in this value, and the node that has it.
    #[inline]
    pub fn flaw(self) -> Option<(Flaw, Json<'a>)> {
        let is_shallow = self.document.depth as usize <= MAX_DEPTH;
        if is_shallow && self.document.flaws.is_empty() {
            return None;
        }
        self.flaws().next().or_else(|| Some((Flaw::TooDeep, self.first_too_deep()?)))
    }

    /// Every flaw in this value but its depth.
    pub fn flaws(self) -> impl Iterator<Item = (Flaw, Json<'a>)> {
        let flaws = &self.document.flaws;
        let first = flaws.partition_point(|(index, _)| (*index as usize) < self.index());
        let inside = flaws[first..].iter().take_while(move |(index, _)| (*index as usize) < self.end());
        inside.map(move |(index, flaw)| (*flaw, self.document.at(*index as usize)))
    }

    fn first_too_deep(self) -> Option<Json<'a>> {
        let mut open: Vec<usize> = Vec::new();
        (self.index()..self.end()).map(|index| self.document.at(index)).find(|value| {
            while open.pop_if(|end| *end <= value.index()).is_some() {}
            if value.is_array() || value.is_object() {
                open.push(value.end());
            }
            open.len() > MAX_DEPTH
        })
    }
}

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

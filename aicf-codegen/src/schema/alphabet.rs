//! Rewriting a pattern over a small alphabet, so that a large class can be repeated many times, as in
//! `\p{L}{1,500}`, without the compiled regex growing too big. Characters that the pattern treats alike share
//! one symbol, and a text is mapped to symbols before it is matched.

use std::fmt::Write;
use std::ops::Range;

use aicf_core::tables::Alphabet;
use indexmap::{IndexMap, IndexSet};
use regex_syntax::hir::{Class, HirKind};

/// The symbols are the ASCII characters.
const MAX_SYMBOLS: usize = 128;

/// Returns the map from characters to symbols, and `pattern` with each atom replaced by a class of symbols.
/// `atoms` are the byte ranges of the parts of `pattern` that match one character, such as `[a-z]`. Returns
/// `None` if the pattern tells more groups of characters apart than there are symbols.
pub(super) fn abridge(pattern: &str, atoms: &[Range<usize>]) -> Option<(Alphabet, String)> {
    let distinct: IndexSet<_> = atoms.iter().map(|atom| &pattern[atom.clone()]).collect();
    let classes = distinct.iter().map(|atom| ranges_of(atom)).collect::<Option<Vec<_>>>()?;

    let mut starts: Vec<u32> =
        classes.iter().flatten().flat_map(|range| [range.start, range.end]).chain([0]).collect();
    starts.sort_unstable();
    starts.dedup();
    // Characters that are in just the same classes share a symbol.
    let mut groups: IndexMap<Vec<bool>, ()> = IndexMap::new();
    let mut symbols = Vec::new();
    for start in &starts {
        let holds = |ranges: &Vec<Range<u32>>| {
            ranges
                .get(ranges.partition_point(|range| range.end <= *start))
                .is_some_and(|range| range.contains(start))
        };
        symbols.push(groups.insert_full(classes.iter().map(holds).collect(), ()).0 as u8);
        if groups.len() > MAX_SYMBOLS {
            return None;
        }
    }

    let mut abridged = String::new();
    let mut copied = 0;
    for atom in atoms {
        let class = distinct.get_index_of(&pattern[atom.clone()])?;
        let mut members = String::new();
        for (symbol, _) in groups.keys().enumerate().filter(|(_, classes)| classes[class]) {
            let _ = write!(members, r"\x{symbol:02X}");
        }
        // A regex class cannot be empty. `[é]` also matches nothing, since every symbol is ASCII.
        let members = if members.is_empty() { "é" } else { &members };
        abridged.extend([&pattern[copied..atom.start], "[", members, "]"]);
        copied = atom.end;
    }
    abridged.push_str(&pattern[copied..]);
    Some((Alphabet { starts: starts.into(), symbols: symbols.into() }, abridged))
}

/// The code points that `atom` matches, in order.
fn ranges_of(atom: &str) -> Option<Vec<Range<u32>>> {
    let inclusive = |first: char, last: char| u32::from(first)..u32::from(last) + 1;
    Some(match regex_syntax::parse(atom).ok()?.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            class.iter().map(|range| inclusive(range.start(), range.end())).collect()
        }
        HirKind::Class(Class::Bytes(class)) if class.ranges().is_empty() => Vec::new(),
        HirKind::Literal(bytes) => {
            str::from_utf8(&bytes.0).ok()?.chars().map(|only| inclusive(only, only)).collect()
        }
        _ => return None,
    })
}

//! Mapping a range of a parsed string back to the YAML or JSON source, so that a diagnostic can underline one
//! word of a `when` expression.
//!
//! Quotes, escapes, indentation and line folding all shift byte offsets. But the nth character of the string
//! that is not white space is also the nth such character in the source, so those are counted.

use std::ops::Range;

/// The range of `source` that spells the bytes `part` of `value`. `value` is the parsed form of the scalar
/// that starts at the offset `start`.
pub(super) fn offset_in_source(source: &str, start: usize, value: &str, part: Range<usize>) -> Range<usize> {
    let count =
        |end: usize| value[..value.floor_char_boundary(end)].chars().filter(|c| !c.is_whitespace()).count();
    let first = count(part.start);
    let last = count(part.end);
    let total = count(value.len());
    let characters: Vec<_> = visible_characters(source, start).take(total).collect();
    let end_of = |count: usize| {
        count.checked_sub(1).and_then(|last| characters.get(last)).map_or(start, |range| range.end)
    };
    match characters.get(first) {
        Some(character) => character.start..end_of(last).max(character.end),
        None => end_of(total)..end_of(total),
    }
}

/// The range in `source` of each character of the scalar at `start` that is not white space. The iterator
/// does not stop at the scalar's end, so the caller must limit it.
fn visible_characters(source: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    let mut rest = source.get(start..).unwrap_or_default();
    if rest.starts_with('&') {
        rest = rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
    }
    let style = rest.chars().next();
    rest = match style {
        Some('"' | '\'') => &rest[1..],
        Some('|' | '>') => rest.split_once('\n').map_or("", |(_, lines)| lines),
        _ => rest,
    };
    let mut at = source.len() - rest.len();
    std::iter::from_fn(move || {
        loop {
            let (length, is_visible) = next_character(source.get(at..)?, style)?;
            at += length;
            if is_visible {
                return Some(at - length..at);
            }
        }
    })
}

/// How many bytes spell the first character of `rest`, and whether it is anything but white space.
fn next_character(rest: &str, style: Option<char>) -> Option<(usize, bool)> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    Some(match (style, first, characters.next()) {
        (Some('\''), '\'', Some('\'')) => (2, true),
        (Some('"'), '\\', Some(letter @ ('x' | 'u' | 'U'))) => {
            let length = match letter {
                'x' => 4,
                'u' => 6,
                _ => 10,
            };
            let code = u32::from_str_radix(rest.get(2..length)?, 16).ok()?;
            // A surrogate pair such as `\uD83D\uDE00` is one character, so only its second half is counted.
            (length, char::from_u32(code).map_or(code >= 0xDC00, |character| !character.is_whitespace()))
        }
        (Some('"'), '\\', Some(letter)) => {
            (1 + letter.len_utf8(), !letter.is_whitespace() && !"ntrvfNLP_".contains(letter))
        }
        _ => (first.len_utf8(), !first.is_whitespace()),
    })
}

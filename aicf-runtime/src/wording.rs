//! Putting other people's text into a message: short, on one line, and free of control codes.

use std::borrow::Cow;

use crate::json::Json;

const VALUE_LENGTH: usize = 80;
const LIST_LENGTH: usize = 600;

/// `text`, cut after about `limit` bytes.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return Cow::Borrowed(text);
    }
    Cow::Owned(format!("{}…", &text[..text.floor_char_boundary(limit)]))
}

/// `text` with an escape for each character that would steer a terminal or reorder a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let escape = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(escape).collect())
}

/// A name in backticks.
pub fn ticked(name: &str) -> String {
    format!("`{}`", printable(&shorten(name, 2 * VALUE_LENGTH)))
}

/// A value as JSON, in backticks.
pub fn shown(value: Json<'_>) -> String {
    let mut text = String::new();
    value.write(&mut text, VALUE_LENGTH);
    ticked(&shorten(&text, VALUE_LENGTH))
}

/// Entries joined by commas, with a count in place of those that do not fit.
pub fn listed(mut entries: impl ExactSizeIterator<Item = String>) -> String {
    let mut list = entries.next().unwrap_or_default();
    while list.len() < LIST_LENGTH
        && let Some(entry) = entries.next()
    {
        list = format!("{list}, {entry}");
    }
    match entries.len() {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

/// The known name that `name` is most likely a slip for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 2 * VALUE_LENGTH {
        return None;
    }
    let (name, tolerance) = (name.to_lowercase(), (name.len() / 3).max(1));
    let similar = known.into_iter().filter(|known| known.len().abs_diff(name.len()) <= tolerance);
    let scored = similar.map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known));
    scored.filter(|(distance, _)| *distance <= tolerance).min().map(|(_, known)| known)
}

/// Advice on an unknown name: the nearest known one, or else all of them after `introduction`.
pub fn suggestion<'a>(name: &str, known: impl IntoIterator<Item = &'a str>, introduction: &str) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(nearest) => format!("did you mean {}?", ticked(nearest)),
        None if known.is_empty() => format!("{introduction} none"),
        None => format!("{introduction} {}", listed(known.into_iter().map(ticked))),
    }
}

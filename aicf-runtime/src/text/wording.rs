//! Putting other people's text into a message: short, on one line, and free of control codes.

use std::borrow::Cow;

/// How many bytes of a value a message shows.
pub(crate) const VALUE_LENGTH: usize = 80;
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
pub fn backticked(name: &str) -> String {
    format!("`{}`", printable(&shorten(name, 2 * VALUE_LENGTH)))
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

/// `text`, unless it is empty or all white space. A blank id or key counts as none.
#[inline]
pub(crate) fn non_blank<T: AsRef<str>>(text: T) -> Option<T> {
    text.as_ref().contains(|character: char| !character.is_whitespace()).then_some(text)
}

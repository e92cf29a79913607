//! Putting untrusted text, such as a model's arguments, into a message: short, on one line, and free of
//! control codes.

use std::borrow::Cow;

/// How many bytes of a value a message shows.
pub const VALUE_LENGTH: usize = 80;
const LIST_LENGTH: usize = 600;

/// `text`, cut after about `limit` bytes.
pub fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit {
        return Cow::Borrowed(text);
    }
    Cow::Owned(format!("{}…", &text[..text.floor_char_boundary(limit)]))
}

/// Whether `character` would steer a terminal, reorder a line, or carry text that a person cannot see. The
/// joiners and variation selectors that emoji and many scripts need are not among these.
fn steers(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}'
        )
}

/// `text` with an escape for each character that a reader would not see as it is.
pub fn printable(text: &str) -> Cow<'_, str> {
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
pub fn non_blank<T: AsRef<str>>(text: T) -> Option<T> {
    text.as_ref().contains(|character: char| !character.is_whitespace()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn invisible_text_is_shown_and_emoji_stay_whole() {
        assert_eq!(printable("a\u{200b}b\u{e0041}\u{61c}"), r"a\u{200b}b\u{e0041}\u{61c}");
        assert_eq!(printable("👩\u{200d}🔧"), "👩\u{200d}🔧");
    }
}

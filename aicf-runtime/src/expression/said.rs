//! The search behind `said()`: whether the user wrote a text as a whole. A user who wrote `50,000` has not
//! said `50`.

/// Stops a search that finds `text` inside longer words so often that it would take quadratic time. The
/// caller charges a step for each scanned byte, so its budget is spent by then.
const MAX_SCANNED: usize = 1 << 28;

/// Whether `text` is in `message`, and is not part of a longer word, number, address or path there.
/// `scanned` grows by the bytes that were looked at.
pub(super) fn stands_whole_in(text: &str, message: &str, scanned: &mut usize) -> bool {
    *scanned += message.len();
    if text.trim().is_empty() {
        return false;
    }
    let mut from = 0;
    while let Some(offset) = message[from..].find(text)
        && *scanned < MAX_SCANNED
    {
        let start = from + offset;
        if is_edge(message[..start].chars().rev()) && is_edge(message[start + text.len()..].chars()) {
            return true;
        }
        *scanned += text.len();
        // Occurrences can overlap, so the next may start inside this one.
        from = message.ceil_char_boundary(start + 1);
    }
    false
}

/// Whether a match ends at a word boundary on one side. `beyond` gives the characters on that side, nearest
/// first.
fn is_edge(mut beyond: impl Iterator<Item = char>) -> bool {
    match beyond.next() {
        None => true,
        Some(next) if next.is_whitespace() => true,
        Some(next) if next.is_alphanumeric() || "_@-+/".contains(next) => false,
        // Punctuation is no boundary if a letter or a digit follows it directly, as in `50,000`.
        Some(_) => !beyond.next().is_some_and(char::is_alphanumeric),
    }
}

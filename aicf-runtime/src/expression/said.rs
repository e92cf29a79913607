//! Whether the user wrote something, and not merely something that holds it.

/// Stops a search whose near misses would take quadratic time. The caller's budget is spent by then.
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

/// Whether a word can end before the characters `beyond`, which lead away from it.
fn is_edge(mut beyond: impl Iterator<Item = char>) -> bool {
    match beyond.next() {
        None => true,
        Some(next) if next.is_whitespace() => true,
        Some(next) if next.is_alphanumeric() || "_@-+/".contains(next) => false,
        // Punctuation joins what is straight beyond it, as in `50,000`.
        Some(_) => !beyond.next().is_some_and(char::is_alphanumeric),
    }
}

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
    let is_ascii = text.is_ascii();
    let mut from = 0;
    while let Some(offset) = message[from..].find(text)
        && *scanned < MAX_SCANNED
    {
        let start = from + offset;
        let end = start + text.len();
        if is_edge(message[..start].chars().rev(), is_ascii)
            && is_edge(message[end..].chars(), is_ascii)
            && !splits_a_number(message, start)
            && !splits_a_number(message, end)
        {
            return true;
        }
        *scanned += text.len();
        // Occurrences can overlap, so the next may start inside this one.
        from = message.ceil_char_boundary(start + 1);
    }
    false
}

/// Whether a match ends at a word boundary on one side. `beyond` gives the characters on that side, nearest
/// first. `is_ascii` says that the match is all ASCII.
fn is_edge(mut beyond: impl Iterator<Item = char>, is_ascii: bool) -> bool {
    let continues = |next: char| next.is_alphanumeric() && !(is_ascii && is_written_without_spaces(next));
    match beyond.next() {
        None => true,
        Some(next) if next.is_whitespace() => true,
        Some(next) if continues(next) || "_@-+/".contains(next) => false,
        // Punctuation is no boundary if a letter or a digit follows it directly, as in `50,000`.
        Some(_) => !beyond.next().is_some_and(continues),
    }
}

/// Whether this is a Thai, Hiragana, Katakana or Han letter. Those scripts put no space around a Latin word.
fn is_written_without_spaces(letter: char) -> bool {
    matches!(u32::from(letter), 0x0E01..=0x0E4E | 0x3005 | 0x3041..=0x30FF | 0x31F0..=0x31FF | 0x3400..=0x9FFF | 0xF900..=0xFAFF | 0xFF66..=0xFF9F | 0x20000..=0x323AF)
}

/// Whether the offset `at` is inside a number that has no leading zero, as `$.50` has none, or that has spaces
/// between its thousands, as in `1 500`.
fn splits_a_number(message: &str, at: usize) -> bool {
    let (before, after) = message.split_at(at);
    let is_digit = |character: char| character.is_ascii_digit();
    let is_space = |character: char| character.is_whitespace() && !character.is_control();
    let starts_with_thousands = |rest: &str| rest.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3;
    let is_after_point = before.ends_with('.') && !before.ends_with("..") && after.starts_with(is_digit);
    let is_before_space =
        before.ends_with(is_digit) && after.strip_prefix(is_space).is_some_and(starts_with_thousands);
    let is_after_space = before.strip_suffix(is_space).is_some_and(|rest| rest.ends_with(is_digit))
        && starts_with_thousands(after);
    is_after_point || is_before_space || is_after_space
}

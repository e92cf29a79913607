//! Whether one name looks like a slip for another.

/// Whether the two differ only in letter case, underscores and hyphens, as `customerId` and `customer_id` do.
pub fn is_respelling(written: &str, known: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(written).eq(letters(known))
}

/// Whether one edit turns `written` into `known`. An edit of a digit does not count: `tier1` is no slip for `tier2`.
pub fn is_one_edit_from(written: &str, known: &str) -> bool {
    let without_digits = |text: &str| text.replace(|character: char| character.is_ascii_digit(), "");
    written.len().abs_diff(known.len()) <= char::MAX_LEN_UTF8
        && strsim::osa_distance(written, known) == 1
        && without_digits(written) != without_digits(known)
}

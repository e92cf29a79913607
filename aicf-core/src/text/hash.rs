//! The hash behind idempotency keys, approval digests and shortened names.

/// SHA-256 as lower-case hex digits.
pub fn sha256(text: &str) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    hmac_sha256::Hash::hash(text.as_bytes())
        .iter()
        .flat_map(|byte| [digit(byte >> 4), digit(byte & 15)])
        .collect()
}

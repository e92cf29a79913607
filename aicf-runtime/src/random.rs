//! Ids that nothing else has.

use std::hash::{BuildHasher, RandomState};

/// 64 random bits from the operating system. A generator inside the process would give a fork, or each copy of a
/// restored snapshot, the same bits.
pub fn random_bits() -> u64 {
    // A sandbox can forbid the system call. Ids must then still differ within the process.
    getrandom::u64().unwrap_or_else(|_| RandomState::new().hash_one(0u8))
}

/// 128 random bits, in hex.
pub fn unique_id() -> String {
    format!("{:016x}{:016x}", random_bits(), random_bits())
}

/// Nine random letters and digits, which is the one form of a call's id that every provider takes.
pub(crate) fn short_id() -> String {
    const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let bits = random_bits();
    (0..9).map(|place| char::from(ALPHABET[(bits / 62u64.pow(place) % 62) as usize])).collect()
}

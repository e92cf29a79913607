//! Ids that nothing else has.

use std::hash::{BuildHasher, RandomState};

/// 64 random bits. Each `RandomState` has keys of its own, which the operating system seeds.
pub(crate) fn random_bits() -> u64 {
    RandomState::new().hash_one(0u8)
}

/// 128 random bits, in hex.
pub(crate) fn unique_id() -> String {
    format!("{:016x}{:016x}", random_bits(), random_bits())
}

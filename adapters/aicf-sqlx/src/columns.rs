//! How owners and times are stored. Both are part of the tables' format.

use std::time::{Duration, SystemTime};

use aicf_runtime::store::ListId;

/// The `owner` column, which says whose history a list is, such as one user's or one tenant's. It is a
/// digest, since an id can be too long for an index or hold a character that a text column refuses.
pub fn owner(list: &ListId<'_>) -> Vec<u8> {
    hmac_sha256::Hash::hash(list.owner_key().as_bytes()).to_vec()
}

/// Nanoseconds since 1970. A time before 1678 or after 2262 is clamped to the range of an `i64`.
pub fn nanos(time: SystemTime) -> i64 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(since) => i64::try_from(since.as_nanos()).unwrap_or(i64::MAX),
        Err(before) => i64::try_from(before.duration().as_nanos()).map_or(i64::MIN, |nanos| -nanos),
    }
}

pub fn time(nanos: i64) -> SystemTime {
    let distance = Duration::from_nanos(nanos.unsigned_abs());
    if nanos < 0 { SystemTime::UNIX_EPOCH - distance } else { SystemTime::UNIX_EPOCH + distance }
}

//! The names of the IANA time zones. The generator only checks spellings, so it needs no zone database.

/// A test keeps this list in step with the database that the runtime builds in.
pub fn zone_names() -> impl Iterator<Item = &'static str> {
    include_str!("zones.txt").split_ascii_whitespace()
}

//! Time zones. Times here are whole seconds since 1970, on UTC's clock or on a zone's own.

use aicf_core::time::read_offset;

pub enum Zone {
    /// In seconds east of UTC.
    Fixed(i64),
    #[cfg(feature = "time-zones")]
    Named(jiff::tz::TimeZone),
}

impl Zone {
    pub const UTC: Self = Self::Fixed(0);

    /// Reads `UTC`, an offset such as `+05:30`, or an IANA name.
    pub fn parse(name: &str) -> Option<Self> {
        let fixed = if name == "UTC" { Some(0) } else { read_offset(name.as_bytes()) };
        #[cfg(feature = "time-zones")]
        if fixed.is_none() {
            return named(name).map(Self::Named);
        }
        fixed.map(|minutes| Self::Fixed(minutes * 60))
    }

    /// What the zone's clocks show at the instant `utc`.
    pub fn local_time(&self, utc: i64) -> i64 {
        utc + match self {
            Self::Fixed(offset) => *offset,
            #[cfg(feature = "time-zones")]
            Self::Named(zone) => zone.to_offset(nearest_timestamp(utc)).seconds().into(),
        }
    }

    /// The instant at which the zone's clocks show `local`. A time that a clock change skips moves forward by the
    /// length of the gap, and a time that it repeats is the earlier one. The offset before the change gives both.
    pub fn instant_of(&self, local: i64) -> i64 {
        local
            - match self {
                Self::Fixed(offset) => *offset,
                #[cfg(feature = "time-zones")]
                Self::Named(zone) => {
                    use jiff::tz::{AmbiguousOffset, Offset};
                    let clock = Offset::UTC.to_datetime(nearest_timestamp(local));
                    let (AmbiguousOffset::Unambiguous { offset: before }
                    | AmbiguousOffset::Gap { before, .. }
                    | AmbiguousOffset::Fold { before, .. }) = zone.to_ambiguous_timestamp(clock).offset();
                    before.seconds().into()
                }
            }
    }
}

/// The zone from the database that is built in, never the machine's, so that replicas agree.
#[cfg(feature = "time-zones")]
fn named(name: &str) -> Option<jiff::tz::TimeZone> {
    use std::collections::BTreeMap;
    use std::sync::{PoisonError, RwLock};

    // Reading a zone takes far longer than a whole decision, so each is read once.
    static KNOWN: RwLock<BTreeMap<String, jiff::tz::TimeZone>> = RwLock::new(BTreeMap::new());
    if let Some(zone) = KNOWN.read().unwrap_or_else(PoisonError::into_inner).get(name) {
        return Some(zone.clone());
    }
    let zone = jiff::tz::TimeZoneDatabase::bundled().get(name).ok().filter(|zone| !zone.is_unknown())?;
    // A name is found in any letter case. Keeping only the proper one bounds the map.
    if zone.iana_name() == Some(name) {
        KNOWN.write().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), zone.clone());
    }
    Some(zone)
}

/// jiff's range ends a day before that of a condition's timestamps.
#[cfg(feature = "time-zones")]
fn nearest_timestamp(seconds: i64) -> jiff::Timestamp {
    jiff::Timestamp::from_second(seconds).unwrap_or(jiff::Timestamp::MAX)
}

//! Dates and times as RFC 3339 writes them, and instants in the range that conditions work with.

use std::time::{Duration, SystemTime};

const NANOS_PER_SECOND: i128 = 1_000_000_000;
const MINUTES_PER_DAY: i64 = 24 * 60;

/// An instant in the years 1 to 9999.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp {
    /// Since the Unix epoch.
    seconds: i64,
    nanos: u32,
}

impl Timestamp {
    /// Reads an RFC 3339 `date-time`.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_nanos(read_date_time(text.as_bytes())?)
    }

    /// The instant that many nanoseconds after the Unix epoch, if it is in range.
    pub fn from_nanos(nanos: i128) -> Option<Self> {
        // Dividing 128 bits is slow, and the years 1678 to 2261 need only 64.
        let seconds = match i64::try_from(nanos) {
            Ok(small) => small.div_euclid(NANOS_PER_SECOND as i64),
            Err(_) => i64::try_from(nanos.div_euclid(NANOS_PER_SECOND)).ok()?,
        };
        let is_in_range = (-62_135_596_800..=253_402_300_799).contains(&seconds);
        is_in_range
            .then_some(Self { seconds, nanos: (nanos - i128::from(seconds) * NANOS_PER_SECOND) as u32 })
    }

    /// The same instant, if it is in range.
    pub fn from_system_time(time: SystemTime) -> Option<Self> {
        Self::from_nanos(match time.duration_since(SystemTime::UNIX_EPOCH) {
            Ok(after) => i128::try_from(after.as_nanos()).ok()?,
            Err(before) => -i128::try_from(before.duration().as_nanos()).ok()?,
        })
    }

    /// Whole seconds since the Unix epoch, and the nanoseconds after those.
    #[inline]
    pub fn parts(self) -> (i64, u32) {
        (self.seconds, self.nanos)
    }

    /// Nanoseconds since the Unix epoch.
    pub fn as_nanos(self) -> i128 {
        i128::from(self.seconds) * NANOS_PER_SECOND + i128::from(self.nanos)
    }

    /// The same instant, if this platform's clock can hold it.
    pub fn to_system_time(self) -> Option<SystemTime> {
        let whole = Duration::from_secs(self.seconds.unsigned_abs());
        let epoch = SystemTime::UNIX_EPOCH;
        let second = if self.seconds < 0 { epoch.checked_sub(whole) } else { epoch.checked_add(whole) };
        second?.checked_add(Duration::from_nanos(self.nanos.into()))
    }
}

/// A `date-time`, as nanoseconds since the Unix epoch.
pub fn read_date_time(bytes: &[u8]) -> Option<i128> {
    let (date, [b'T' | b't', time @ ..]) = bytes.split_at_checked(10)? else { return None };
    Some(i128::from(read_date(date)? * MINUTES_PER_DAY * 60) * NANOS_PER_SECOND + read_time(time)?)
}

/// A `full-date`, as days since the Unix epoch.
pub fn read_date(bytes: &[u8]) -> Option<i64> {
    let [year @ .., b'-', m1, m2, b'-', d1, d2] = <[u8; 10]>::try_from(bytes).ok()? else { return None };
    let year = read_digits(&year, 9999)?;
    let month = read_digits(&[m1, m2], 12)?;
    let day = read_digits(&[d1, d2], days_in_month(year, month)).filter(|day| *day > 0)?;
    Some(days_since_1970(year, month, day))
}

/// Months count from 1. Month 0 has no days.
pub fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        0 => 0,
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Months and days count from 1.
pub fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    // With years that start in March, a leap day comes last and moves no other day.
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    let days_before_month = (153 * month + 2) / 5;
    const DAYS_TO_EPOCH: i64 = 719_468;
    365 * year + leap_days + days_before_month + day - 1 - DAYS_TO_EPOCH
}

/// A `full-time`, as nanoseconds since midnight in UTC. A leap second can only end a day in UTC.
pub fn read_time(bytes: &[u8]) -> Option<i128> {
    let (clock, [b':', s1, s2, rest @ ..]) = bytes.split_at_checked(5)? else { return None };
    let (fraction, zone) = match rest {
        [b'.', b'0'..=b'9', ..] => {
            rest[1..].split_at(rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count())
        }
        _ => (&[][..], rest),
    };
    let offset = if matches!(zone, [b'Z' | b'z']) { 0 } else { read_offset(zone)? };
    let minutes = read_minutes(clock)? - offset;
    let is_last_minute = minutes.rem_euclid(MINUTES_PER_DAY) == MINUTES_PER_DAY - 1;
    let seconds = read_digits(&[*s1, *s2], if is_last_minute { 60 } else { 59 })?;
    // As in most libraries, a leap second stays in its day, as a second `23:59:59`.
    let seconds = seconds.min(59);
    let fraction = &fraction[..fraction.len().min(9)];
    let nanos = read_digits(fraction, i64::MAX)? * 10i64.pow(9 - fraction.len() as u32);
    Some(i128::from(minutes * 60 + seconds) * NANOS_PER_SECOND + i128::from(nanos))
}

/// An offset such as `+05:30`, in minutes east of UTC.
pub fn read_offset(offset: &[u8]) -> Option<i64> {
    match offset {
        [b'+', clock @ ..] => read_minutes(clock),
        [b'-', clock @ ..] => read_minutes(clock).map(|minutes| -minutes),
        _ => None,
    }
}

fn read_minutes(clock: &[u8]) -> Option<i64> {
    let [h1, h2, b':', m1, m2] = *clock else { return None };
    Some(read_digits(&[h1, h2], 23)? * 60 + read_digits(&[m1, m2], 59)?)
}

fn read_digits(bytes: &[u8], max: i64) -> Option<i64> {
    let value = bytes
        .iter()
        .try_fold(0, |value, byte| byte.is_ascii_digit().then(|| value * 10 + i64::from(byte - b'0')))?;
    (value <= max).then_some(value)
}

#[cfg(test)]
mod tests {
    use super::Timestamp;

    #[test]
    fn instants_count_from_the_unix_epoch() {
        let millis = |text| Timestamp::parse(text).map(|instant| instant.as_nanos() / 1_000_000);
        assert_eq!(millis("1970-01-01T01:00:00.25+01:00"), Some(250));
        assert_eq!(millis("2024-02-29T12:00:00Z"), Some(1_709_208_000_000));
        assert_eq!(millis("0001-01-01T00:00:00Z"), Some(-62_135_596_800_000));
        assert_eq!(millis("0000-12-31T23:59:59Z"), None);
        assert_eq!(millis("2023-02-29T12:00:00Z"), None);
    }
}

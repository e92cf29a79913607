//! The calendar. A day is a number of days since 1970.

use aicf_core::tables::Calendar;
use aicf_core::time::{Timestamp, days_in_month, days_since_1970};

use super::Zone;

const SECONDS_PER_DAY: i64 = 86_400;

/// A day and a time of day, as some zone's clocks show them.
#[derive(Clone, Copy, Default)]
pub struct LocalTime {
    pub day: i64,
    pub second: i64,
    pub nanos: u32,
}

impl LocalTime {
    pub fn of(time: Timestamp, zone: &Zone) -> Self {
        let (utc, nanos) = time.parts();
        let local = zone.local_time(utc);
        Self { day: local.div_euclid(SECONDS_PER_DAY), second: local.rem_euclid(SECONDS_PER_DAY), nanos }
    }

    pub fn instant_in(self, zone: &Zone) -> Option<Timestamp> {
        let seconds = zone.instant_of(self.day * SECONDS_PER_DAY + self.second);
        Timestamp::from_nanos(i128::from(seconds) * 1_000_000_000 + i128::from(self.nanos))
    }

    /// The year, the month and the day of the month. The last two count from 1.
    fn date(self) -> (i64, i64, i64) {
        // 400 years have 146,097 days. The estimate is at most one year too high or too low.
        let estimate = 1970 + (self.day * 400).div_euclid(146_097);
        let has_begun = |year, month| days_since_1970(year, month, 1) <= self.day;
        let year = (estimate..=estimate + 1).rfind(|year| has_begun(*year, 1)).unwrap_or(estimate - 1);
        let month = (2..=12).rfind(|month| has_begun(year, *month)).unwrap_or(1);
        (year, month, self.day - days_since_1970(year, month, 1) + 1)
    }

    /// The day as `2030-01-31`, if it is in the years 1 to 9999.
    pub fn date_text(self) -> Option<String> {
        let (year, month, day) = self.date();
        (1..=9999).contains(&year).then(|| format!("{year:04}-{month:02}-{day:02}"))
    }

    /// What an accessor such as `getMonth` gives, with CEL's numbering: January and Sunday are 0.
    pub fn part(self, accessor: Calendar) -> Option<i64> {
        Some(match accessor {
            Calendar::FullYear => self.date().0,
            Calendar::Month => self.date().1 - 1,
            Calendar::Date => self.date().2,
            Calendar::DayOfMonth => self.date().2 - 1,
            // 1970 began on a Thursday.
            Calendar::DayOfWeek => (self.day + 4).rem_euclid(7),
            Calendar::DayOfYear => self.day - days_since_1970(self.date().0, 1, 1),
            Calendar::Hours => self.second / 3600,
            Calendar::Minutes => self.second / 60 % 60,
            Calendar::Seconds => self.second % 60,
            Calendar::Milliseconds => (self.nanos / 1_000_000).into(),
            _ => return None,
        })
    }

    /// The same time of day, on the same day of the month or else on that month's last.
    pub fn add_months(self, count: i64) -> Option<Self> {
        let (year, month, day) = self.date();
        let months =
            (year * 12 + month - 1).checked_add(count).filter(|months| (0..=120_012).contains(months))?;
        let (year, month) = (months / 12, months % 12 + 1);
        Some(Self { day: days_since_1970(year, month, day.min(days_in_month(year, month))), ..self })
    }

    /// The midnight that begins this day, week, month or year. A week begins on Monday.
    #[cfg(feature = "history")]
    pub fn start_of(self, period: Calendar) -> Option<Self> {
        let days_past = match period {
            Calendar::ThisWeek => (self.part(Calendar::DayOfWeek)? + 6) % 7,
            Calendar::ThisMonth => self.part(Calendar::DayOfMonth)?,
            Calendar::ThisYear => self.part(Calendar::DayOfYear)?,
            _ => 0,
        };
        Some(Self { day: self.day - days_past, ..Self::default() })
    }
}

/// `time` in UTC to the millisecond, as in `2030-01-31T09:30:00.000Z`, if it is in the years 1 to 9999.
pub fn rfc_3339(time: &std::time::SystemTime) -> Option<String> {
    let local @ LocalTime { second, nanos, .. } =
        LocalTime::of(Timestamp::from_system_time(*time)?, &Zone::UTC);
    let (hours, minutes) = (second / 3600, second / 60 % 60);
    Some(format!(
        "{}T{hours:02}:{minutes:02}:{:02}.{:03}Z",
        local.date_text()?,
        second % 60,
        nanos / 1_000_000
    ))
}

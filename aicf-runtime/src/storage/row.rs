//! One stored row, and where it stands.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use aicf_core::json::Document;
use aicf_core::text::sha256;
use serde::de::DeserializeOwned;

use crate::HandlerError;

/// Rows that are kept in order, such as the entries of one list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Series {
    /// Whose rows they are. All the series of one owner can be cleared at once.
    pub owner: Arc<str>,
    pub name: Arc<str>,
}

impl Series {
    pub fn new(owner: impl Into<Arc<str>>, name: impl Into<Arc<str>>) -> Self {
        Self { owner: owner.into(), name: name.into() }
    }
}

/// A row's place in its series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// Nanoseconds since 1970.
    pub at: i64,
    /// Orders the rows of one instant.
    pub seq: i64,
}

crate::serde_object::stored_fields!(Position { at, seq });

impl Position {
    pub const FIRST: Self = Self::start_of(i64::MIN);
    pub const LAST: Self = Self { at: i64::MAX, seq: i64::MAX };

    /// The position before every row of the instant `at`.
    pub const fn start_of(at: i64) -> Self {
        Self { at, seq: i64::MIN }
    }

    pub fn next(self) -> Self {
        self.seq.checked_add(1).map_or(Self::start_of(self.at.saturating_add(1)), |seq| Self { seq, ..self })
    }

    pub fn previous(self) -> Self {
        let earlier_instant = Self { at: self.at.saturating_sub(1), seq: i64::MAX };
        self.seq.checked_sub(1).map_or(earlier_instant, |seq| Self { seq, ..self })
    }
}

/// A row's value. A database keeps it as JSON text and gives that back. Memory keeps it as it is, so nothing has to
/// be written out or parsed there.
pub trait Content: Any + Send + Sync {
    fn to_json(&self) -> String;
}

/// The text is JSON already.
impl Content for String {
    fn to_json(&self) -> String {
        self.clone()
    }
}

impl Content for Document<'static> {
    fn to_json(&self) -> String {
        self.root().to_text()
    }
}

#[derive(Clone)]
pub struct Row {
    pub position: Position,
    /// For an entry of history, the random mark that all the entries of its call have.
    pub attempt: u64,
    pub content: Arc<dyn Content>,
}

impl Row {
    pub fn new(position: Position, content: impl Content) -> Self {
        Self { position, attempt: 0, content: Arc::new(content) }
    }

    /// The content, if it is still the `T` that was stored.
    pub fn kept<T: Content>(&self) -> Option<Arc<T>> {
        (Arc::clone(&self.content) as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    pub fn parse<T: DeserializeOwned + Clone + 'static>(&self) -> Result<T, HandlerError> {
        match (&*self.content as &dyn Any).downcast_ref::<T>() {
            Some(kept) => Ok(kept.clone()),
            None => Ok(serde_json::from_str(&self.content.to_json())?),
        }
    }
}

/// A short name for `text`, which can be too long for an index or hold a character that a database refuses. It is
/// part of the stored format.
pub fn digest(text: &str) -> String {
    let mut digest = sha256(text);
    digest.truncate(32);
    digest
}

/// Nanoseconds since 1970. A time before 1678 or after 2262 is clamped to the range of an `i64`.
pub fn nanos_of(time: SystemTime) -> i64 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(since) => i64::try_from(since.as_nanos()).unwrap_or(i64::MAX),
        Err(before) => i64::try_from(before.duration().as_nanos()).map_or(i64::MIN, |nanos| -nanos),
    }
}

pub fn time_of(nanos: i64) -> SystemTime {
    let distance = Duration::from_nanos(nanos.unsigned_abs());
    if nanos < 0 { SystemTime::UNIX_EPOCH - distance } else { SystemTime::UNIX_EPOCH + distance }
}

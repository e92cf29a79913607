//! What an expression learns about earlier calls, and how it asks for that.

#[cfg(feature = "history")]
use {
    super::value::Undecided,
    crate::entry::Entry,
    aicf_core::format::Decimal,
    aicf_core::tables::{Function, Id, Reading},
    std::time::SystemTime,
};

/// The most entries that a call can read from one list; a call that needs more is denied. A store may stop
/// reading at `MAX_ENTRIES + 1` entries, which is enough to show that the limit is exceeded. Counts, sums and
/// look-ups in aicf's own stores have no such limit.
#[cfg(feature = "history")]
pub const MAX_ENTRIES: usize = 100_000;

/// A window of one of the capability's lists.
#[cfg(feature = "history")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    pub list: Id,
    /// The time of the oldest entry that counts.
    pub from: Option<SystemTime>,
    /// How far `from` is behind the time of the call, in nanoseconds, if the window moves with the time.
    pub length: Option<i64>,
}

/// The value that a look-up compares entries with.
#[cfg(feature = "history")]
#[derive(Clone, Copy)]
pub enum Key<'k> {
    Text(&'k str),
    Number(aicf_core::json::Number),
    Bool(bool),
    Decimal(Decimal),
    /// Nanoseconds since 1970.
    Time(i128),
}

/// The history of one call. An `Err` means that the answer is not at hand, and leaves the expression undecided.
/// The store may then fetch it and have the expression evaluated again.
pub trait Past: Sync {
    /// The entries, oldest first. Older ones than the `newest` may be left out.
    #[cfg(feature = "history")]
    fn entries(&self, window: Window, newest: usize) -> Result<&[Entry], Undecided>;

    /// The entries, oldest first, without those whose `member` certainly differs from `key`. The flag is false if
    /// the key is doubtful, so that other entries may leave a comparison undecided too.
    #[cfg(feature = "history")]
    fn with_key(
        &self,
        window: Window,
        member: Option<&str>,
        reading: Option<Reading>,
        key: Key<'_>,
    ) -> Result<(&[Entry], bool), Undecided>;

    /// The result of `size` or of a sum, or `None` if that has to be worked out from the entries.
    #[cfg(feature = "history")]
    fn total(
        &self,
        window: Window,
        function: Function,
        member: Option<&str>,
    ) -> Result<Option<Decimal>, Undecided>;

    /// Whether something has been asked for that the store has yet to fetch.
    fn has_open_questions(&self) -> bool;

    /// Whether something has been asked for that has more than `MAX_ENTRIES` entries.
    fn has_overflowed(&self) -> bool;

    /// About how many bytes the entries at hand have.
    fn size(&self) -> usize;
}

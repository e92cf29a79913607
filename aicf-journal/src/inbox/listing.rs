//! Reading an index in pages.

use std::fmt;
use std::num::ParseIntError;
use std::ops::Deref;
use std::str::FromStr;

use aicf_runtime::__private::storage::Position;
use aicf_runtime::HandlerError;

use crate::rows::{CallRow, CallState, Index, Indexed, Namespace, Transaction};

/// Which part of a list to read. The default is its first 50 items.
///
/// A page converts to and from a short text, which can go in a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Page {
    pub(super) from: Position,
    pub(super) size: usize,
}

impl Page {
    /// The same page with up to `size` items, and at least one.
    #[must_use]
    pub fn size(self, size: usize) -> Self {
        Self { size: size.max(1), ..self }
    }
}

impl Default for Page {
    fn default() -> Self {
        Self { from: Position::FIRST, size: 50 }
    }
}

/// Where the page starts. Its size is left out, so that nobody can ask for a huge one by editing a link.
impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.from.at, self.from.seq)
    }
}

impl FromStr for Page {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (at, seq) = text.split_once('_').unwrap_or((text, ""));
        Ok(Self { from: Position { at: at.parse()?, seq: seq.parse()? }, ..Self::default() })
    }
}

/// One page of a list, oldest first. It dereferences to a slice.
#[derive(Clone, Debug)]
pub struct Listing<T> {
    items: Vec<T>,
    next: Option<Page>,
}

impl<T> Listing<T> {
    /// The page of `found`, which has more items than the page's size if the list goes on.
    pub(super) fn of(mut found: Vec<(Position, T)>, page: Page) -> Self {
        found.sort_by_key(|(position, _)| *position);
        let next = found.get(page.size).map(|(from, _)| Page { from: *from, ..page });
        Self { items: found.into_iter().take(page.size).map(|(_, item)| item).collect(), next }
    }

    /// The page after this one, unless the list has ended.
    pub fn next_page(&self) -> Option<Page> {
        self.next
    }
}

impl<T> Deref for Listing<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> IntoIterator for Listing<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

/// Reads one page from `indexes`, leaving out positions later than `until`. `pick` gets each row and the
/// transaction, and returns the item to list, or `None` to skip the row.
pub(super) async fn list<R: Indexed, T>(
    namespace: &Namespace<'_>,
    indexes: &[Index<'_>],
    (page, until): (Page, i64),
    mut pick: impl FnMut(R, &Transaction<'_>) -> Option<T> + Send,
) -> Result<Listing<T>, HandlerError> {
    let mut transaction = Transaction::begin(namespace, &[]).await?;
    let mut found = Vec::new();
    for index in indexes {
        let (mut scan, before) = (transaction.scan(*index, page.from), found.len());
        while found.len() - before <= page.size
            && let Some((position, row)) = transaction.next_listed(&mut scan, until).await?
        {
            found.extend(pick(row, &transaction).map(|item| (position, item)));
        }
    }
    transaction.commit().await.map(|()| Listing::of(found, page))
}

/// Reads one row without its lock.
pub(super) async fn peek<R: Indexed>(namespace: &Namespace<'_>, id: &str) -> Result<Option<R>, HandlerError> {
    let mut transaction = Transaction::begin(namespace, &[]).await?;
    let row = transaction.load(id).await?;
    transaction.commit().await.map(|()| row)
}

/// Stores the end of calls that were seen to be past their deadline, so that no list has to pass over them again.
pub(super) async fn expire(namespace: &Namespace<'_>, mut seen: Vec<CallRow>) -> Result<(), HandlerError> {
    seen.sort_by_cached_key(|row| namespace.lock_of(&row.requester));
    for alike in seen.chunk_by(|a, b| namespace.lock_of(&a.requester) == namespace.lock_of(&b.requester)) {
        let locks = [namespace.lock_of(&alike[0].requester)];
        let mut transaction = Transaction::begin(namespace, &locks).await?;
        for CallRow { id, .. } in alike {
            if let Some(row) = transaction.load(id).await?.filter(|row| transaction.is_to_expire(row)) {
                transaction.withdraw(row, CallState::Expired).await?;
            }
        }
        transaction.commit().await?;
    }
    Ok(())
}

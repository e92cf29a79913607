//! Reading and writing rows under some locks.

use std::sync::Arc;

use super::{Changes, Direction, Page, Position, Read, Row, Series, Session, Storage};
use crate::HandlerError;

/// It reads its own writes, and makes none of them unless it is committed.
pub struct Transaction<'a> {
    session: Box<dyn Session<'a> + 'a>,
    changes: Changes,
}

impl<'a> Transaction<'a> {
    pub async fn begin(storage: &'a dyn Storage, locks: &'a [Arc<str>]) -> Result<Self, HandlerError> {
        let session = storage.begin(locks).await;
        storage.upkeep().set_healthy(session.is_ok());
        Ok(Self { session: session?, changes: Changes::default() })
    }

    pub async fn read(&mut self, read: Read<'_>) -> Result<Page, HandlerError> {
        let page = self.session.read(read).await?;
        Ok(self.changes.apply_to(page, read))
    }

    /// The row at `position`.
    pub async fn get(&mut self, series: &Series, position: Position) -> Result<Option<Row>, HandlerError> {
        let page =
            self.read(Read { series, from: position, direction: Direction::Forward, count: 2 }).await?;
        Ok(page.rows.into_iter().next().filter(|row| row.position == position))
    }

    /// Adds `row`, or replaces the one at its position.
    pub fn put(&mut self, series: &Series, row: Row) {
        self.changes.set(series, row.position, Some(row));
    }

    pub fn delete(&mut self, series: &Series, position: Position) {
        self.changes.set(series, position, None);
    }

    pub fn clear(&mut self, owner: Arc<str>) {
        self.changes.clear(owner);
    }

    /// `now`, or the database's time if that is earlier. Rows are deleted by this time, so that one machine whose
    /// clock runs ahead cannot delete what the others still need.
    pub fn trusted(&self, now: i64) -> i64 {
        self.session.now().map_or(now, |own| own.min(now))
    }

    pub async fn commit(self) -> Result<(), HandlerError> {
        self.session.commit(self.changes).await
    }
}

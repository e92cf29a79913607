//! Going through a series row by row.

use super::{Direction, Position, Read, Row, Series, Transaction};
use crate::HandlerError;

/// Its pages start small, since most scans end within a few rows, and then grow.
pub struct Scan {
    series: Series,
    direction: Direction,
    next_page: Option<Position>,
    count: usize,
    rows: std::vec::IntoIter<Row>,
}

impl Scan {
    pub fn new(series: &Series, from: Position, direction: Direction) -> Self {
        Self {
            series: series.clone(),
            direction,
            next_page: Some(from),
            count: 4,
            rows: Vec::new().into_iter(),
        }
    }

    pub fn whole(series: &Series) -> Self {
        Self::new(series, Position::FIRST, Direction::Forward)
    }

    pub async fn next(&mut self, transaction: &mut Transaction<'_>) -> Result<Option<Row>, HandlerError> {
        while let (0, Some(from)) = (self.rows.len(), self.next_page) {
            let read = Read { series: &self.series, from, direction: self.direction, count: self.count };
            let page = transaction.read(read).await?;
            (self.rows, self.next_page) = (page.rows.into_iter(), page.next);
            self.count = (self.count * 8).min(4096);
        }
        Ok(self.rows.next())
    }
}

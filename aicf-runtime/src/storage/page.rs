//! Reading the rows of a series, some at a time.

use super::{Position, Row, Series};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Backward,
}

/// Asks for the rows of a series from one position on, that position included.
#[derive(Clone, Copy)]
pub struct Read<'r> {
    pub series: &'r Series,
    pub from: Position,
    pub direction: Direction,
    /// About how many rows are wanted. A page can have more, or fewer.
    pub count: usize,
}

/// Rows in the order of their `Read`.
#[derive(Clone, Default)]
pub struct Page {
    pub rows: Vec<Row>,
    /// Where the next page starts, unless the series has ended.
    pub next: Option<Position>,
}

impl Page {
    /// The page of `rows`, which were read with a limit of `read.count`.
    pub fn of(rows: Vec<Row>, read: Read<'_>) -> Self {
        let next = rows.last().filter(|_| rows.len() >= read.count).map(|last| match read.direction {
            Direction::Forward => last.position.next(),
            Direction::Backward => last.position.previous(),
        });
        Self { rows, next }
    }
}

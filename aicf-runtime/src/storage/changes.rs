//! Writes that have not been committed yet.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::sync::Arc;

use super::{Direction, Page, Position, Read, Row, Series};

#[derive(Default)]
pub struct Changes {
    /// The owners all of whose rows go. That happens before the changes in `rows`.
    pub cleared: Vec<Arc<str>>,
    /// `None` deletes a row.
    pub rows: HashMap<Series, BTreeMap<Position, Option<Row>>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.cleared.is_empty() && self.rows.is_empty()
    }

    pub fn set(&mut self, series: &Series, position: Position, row: Option<Row>) {
        self.rows.entry(series.clone()).or_default().insert(position, row);
    }

    pub fn clear(&mut self, owner: Arc<str>) {
        self.rows.retain(|series, _| series.owner != owner);
        self.cleared.push(owner);
    }

    pub fn extend(&mut self, later: Self) {
        later.cleared.into_iter().for_each(|owner| self.clear(owner));
        for (series, rows) in later.rows {
            self.rows.entry(series).or_default().extend(rows);
        }
    }

    /// `page`, which answers `read`, as it would be after these changes.
    pub fn apply_to(&self, mut page: Page, read: Read<'_>) -> Page {
        if self.cleared.contains(&read.series.owner) {
            page = Page::default();
        }
        let Some(changed) = self.rows.get(read.series) else { return page };
        let end = page.next.map_or(Unbounded, Excluded);
        let is_forward = read.direction == Direction::Forward;
        let range = if is_forward { (Included(read.from), end) } else { (end, Included(read.from)) };
        page.rows.retain(|row| !changed.contains_key(&row.position));
        page.rows.extend(changed.range(range).filter_map(|(_, row)| row.clone()));
        page.rows.sort_by(
            |a, b| if is_forward { a.position.cmp(&b.position) } else { b.position.cmp(&a.position) },
        );
        page
    }
}

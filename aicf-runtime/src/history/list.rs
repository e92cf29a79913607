//! One list of history in a transaction, with its totals and indexes.

use std::sync::Arc;

use aicf_core::json::Document;
use aicf_core::tables::Scope;

use super::index::Index;
use super::summary::{Filing, Summary};
use super::total::{Summand, Total};
use crate::HandlerError;
use crate::entry::Entry;
use crate::random::random_bits;
use crate::storage::Direction::{Backward, Forward};
use crate::storage::{Position, Row, Scan, Series, Transaction, digest, time_of};

/// How many entries one transaction adds to a total or an index, or takes off. A rule that is added to a long list
/// thus catches up in steps, between which other calls get the lock, and no step is lost to a timeout.
const STEP: usize = 10_000;

const MAX_TOTALS: usize = 64;

pub(super) const HOUR: i64 = 3_600_000_000_000;

/// The lists that have an entry which will expire, by the time when it does.
pub(super) fn due_lists() -> Series {
    Series::new("due", "lists")
}

pub(super) fn entry_of(row: &Row) -> Result<Entry, HandlerError> {
    let at = time_of(row.position.at);
    row.kept().map_or_else(|| Entry::parse(at, &row.content.to_json()), |document| Ok(Entry { at, document }))
}

pub(super) struct List {
    pub name: Arc<str>,
    pub entries: Series,
    summaries: Series,
    summary: Summary,
    /// Where the stored summary puts the list among `due_lists`.
    stored_due: Option<Position>,
    is_changed: bool,
}

impl List {
    pub async fn open(
        transaction: &mut Transaction<'_>,
        owner: &Arc<str>,
        name: &Arc<str>,
    ) -> Result<Self, HandlerError> {
        let series = |kind: &str| Series::new(Arc::clone(owner), [kind, name].concat());
        let summaries = series("summary/");
        let summary: Summary = match transaction.get(&summaries, Position::default()).await? {
            Some(row) => row.parse()?,
            None => Summary { keep: Some(0), ..Summary::default() },
        };
        let stored_due = summary.due();
        Ok(Self {
            name: Arc::clone(name),
            entries: series("entries/"),
            summaries,
            summary,
            stored_due,
            is_changed: false,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.summary.oldest.is_none()
    }

    pub fn scope(&self) -> Option<Scope> {
        self.summary.scope
    }

    pub fn due(&self) -> Option<Position> {
        self.summary.due()
    }

    pub fn keep(&self) -> Option<i64> {
        self.summary.keep
    }

    /// Notes that a bundle needs entries kept for `keep` nanoseconds, or for ever if that is `None`. A longer
    /// retention applies at once. A shorter one applies only once no bundle has asked for the current one for its
    /// own length and an hour.
    pub fn claim(&mut self, scope: Option<Scope>, keep: Option<i64>, now: i64) {
        let summary = &mut self.summary;
        let [wanted, kept] = [keep, summary.keep].map(|keep| keep.unwrap_or(i64::MAX));
        let age = now.saturating_sub(summary.claimed);
        if wanted > kept || wanted == kept && age > HOUR || age > kept.saturating_add(HOUR) {
            (summary.keep, summary.claimed, summary.scope) = (keep, now, scope.or(summary.scope));
            self.is_changed = true;
        }
    }

    pub fn append(
        &mut self,
        transaction: &mut Transaction<'_>,
        at: i64,
        attempt: u64,
        value: Arc<Document<'static>>,
    ) -> Result<(), HandlerError> {
        self.insert(
            transaction,
            Row { position: Position { at, seq: self.summary.next }, attempt, content: value },
        )
    }

    pub fn insert(&mut self, transaction: &mut Transaction<'_>, row: Row) -> Result<(), HandlerError> {
        let Position { at, seq } = row.position;
        self.summary.next = self.summary.next.max(seq + 1);
        self.summary.oldest = Some(self.summary.oldest.map_or(at, |oldest| oldest.min(at)));
        self.count(transaction, &row, 1)?;
        transaction.put(&self.entries, row);
        Ok(())
    }

    pub fn remove(&mut self, transaction: &mut Transaction<'_>, row: &Row) -> Result<(), HandlerError> {
        transaction.delete(&self.entries, row.position);
        self.count(transaction, row, -1)
    }

    /// Has `row` join (1) or leave (-1) each total and index that covers its position.
    fn count(&mut self, transaction: &mut Transaction<'_>, row: &Row, sign: i64) -> Result<(), HandlerError> {
        let entry = entry_of(row)?;
        for total in self.summary.totals.iter_mut().filter(|total| total.from <= row.position) {
            total.count(row.position.at, entry.value(), sign);
        }
        for filing in self.summary.indexes.iter_mut().filter(|filing| filing.from <= row.position) {
            file(transaction, &self.entries, filing, row, sign)?;
        }
        self.is_changed = true;
        Ok(())
    }

    /// Removes the entries that `attempt` added, and gives them. If their time is not known, all are searched.
    pub async fn take(
        &mut self,
        transaction: &mut Transaction<'_>,
        at: Option<i64>,
        attempt: u64,
    ) -> Result<Vec<Row>, HandlerError> {
        let mut taken = Vec::new();
        let mut scan = Scan::new(&self.entries, at.map_or(Position::FIRST, Position::start_of), Forward);
        while let Some(row) =
            scan.next(transaction).await?.filter(|row| at.is_none_or(|at| row.position.at == at))
        {
            if row.attempt == attempt {
                self.remove(transaction, &row)?;
                taken.push(row);
            }
        }
        Ok(taken)
    }

    /// Up to `count` of the newest entries from `from` on, oldest first.
    pub async fn newest(
        &self,
        transaction: &mut Transaction<'_>,
        from: i64,
        count: usize,
    ) -> Result<Vec<Entry>, HandlerError> {
        let mut entries = Vec::new();
        let mut scan = Scan::new(&self.entries, Position::LAST, Backward);
        while !self.is_empty()
            && entries.len() < count
            && let Some(row) = scan.next(transaction).await?.filter(|row| row.position.at >= from)
        {
            entries.push(entry_of(&row)?);
        }
        entries.reverse();
        Ok(entries)
    }

    /// The total of the entries from `from` on, or `None` if it takes another transaction to catch up.
    pub async fn total(
        &mut self,
        transaction: &mut Transaction<'_>,
        summand: Summand,
        member: Option<&str>,
        length: Option<i64>,
        from: i64,
    ) -> Result<Option<Total>, HandlerError> {
        let empty = Total::new(summand, member.map(str::to_owned), length);
        if self.is_empty() {
            return Ok(Some(empty));
        }
        let start = Position::start_of(from);
        let position = nearest_total(&mut self.summary.totals, empty, from);
        let total = &mut self.summary.totals[position];
        let (direction, sign, first) = match total.from {
            covered if start < covered => (Backward, 1, covered.previous()),
            covered if from > total.oldest => (Forward, -1, covered),
            _ => return Ok(Some(total.clone())),
        };
        self.is_changed = true;
        let mut scan = Scan::new(&self.entries, first, direction);
        for _ in 0..STEP {
            match scan.next(transaction).await? {
                Some(row) if (row.position >= start) == (direction == Backward) => {
                    total.count(row.position.at, entry_of(&row)?.value(), sign);
                    total.from = if direction == Backward { row.position } else { row.position.next() };
                }
                beyond => {
                    if direction == Forward {
                        total.oldest = beyond.map_or(i64::MAX, |row| row.position.at);
                    }
                    (total.from, total.goal) = (start, from);
                    return Ok(Some(total.clone()));
                }
            }
        }
        Ok(None)
    }

    /// The entries from `from` on that `index` files under `label` or as doubtful, oldest first. It is `None` if it
    /// takes another transaction to catch up.
    pub async fn with_label(
        &mut self,
        transaction: &mut Transaction<'_>,
        index: &Index,
        label: &str,
        from: i64,
    ) -> Result<Option<Vec<Entry>>, HandlerError> {
        if self.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let start = Position::start_of(from);
        let indexes = &mut self.summary.indexes;
        let filing = match indexes.iter().position(|filing| filing.index == *index) {
            Some(position) => &mut indexes[position],
            None => indexes.push_mut(Filing { index: index.clone(), from: Position::LAST, doubtful: 0 }),
        };
        let mut scan = Scan::new(&self.entries, filing.from.previous(), Backward);
        let mut steps = 0..STEP;
        while start < filing.from {
            if steps.next().is_none() {
                return Ok(None);
            }
            let row = scan.next(transaction).await?.filter(|row| row.position >= start);
            row.iter().try_for_each(|row| file(transaction, &self.entries, filing, row, 1))?;
            filing.from = row.map_or(start, |row| row.position);
            self.is_changed = true;
        }

        let mut rows = Vec::new();
        let doubtful = (filing.doubtful > 0 && label != Index::DOUBTFUL).then_some(Index::DOUBTFUL);
        for label in doubtful.into_iter().chain([label]) {
            let mut scan = Scan::new(&shelf(&self.entries, index, label), start, Forward);
            while let Some(row) = scan.next(transaction).await? {
                rows.push(row);
            }
        }
        rows.sort_by_key(|row| row.position);
        rows.iter().map(entry_of).collect::<Result<_, _>>().map(Some)
    }

    /// Deletes up to `limit` entries that have expired by `now`, and says how many that were.
    pub async fn trim(
        &mut self,
        transaction: &mut Transaction<'_>,
        now: i64,
        limit: usize,
    ) -> Result<usize, HandlerError> {
        let Some(keep) = self.summary.keep else { return Ok(0) };
        let last_expired = now.saturating_sub(keep);
        // Drop the totals that are empty, or whose window starts more than twice the retention ago. They are
        // rebuilt on demand.
        self.summary
            .totals
            .retain(|total| total.count > 0 && total.goal >= last_expired.saturating_sub(keep));
        self.is_changed = true;
        let mut scan = Scan::whole(&self.entries);
        for deleted in 0.. {
            match scan.next(transaction).await? {
                Some(row) if row.position.at <= last_expired && deleted < limit => {
                    self.remove(transaction, &row)?
                }
                oldest => {
                    self.summary.oldest = oldest.map(|row| row.position.at);
                    return Ok(deleted);
                }
            }
        }
        Ok(limit)
    }

    /// Stores the summary if it has changed, and says whether the list is new.
    pub fn save(mut self, transaction: &mut Transaction<'_>) -> bool {
        let is_new = self.summary.ticket == 0;
        if !self.is_changed || is_new && self.is_empty() {
            return false;
        }
        if is_new {
            self.summary.ticket = (random_bits() >> 2).cast_signed() + 1;
        }
        if self.due() != self.stored_due {
            self.stored_due.into_iter().for_each(|due| transaction.delete(&due_lists(), due));
            let list = serde_json::json!([&*self.entries.owner, &*self.name]).to_string();
            self.due().into_iter().for_each(|due| transaction.put(&due_lists(), Row::new(due, list.clone())));
        }
        match self.is_empty() {
            true => transaction.delete(&self.summaries, Position::default()),
            false => transaction.put(&self.summaries, Row::new(Position::default(), self.summary)),
        }
        is_new
    }
}

/// The position of a total that sums the same thing as `empty` over a window of the same length, and that starts
/// within that length of `from`. If there is none, `empty` is added. A calendar total must start exactly at `from`,
/// so each time zone gets its own.
fn nearest_total(totals: &mut Vec<Total>, empty: Total, from: i64) -> usize {
    let is_alike = |total: &Total| {
        (total.summand, &total.member, total.length) == (empty.summand, &empty.member, empty.length)
    };
    let reach = empty.length.unwrap_or(0).unsigned_abs();
    if let Some(near) = totals.iter().position(|total| is_alike(total) && total.goal.abs_diff(from) <= reach)
    {
        return near;
    }
    // Drop the totals of the same kind that cover few entries, since those are cheap to rebuild.
    totals.retain(|total| !is_alike(total) || total.count > 64);
    totals.drain(..totals.len().saturating_sub(MAX_TOTALS - 1));
    totals.push(Total { goal: from, ..empty });
    totals.len() - 1
}

/// The series with a copy of each entry of `entries` that `index` files under `label`.
fn shelf(entries: &Series, index: &Index, label: &str) -> Series {
    let name = digest(&[&entries.name, "\n", &index.name(), "\n", label].concat());
    Series::new(Arc::clone(&entries.owner), ["key/", &name].concat())
}

fn file(
    transaction: &mut Transaction<'_>,
    entries: &Series,
    filing: &mut Filing,
    row: &Row,
    sign: i64,
) -> Result<(), HandlerError> {
    let label = filing.index.label_of(entry_of(row)?.value());
    filing.doubtful += sign * i64::from(label == Index::DOUBTFUL);
    let shelf = shelf(entries, &filing.index, &label);
    if sign > 0 {
        transaction.put(&shelf, row.clone())
    } else {
        transaction.delete(&shelf, row.position)
    }
    Ok(())
}

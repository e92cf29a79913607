//! All the SQL that reads and writes rows.

use aicf_runtime::__private::storage::{Changes, Direction, Page, Position, Read, Row};
use serde_json::json;

use crate::database::{Columns, Statement, Value};

/// In `statement!("… FROM", items, "…")`, `items` becomes SQL that gives one row for each item of the JSON list
/// `$1`. One statement then takes any number of rows.
macro_rules! statement {
    ($sql:expr) => {
        Statement { sqlite: $sql, postgres: $sql }
    };
    ($before:literal, items, $after:literal) => {
        Statement {
            sqlite: concat!($before, " json_each($1) ", $after),
            postgres: concat!($before, " jsonb_array_elements($1::jsonb) ", $after),
        }
    };
}

static READ_FORWARD: Statement = statement!(
    "SELECT at_nanos, seq, attempt, value FROM aicf_rows
     WHERE owner = $1 AND series = $2 AND (at_nanos, seq) >= ($3, $4) ORDER BY at_nanos, seq LIMIT $5"
);

static READ_BACKWARD: Statement = statement!(
    "SELECT at_nanos, seq, attempt, value FROM aicf_rows
     WHERE owner = $1 AND series = $2 AND (at_nanos, seq) <= ($3, $4) ORDER BY at_nanos DESC, seq DESC LIMIT $5"
);

static PUT: Statement = statement!(
    "INSERT INTO aicf_rows (owner, series, at_nanos, seq, attempt, value)
     SELECT value ->> 0, value ->> 1, CAST(value ->> 2 AS BIGINT), CAST(value ->> 3 AS BIGINT),
        CAST(value ->> 4 AS BIGINT), value ->> 5 FROM",
    items,
    "WHERE true
     ON CONFLICT (owner, series, at_nanos, seq) DO UPDATE SET attempt = excluded.attempt, value = excluded.value"
);

static DELETE: Statement = statement!(
    "DELETE FROM aicf_rows WHERE (owner, series, at_nanos, seq) IN (
     SELECT value ->> 0, value ->> 1, CAST(value ->> 2 AS BIGINT), CAST(value ->> 3 AS BIGINT) FROM",
    items,
    ")"
);

static CLEAR: Statement = statement!("DELETE FROM aicf_rows WHERE owner = $1");

/// This keeps each statement well within its timeout, and within the databases' limits on a value's size.
const ROWS_PER_STATEMENT: usize = 2000;

pub type Query = (&'static Statement, Vec<Value>);

pub fn reading(read: Read<'_>) -> Query {
    let sql = if read.direction == Direction::Forward { &READ_FORWARD } else { &READ_BACKWARD };
    let names = [&read.series.owner, &read.series.name].map(|name| Value::Text(name.clone()));
    let numbers = [read.from.at, read.from.seq, read.count as i64].map(Value::Integer);
    (sql, names.into_iter().chain(numbers).collect())
}

pub fn page_of(rows: Vec<Columns>, read: Read<'_>) -> Page {
    let row = |(at, seq, attempt, value): Columns| Row {
        attempt: attempt.cast_unsigned(),
        ..Row::new(Position { at, seq }, value)
    };
    Page::of(rows.into_iter().map(row).collect(), read)
}

pub fn writing(changes: &Changes) -> Vec<Query> {
    let (mut puts, mut deletes) = (Vec::new(), Vec::new());
    for (series, rows) in &changes.rows {
        let (owner, name) = (&*series.owner, &*series.name);
        for (Position { at, seq }, row) in rows {
            match row {
                Some(row) => {
                    puts.push((owner, name, at, seq, row.attempt.cast_signed(), row.content.to_json()))
                }
                None => deletes.push((owner, name, at, seq)),
            }
        }
    }
    let with_items = |sql, items: String| (sql, vec![Value::Text(items.into())]);
    let clears = changes.cleared.iter().map(|owner| (&CLEAR, vec![Value::Text(owner.clone())]));
    let deletes = deletes.chunks(ROWS_PER_STATEMENT).map(|rows| with_items(&DELETE, json!(rows).to_string()));
    // Strings and integers always serialize.
    let puts = puts
        .chunks(ROWS_PER_STATEMENT)
        .map(|rows| with_items(&PUT, serde_json::to_string(rows).unwrap_or_default()));
    clears.chain(deletes).chain(puts).collect()
}

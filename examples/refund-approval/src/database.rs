//! The SQLite file.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::Connection;

const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS orders (id TEXT PRIMARY KEY, tenant TEXT NOT NULL, total_cents INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS refunds (
        id INTEGER PRIMARY KEY, order_id TEXT NOT NULL, tenant TEXT NOT NULL, cents INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS payouts (idempotency_key TEXT PRIMARY KEY NOT NULL, cents INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS requests (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, pending TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS spent (id TEXT PRIMARY KEY NOT NULL);
    CREATE VIEW IF NOT EXISTS balances AS
        SELECT id, tenant, total_cents - (SELECT coalesce(sum(cents), 0) FROM refunds WHERE order_id = orders.id) AS cents
        FROM orders;
    INSERT OR IGNORE INTO orders VALUES ('A-100', 'shop', 20000);
";

/// The host: the shop's records, and the calls that wait for approval.
pub struct Database(Mutex<Connection>);

impl Database {
    /// Opens the file. A new one gets the order `A-100`, of $200.
    pub fn open(path: &str) -> rusqlite::Result<Self> {
        let connection = Connection::open(path)?;
        connection.execute_batch(SCHEMA)?;
        Ok(Self(Mutex::new(connection)))
    }

    pub fn connection(&self) -> MutexGuard<'_, Connection> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! A new, empty database of each kind.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{env, process};

use aicf_runtime::__private::storage::Storage;
use aicf_runtime::HandlerError;
use aicf_sqlx::{Error, PostgresStore, SqliteStore};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, PgPool, SqlitePool};
use tempfile::TempDir;

const PATIENT: Duration = Duration::from_secs(120);

pub trait Database {
    type Store: Storage + Send + 'static;
    const VERSION_1: &str;

    /// The SQL for the bytes that `hex` spells.
    fn bytes(hex: &str) -> String;
    /// What another process opens it by.
    fn address(&self) -> String;
    async fn try_open(&self, patience: Duration) -> Result<Self::Store, Error>;
    async fn execute(&self, sql: &str);
    /// How many rows meet the SQL `condition`.
    async fn count(&self, condition: &str) -> i64;
    async fn delete_expired(store: &Self::Store, now: SystemTime) -> u64;
    fn on_error(store: &Self::Store, report: impl Fn(&HandlerError) + Send + Sync + 'static);
    /// Runs `work` while the database answers nobody.
    async fn while_away(&self, work: impl Future<Output = ()>);

    async fn entry_count(&self) -> i64 {
        self.count("series LIKE 'entries/%'").await
    }

    async fn open(&self) -> Self::Store {
        self.try_open(PATIENT).await.unwrap()
    }

    /// The failures that `store` reports from now on.
    fn reports_of(store: &Self::Store) -> Arc<Mutex<Vec<String>>> {
        let reports = Arc::new(Mutex::new(Vec::new()));
        let heard = Arc::clone(&reports);
        Self::on_error(store, move |error| heard.lock().unwrap().push(error.to_string()));
        reports
    }
}

pub struct SqliteFile {
    pub path: String,
    pub folder: Option<TempDir>,
}

impl SqliteFile {
    pub fn new() -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        Self { path: folder.path().join("app.db").display().to_string(), folder: Some(folder) }
    }

    /// Leaves the file in `target`, for a store that outlives this value.
    pub fn keep(mut self) -> Self {
        let _ = self.folder.take().map(TempDir::keep);
        self
    }

    async fn pool(&self, patience: Duration) -> SqlitePool {
        let options =
            SqliteConnectOptions::new().filename(&self.path).create_if_missing(true).busy_timeout(patience);
        let options = options.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Normal);
        SqlitePoolOptions::new()
            .max_connections(4)
            .acquire_timeout(PATIENT)
            .connect_with(options)
            .await
            .unwrap()
    }
}

impl Database for SqliteFile {
    type Store = SqliteStore;
    const VERSION_1: &str = include_str!("version-1.sqlite.sql");

    fn bytes(hex: &str) -> String {
        format!("X'{hex}'")
    }

    fn address(&self) -> String {
        format!("sqlite:{}", self.path)
    }

    async fn try_open(&self, patience: Duration) -> Result<SqliteStore, Error> {
        SqliteStore::open(self.pool(patience).await).await
    }

    async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&self.pool(PATIENT).await).await.unwrap();
    }

    async fn count(&self, condition: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM aicf_rows WHERE {condition}")))
            .fetch_one(&self.pool(PATIENT).await)
            .await
            .unwrap()
    }

    fn on_error(store: &SqliteStore, report: impl Fn(&HandlerError) + Send + Sync + 'static) {
        store.on_error(report);
    }

    async fn delete_expired(store: &SqliteStore, now: SystemTime) -> u64 {
        store.delete_expired(now).await.unwrap()
    }

    async fn while_away(&self, work: impl Future<Output = ()>) {
        let lock = self.pool(PATIENT).await.begin_with("BEGIN EXCLUSIVE").await.unwrap();
        work.await;
        lock.rollback().await.unwrap();
    }
}

pub struct PostgresSchema(pub String);

impl PostgresSchema {
    pub async fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let schema = Self(format!("test_{}_{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed)));
        schema.execute(&format!("CREATE SCHEMA {}", schema.0)).await;
        schema
    }

    pub fn options(&self) -> PgConnectOptions {
        let options: PgConnectOptions =
            env::var("AICF_TEST_POSTGRES").expect("tests/postgres/run sets it").parse().unwrap();
        // The store must not rely on the server's default isolation.
        options.options([("search_path", self.0.as_str()), ("default_transaction_isolation", "serializable")])
    }

    async fn pool(&self, patience: Duration) -> PgPool {
        PgPoolOptions::new()
            .max_connections(8)
            .acquire_timeout(patience)
            .connect_with(self.options())
            .await
            .unwrap()
    }
}

impl Database for PostgresSchema {
    type Store = PostgresStore;
    const VERSION_1: &str = include_str!("version-1.postgres.sql");

    fn bytes(hex: &str) -> String {
        format!("decode('{hex}', 'hex')")
    }

    fn address(&self) -> String {
        format!("postgres:{}", self.0)
    }

    async fn try_open(&self, patience: Duration) -> Result<PostgresStore, Error> {
        PostgresStore::open(self.pool(patience).await).await
    }

    async fn execute(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&self.pool(PATIENT).await).await.unwrap();
    }

    async fn count(&self, condition: &str) -> i64 {
        sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM aicf_rows WHERE {condition}")))
            .fetch_one(&self.pool(PATIENT).await)
            .await
            .unwrap()
    }

    fn on_error(store: &PostgresStore, report: impl Fn(&HandlerError) + Send + Sync + 'static) {
        store.on_error(report);
    }

    async fn delete_expired(store: &PostgresStore, now: SystemTime) -> u64 {
        store.delete_expired(now).await.unwrap()
    }

    async fn while_away(&self, work: impl Future<Output = ()>) {
        control("stop");
        work.await;
        control("start");
    }
}

/// Has the server `stop`, `start` or `restart` as after a crash, `follow` as a standby, or `promote` itself again.
pub fn control(verb: &str) {
    assert!(
        Command::new(env::var("AICF_TEST_POSTGRES_CONTROL").unwrap()).arg(verb).status().unwrap().success()
    );
}

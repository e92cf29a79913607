//! The store itself, once for both databases.
//!
//! It is a macro because code that is generic over sqlx's databases needs a bound for every column type, and
//! its futures are then not provably `Send`.

/// Defines the store `$name` for `$database`. The calling module must define `MIGRATIONS`, `DELETE_EXPIRED`
/// and `begin_locked`.
macro_rules! impl_store {
    ($(#[$docs:meta])* $name:ident, $database:ty) => {
        use std::sync::Arc;
        use std::sync::atomic::{AtomicUsize, Ordering};
        use std::time::{Duration, SystemTime};

        use aicf_runtime::store::{Access, Append, Decide, Entry, ListId, MAX_ENTRIES, Scope};
        use aicf_runtime::{HandlerError, Store};
        use sqlx::{Pool, QueryBuilder, Transaction};

        use $crate::{Error, columns};

        /// Both databases limit the parameters of one statement.
        const ROWS_PER_INSERT: usize = 1000;
        const APPENDS_PER_SWEEP: usize = 256;
        /// How long an expired entry is kept before a sweep deletes it. Another process's clock can be behind
        /// this one's, and that process must still find the entry.
        const SWEEP_DELAY: Duration = Duration::from_secs(3600);

        $(#[$docs])*
        ///
        /// As it adds entries it deletes those that expired over an hour ago. Clones share the pool.
        #[derive(Clone, Debug)]
        pub struct $name {
            pool: Pool<$database>,
            appends_since_sweep: Arc<AtomicUsize>,
        }

        impl $name {
            /// Creates or upgrades the tables `aicf_format`, `aicf_history` and `aicf_spent`. Many processes
            /// may do so at once. If they are up to date it only reads.
            ///
            /// # Errors
            ///
            /// If the database fails, or a later aicf-sqlx wrote the tables.
            pub async fn open(pool: Pool<$database>) -> Result<Self, Error> {
                const VERSION: &str = "SELECT coalesce(max(version), 0) FROM aicf_format";
                let current = MIGRATIONS.len() as i64;
                if sqlx::query_scalar(VERSION).fetch_one(&pool).await.ok() != Some(current) {
                    let mut transaction = begin_locked(&pool, vec![b"aicf_format".to_vec()]).await?;
                    sqlx::query("CREATE TABLE IF NOT EXISTS aicf_format (version BIGINT PRIMARY KEY)").execute(&mut *transaction).await?;
                    let found: i64 = sqlx::query_scalar(VERSION).fetch_one(&mut *transaction).await?;
                    if found > current {
                        return Err(Error::UnknownVersion(found));
                    }
                    for (version, migration) in (1i64..).zip(MIGRATIONS).filter(|(version, _)| *version > found) {
                        sqlx::raw_sql(migration).execute(&mut *transaction).await?;
                        sqlx::query("INSERT INTO aicf_format VALUES ($1)").bind(version).execute(&mut *transaction).await?;
                    }
                    transaction.commit().await?;
                }
                // Start with a sweep due, so that even a short-lived process deletes expired entries on its
                // first write.
                Ok(Self { pool, appends_since_sweep: Arc::new(AtomicUsize::new(APPENDS_PER_SWEEP)) })
            }

            /// Deletes every entry that has expired by `now`, and returns how many there were. Use it if
            /// expired entries must not stay until later calls happen to delete them.
            ///
            /// # Errors
            ///
            /// If the database fails.
            pub async fn delete_expired(&self, now: SystemTime) -> Result<u64, Error> {
                Ok(self.sweep(now, i64::MAX).await?)
            }

            async fn sweep(&self, now: SystemTime, limit: i64) -> sqlx::Result<u64> {
                Ok(sqlx::query(DELETE_EXPIRED).bind(columns::nanos(now)).bind(limit).execute(&self.pool).await?.rows_affected())
            }

            /// Deletes expired entries once `APPENDS_PER_SWEEP` new ones have been added. A limit of twice
            /// the number added keeps up with the table's growth, and bounds the delay for the call that
            /// sweeps.
            async fn sweep_if_due(&self, now: SystemTime, appended: usize) {
                if appended > 0 && self.appends_since_sweep.fetch_add(appended, Ordering::Relaxed) + appended >= APPENDS_PER_SWEEP {
                    let limit = 2 * self.appends_since_sweep.swap(0, Ordering::Relaxed) as i64;
                    // Ignore a failure: the call is already decided, and a later sweep deletes what this one
                    // missed.
                    let _ = self.sweep(now.checked_sub(SWEEP_DELAY).unwrap_or(now), limit).await;
                }
            }
        }

        async fn read(transaction: &mut Transaction<'_, $database>, owner: &[u8], access: &Access<'_>) -> Result<Vec<Entry>, HandlerError> {
            let select = "SELECT at_nanos, value FROM aicf_history WHERE owner = $1 AND name = $2 AND at_nanos > $3
                ORDER BY at_nanos, id LIMIT $4";
            let rows: Vec<(i64, String)> = sqlx::query_as(select)
                .bind(owner)
                .bind(access.list.name)
                .bind(access.after.map_or(i64::MIN, columns::nanos))
                .bind(MAX_ENTRIES as i64 + 1)
                .fetch_all(&mut **transaction)
                .await?;
            rows.iter().map(|(at, value)| Entry::parse(columns::time(*at), value)).collect()
        }

        async fn insert(transaction: &mut Transaction<'_, $database>, owners: &[Vec<u8>], lists: &[Access<'_>], appends: &[Append]) -> sqlx::Result<()> {
            let mut insert = QueryBuilder::new("INSERT INTO aicf_history (owner, name, at_nanos, expires_nanos, attempt, value) ");
            insert.push_values(appends, |mut row, append| {
                row.push_bind(&owners[append.list])
                    .push_bind(lists[append.list].list.name)
                    .push_bind(columns::nanos(append.entry.at()))
                    .push_bind(append.expires.map(columns::nanos))
                    .push_bind(append.attempt.cast_signed())
                    .push_bind(append.entry.json());
            });
            // The SQL differs for each number of rows, so cache prepared statements only for small, common
            // counts.
            insert.build().persistent(appends.len() <= 4).execute(&mut **transaction).await.map(drop)
        }

        impl Store for $name {
            async fn transact(&self, now: SystemTime, lists: &[Access<'_>], decide: Decide<'_>) -> Result<(), HandlerError> {
                if columns::time(columns::nanos(now)) != now {
                    return Err(HandlerError::new("the clock's time is outside the years 1678 to 2262"));
                }
                let owners: Vec<_> = lists.iter().map(|access| columns::owner(&access.list)).collect();
                let keys = owners.iter().zip(lists).map(|(owner, access)| [owner, access.list.name.as_bytes()].concat());
                let mut transaction = begin_locked(&self.pool, keys.collect()).await?;
                let mut entries = Vec::new();
                for (owner, access) in owners.iter().zip(lists) {
                    entries.push(if access.is_read { read(&mut transaction, owner, access).await? } else { Vec::new() });
                }
                let appends = decide(&entries.iter().map(Vec::as_slice).collect::<Vec<_>>());
                for chunk in appends.chunks(ROWS_PER_INSERT) {
                    insert(&mut transaction, &owners, lists, chunk).await?;
                }
                transaction.commit().await?;
                self.sweep_if_due(now, appends.len()).await;
                Ok(())
            }

            async fn release(&self, lists: &[ListId<'_>], attempt: u64) -> Result<(), HandlerError> {
                for list in lists {
                    sqlx::query("DELETE FROM aicf_history WHERE owner = $1 AND name = $2 AND attempt = $3")
                        .bind(columns::owner(list))
                        .bind(list.name)
                        .bind(attempt.cast_signed())
                        .execute(&self.pool)
                        .await?;
                }
                Ok(())
            }

            async fn spend(&self, id: String) -> Result<(), HandlerError> {
                let insert = sqlx::query("INSERT INTO aicf_spent (id) VALUES ($1) ON CONFLICT DO NOTHING").bind(id);
                match insert.execute(&self.pool).await?.rows_affected() {
                    1 => Ok(()),
                    _ => Err(HandlerError::new("the id has been spent already")),
                }
            }

            async fn forget_conversation(&self, namespace: &str, tenant: Option<&str>, conversation: &str) -> Result<(), HandlerError> {
                let list = ListId { namespace, tenant: tenant.unwrap_or_default(), scope: Scope::Conversation, owner: conversation, name: "" };
                sqlx::query("DELETE FROM aicf_history WHERE owner = $1").bind(columns::owner(&list)).execute(&self.pool).await?;
                Ok(())
            }
        }
    };
}

pub(crate) use impl_store;
